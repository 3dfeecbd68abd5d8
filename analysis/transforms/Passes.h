#pragma once

// The passes by name, with their options. `Pipeline.h` runs them.

#include "ir/Basics.h"

#include "llvm/Support/Error.h"

#include <memory>
#include <vector>

namespace alsp::module {
struct Module;
} // namespace alsp::module

namespace alsp::transforms {

struct LoopPass;
class PassOptions;

/// A pass with its options. It has `run` or `loops`, unless it is `--canonical-names`.
struct Pass {
  /// Returns whether it changed anything.
  bool (*run)(module::Module &) = nullptr;
  std::shared_ptr<const LoopPass> loops;
  /// The remark for when it finds nothing to work on.
  std::string whyIdle;

  bool numbersValues() const { return !run && !loops; }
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

} // namespace alsp::transforms
