#pragma once

// Executes a function on numbers, for `affine-lsp run` and the editors.

#include "execution/Inputs.h"
#include "execution/Stop.h"

#include "llvm/Support/Error.h"

namespace alsp::execution {

struct RunOptions {
  /// One for each scalar parameter, in order.
  std::vector<std::string> arguments;
  /// A dynamic size that is not chosen is the largest index argument, or else `kDefaultSize`.
  std::vector<SizeChoice> sizes;
  uint64_t seed = 0;
  Limits limits;
};

constexpr int64_t kDefaultSize = 8;

/// Something that is said about a place, with other places that explain it.
struct Finding {
  Range range;
  std::string message;
  std::vector<ir::Note> notes;
};

struct RunResult {
  /// It is set unless the function returned, and all that it left is defined.
  std::optional<Finding> failure;
  Stop::Kind cause = Stop::Kind::Fault;
  uint64_t steps = 0;
};

/// Gives `print` what the program prints, then a line for each result, and then a line for each
/// memref argument. The error is for options that do not suit the function.
llvm::Expected<RunResult> run(const Version &version, const RunOptions &options,
                              const std::function<void(StringRef)> &print);

/// The parameters whose values the caller of `run` gives.
std::vector<Parameter> scalarParametersOf(const document::LocatedOp &function);

} // namespace alsp::execution
