#pragma once

// Finds and reads `.affine-lsp.json`.

#include "diagnostics/Review.h"

#include "llvm/Support/Error.h"
#include "llvm/Support/GlobPattern.h"

namespace alsp::server {

constexpr llvm::StringLiteral kConfigName = ".affine-lsp.json";

/// The contents of an `.affine-lsp.json`.
struct Config {
  diagnostics::Policy policy;
  document::Options options;
  /// Where the file is. The globs are relative to it.
  std::string folder;
  std::vector<llvm::GlobPattern> excluded;
  /// Absolute paths of the folders that come before `PATH` when a RUN line is run.
  std::vector<std::string> tools;
  /// Holds the text of the globs, to which they point.
  llvm::BumpPtrAllocator storage;

  bool excludes(StringRef path) const;
};

/// `path` is the file's, for its folder and for messages.
llvm::Expected<std::shared_ptr<const Config>> parseConfig(StringRef json, StringRef path);

/// Finds the nearest configuration of each file, and reads each once.
class Configs {
public:
  struct Found {
    /// The defaults, if there is no file or it has an error.
    std::shared_ptr<const Config> config;
    std::string error;
  };

  const Found &forFile(StringRef path);

private:
  const Found &forFolder(StringRef folder);

  llvm::StringMap<Found> byFolder;
};

} // namespace alsp::server
