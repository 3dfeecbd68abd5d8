#pragma once

#include "transforms/Module.h"
#include "transforms/Rewrite.h"

#include "llvm/Support/Error.h"

namespace alsp::transforms {

struct LoopPass;
class PassOptions;

/// A pass with its options. It changes either IR or the text of loops.
struct Pass {
  /// Returns whether it changed anything.
  bool (*run)(Module &) = nullptr;
  std::shared_ptr<const LoopPass> loops;
  /// The remark for when it finds nothing to work on.
  std::string whyIdle;
};

struct PassInfo {
  /// As for mlir-opt, without the dashes.
  llvm::StringLiteral name;
  llvm::StringLiteral summary;
  /// An example. Empty if it takes none.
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
/// `name` or `name=options`.
llvm::Expected<Pass> parsePass(StringRef spelling);

bool lowerAffine(Module &module);
bool expandIndexOperations(Module &module);
bool expandArith(Module &module);
bool simplifyStructures(Module &module);
bool convertLinalgToLoops(Module &module);
/// Makes the module print as mlir-opt would print it. It must come last.
bool useCanonicalNames(Module &module);

/// Text, or the reasons why there is none.
struct Outcome {
  Printed printed;
  std::vector<ir::Diagnostic> errors;
  /// Why loops were left alone, in the order of the text.
  std::vector<ir::Note> remarks;
};

/// Runs passes on the whole document, or on the operations that a range selects: those within it,
/// or else the nearest affine operation or function around it.
Outcome runPasses(const document::Snapshot &snapshot, ArrayRef<Pass> passes,
                  std::optional<Range> selection = std::nullopt);

/// Those that touch `range`.
std::vector<ir::Diagnostic> errorsIn(const document::Snapshot &snapshot, Range range);

/// "line 3: ... (and 2 more)".
std::string summarize(const text::Text &text, ArrayRef<ir::Diagnostic> errors);

/// Lowers the operation that has exactly this range. Its comments stay, and no other text changes
/// but the uses of a result that the lowering renames.
Rewrite lowerInPlace(const document::Snapshot &snapshot, Range operation);

} // namespace alsp::transforms
