#pragma once

// Reads the passes of `opt` and `lower` from the command line, in the ways that mlir-opt allows: a
// flag for each pass, or `--pass-pipeline`.

#include "server/cli/Commands.h"
#include "transforms/Passes.h"

namespace alsp::server {

class PassFlags {
public:
  /// Adds the flags to both subcommands.
  PassFlags(cl::SubCommand &opt, cl::SubCommand &lower);

  /// Returns the passes that were named, in their order. With `lowersFirst`, `--lower-affine` comes
  /// before them, though after a leading `--at`.
  llvm::Expected<std::vector<transforms::Pass>> passes(bool lowersFirst) const;

private:
  /// One flag's passes: either `name=options` or a pipeline.
  struct Request {
    std::string text;
    bool isPipeline = false;
  };

  std::vector<Request> requests;
  std::vector<std::unique_ptr<cl::Option>> flags;
};

/// Returns a sentence that lists our passes, for a user who asked for another.
std::string listPasses();

} // namespace alsp::server
