#pragma once

#include "ir/Basics.h"

#include "llvm/Support/raw_ostream.h"

#include <vector>

namespace alsp::transforms {
struct Pass;
} // namespace alsp::transforms

namespace alsp::server {

/// The exit status.
enum class Status : uint8_t { Fine, BadInput, BadCall };

enum class Format : uint8_t { Text, Json, Sarif, Github };

struct CheckOptions {
  std::vector<std::string> paths;
  Format format = Format::Text;
  bool warningsAreErrors = false;
  bool verifiesExpectations = false;
  bool fixes = false;
  /// Zero for one on each core.
  unsigned jobs = 0;
};

Status check(const CheckOptions &options);

/// An `output` of `-` is standard output.
Status transformFile(StringRef input, ArrayRef<const transforms::Pass *> passes, StringRef output);

Status explain(StringRef spelling);

/// The `map` subcommand. The words are maps, and for `eval` numbers.
Status calculateMap(StringRef verbName, ArrayRef<std::string> words);

/// Reads the arguments, and runs the subcommand or the server.
int run(int argc, const char *const *argv);

/// Writes an error to standard error. Returns `BadCall`.
Status complain(StringRef message);

} // namespace alsp::server
