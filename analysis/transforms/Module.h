#pragma once

#include "document/Snapshot.h"
#include "ir/Printer.h"

#include "llvm/ADT/DenseSet.h"

namespace alsp::transforms {

/// IR that a transform owns and may change. Its ranges are offsets in the document that it came
/// from, and each operand points to its value. The snapshot must outlive it.
struct Module {
  explicit Module(ir::Context &context) : context(context) {}

  /// The statements of one section, or those that were selected from it.
  struct Section {
    /// The `// -----` line before it, if there is one.
    std::string heading;
    std::vector<ir::Operation *> statements;
    /// In the order of their definitions.
    std::vector<std::pair<ir::Name, ir::Attribute>> aliases;
    /// How many of them are defined before the first statement.
    size_t aliasesBefore = 0;
    /// Of the operations that may be written without one where the statements stand.
    StringRef defaultDialect = "builtin";
  };

  ir::Context &context;
  ir::Arena arena;
  std::vector<Section> sections;
  /// The names of the user's values, which no new value may take.
  llvm::DenseSet<ir::Name> userNames;
  /// Those that an opaque header may define.
  llvm::DenseSet<ir::Name> looseNames;
  /// The operands that are valid symbols, and those that are buffers whose sizes are.
  llvm::DenseSet<const ir::Value *> symbols;
  llvm::DenseSet<const ir::Value *> fixedBuffers;
  /// It prints as mlir-opt does, with an alias for each map and set.
  bool hasCanonicalNames = false;
  /// The parts of the source that opaque operations carry as text.
  std::vector<Range> verbatimRanges;
  /// What stands for each value that a pass removed.
  llvm::DenseMap<const ir::Value *, ir::Operand> replacements;
  /// Why the IR could not be made or changed. It must not be printed then.
  std::vector<ir::Diagnostic> errors;
  /// Why operations were left as they are.
  std::vector<ir::Note> remarks;

  /// The value that stands for `operand` now.
  ir::Operand current(ir::Operand operand) const;
};

/// The type or attribute that an alias stands for.
inline const ir::Node *nodeOf(ir::Name alias, ir::Attribute value) {
  return alias.text().starts_with("!") ? value.type().get() : value.get();
}

/// A use of an operation's result, outside the statements that were imported.
struct OuterUse {
  Range range;
  ir::Operand operand;
};

/// The function around `range`, whose names a new value must avoid; or else the whole text.
Range nameScopeAround(const document::Snapshot &snapshot, Range range);

/// Copies the outermost statements that lie within `range`. There must be no error in them. With
/// `outerUses`, it also finds where the rest of their section uses their results.
void import(Module &module, const document::Snapshot &snapshot, Range range,
            std::vector<OuterUse> *outerUses = nullptr);

struct Printed {
  std::string text;
  std::vector<ir::Mapping> mappings;
};

/// Each section starts with the aliases that it uses.
Printed print(const Module &module);

} // namespace alsp::transforms
