#pragma once

// The passes by name, with their options. `Pipeline.h` runs them.

#include "transforms/PassScope.h"

#include "llvm/Support/Error.h"

#include <functional>
#include <optional>
#include <vector>

namespace alsp::module {
struct Module;
} // namespace alsp::module

namespace alsp::transforms {

class PassOptions;

/// A pass with its options. It has one of `run`, `runAt` and `at`, unless it is
/// `--canonical-names`.
struct Pass {
  /// Changes all of a module, and returns whether it changed anything.
  bool (*run)(module::Module &) = nullptr;
  /// Does the same for a pass that reads the snapshot, or that chooses among loops. The module has
  /// just been imported.
  std::function<bool(module::Module &, PassScope &)> runAt;
  /// `runAt` is called on its own result until it changes nothing. Only the last remarks are kept.
  bool repeats = false;
  /// It is `--at`, which says where the passes after it start.
  std::optional<Where> at;
  /// The remark for when it finds nothing to work on.
  std::string whyIdle;

  bool numbersValues() const { return !run && !runAt && !at; }
};

struct PassInfo {
  /// It is spelled as for mlir-opt, without the dashes.
  llvm::StringLiteral name;
  llvm::StringLiteral summary;
  /// An example, which is empty if it takes none.
  llvm::StringLiteral options;
  Pass (*make)(PassOptions &);
  /// Completes "the pass changed nothing: ...".
  llvm::StringLiteral whyIdle;
};

/// One option of a pass, as `opt --help` lists it.
struct OptionInfo {
  StringRef name;
  /// How its value is written, such as `N`. A flag needs none.
  StringRef value;
  StringRef help;
};

ArrayRef<PassInfo> allPasses();
std::vector<OptionInfo> optionsOf(const PassInfo &pass);
/// Reads `name` or `name=options`.
llvm::Expected<Pass> parsePass(StringRef spelling);
/// Reads a list of those, in which `--at` and its place may be two words.
llvm::Expected<std::vector<Pass>> parsePasses(ArrayRef<std::string> words);

} // namespace alsp::transforms
