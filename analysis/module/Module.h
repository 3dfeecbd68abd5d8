#pragma once

// The IR that a pass or a refactoring owns and may change. `import` copies statements of a snapshot
// into a `Module`, a `Builder` changes it, and `Print.h` turns it into text again.
//
// Unlike a snapshot's operations, these are linked into blocks and their operands point to values.
// Each remembers where its text is in the document, so that the printer can copy whatever was not
// touched. The snapshot must outlive the module.

#include "document/Snapshot.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/simple_ilist.h"

namespace alsp::module {

struct Block;
struct Body;

/// Stands for the place of something that is not in the document.
constexpr Offset kNowhere = UINT32_MAX;

/// The blanks and comments between two statements. What is on its first line belongs to the earlier
/// statement, and the rest to the later one.
struct Gap {
  Range range;
  /// The `Body::margin` of the region that it was written in.
  Offset margin = kNowhere;
};

/// An operation in a block. `import` stores its ranges as they are in the document, so they are
/// `unmoved`. The ranges of a new operation say what it was made from.
struct Op : ir::Operation, llvm::ilist_node<Op> {
  explicit Op(const ir::Operation &contents) : Operation(contents) {}

  Block *block = nullptr;
  /// One for each of `regions`, which hold only the entry arguments.
  MutableArrayRef<Body *> bodies;

  /// Its text in the document still says what it is, apart from the names of values and what its
  /// regions hold.
  bool isUntouched = false;
  /// The imported operation whose location it has.
  const Op *origin = nullptr;
  Gap before;
  Gap after;
  /// The gap before an operation that this one replaced.
  Gap inherited;

  /// Returns null for an outermost statement.
  Op *parent() const;
  /// Returns null for the first of a block.
  Op *previous() const;
  /// The first block of a region, which must have one.
  Block &entry(size_t region = 0) const;
};

struct Block {
  Body *body = nullptr;
  /// The `^name(arguments):` whose results are the block's arguments. The entry block has none.
  Op *label = nullptr;
  llvm::simple_ilist<Op> ops;

  using Position = llvm::simple_ilist<Op>::iterator;
  /// Moves `op` here from wherever it is.
  void insert(Position position, Op &op);
  void append(Op &op) { insert(ops.end(), op); }
  /// Returns null if the terminator is implicit.
  Op *terminator();
};

/// The blocks of a region, or a run of outermost statements.
struct Body {
  /// It is null for outermost statements.
  Op *owner = nullptr;
  MutableArrayRef<Block *> blocks;

  /// Its text in the document, with any braces. It is empty for a new region.
  Range range;
  /// The entry block's label in the document, from the `{` on.
  Range entryLabel;
  /// The gaps before the first statement and after the last.
  Range opening;
  Range closing;
  /// A place on the line whose indentation its statements have, and that of the region around it.
  Offset margin = kNowhere;
  Offset outerMargin = kNowhere;
};

/// Neighbouring outermost statements.
struct Run {
  Body *body = nullptr;
  /// The dialect whose prefix may be left out there, such as `func` in a function body.
  StringRef defaultDialect;
};

struct Alias {
  ir::Name name;
  ir::Attribute value;
  Offset offset = 0;

  /// The type or attribute that it stands for.
  const ir::Node *node() const {
    return name.text().starts_with("!") ? value.type().get() : value.get();
  }
};

/// What was imported of one part of the document between `// -----` lines.
struct Section {
  /// The line before it, if there is one.
  std::string heading;
  std::vector<Run> runs;
  /// In the order of their definitions.
  std::vector<Alias> aliases;
};

struct Module {
  explicit Module(const document::Snapshot &snapshot)
      : snapshot(snapshot), context(snapshot.context()) {}

  const document::Snapshot &snapshot;
  ir::Context &context;
  ir::Arena arena;
  std::vector<Section> sections;

  /// The imported operations that have regions, by the offset at which they start.
  llvm::DenseMap<Offset, Op *> owners;
  /// Where statements that were not imported use the results of those that were.
  std::vector<ir::Operand> outerUses;
  /// The names that no new value may take.
  llvm::DenseSet<ir::Name> takenNames;
  /// The names that an opaque header may define.
  llvm::DenseSet<ir::Name> looseNames;
  /// The imported operands that are valid symbols, and the buffers whose sizes are.
  llvm::DenseSet<const ir::Value *> symbols;
  llvm::DenseSet<const ir::Value *> fixedBuffers;
  /// It prints as mlir-opt does, with an alias for each map and set.
  bool hasCanonicalNames = false;

  /// Why the IR could not be made or changed. It must not be printed then.
  std::vector<ir::Diagnostic> errors;
  /// Why operations were left as they are.
  std::vector<ir::Note> remarks;

  /// Visits each operation before those in its regions. `visit` may insert before the operation.
  void walk(llvm::function_ref<void(Op &)> visit) const;

  /// Has all uses of `old` use `value`. Operands change at the next `finishChanges`, so that one
  /// walk serves any number of replacements, and until then `current` tells what they will be.
  void replaceAllUses(const ir::Value &old, const ir::Operand &value);
  ir::Operand current(ir::Operand operand) const;
  /// Brings the operands up to date, and gives each new value its name. Every pass ends with it.
  void finishChanges();

  // These touch the operation.
  void setOperands(Op &op, ArrayRef<ir::Operand> operands);
  void setAttribute(Op &op, StringRef name, ir::Attribute value);
  void setAttributes(Op &op, ArrayRef<ir::NamedAttribute> attributes);

  Body &makeBody(Op *owner, size_t blockCount);

private:
  llvm::DenseMap<const ir::Value *, ir::Operand> replacements;
};

void walk(const Body &body, llvm::function_ref<void(Op &)> visit);

/// Takes the operation out of its block. Its memory lasts as long as the module.
void erase(Op &op);

inline ir::Operand useOf(const ir::Value &value) {
  return {.type = value.type, .number = value.number, .value = &value};
}
SmallVector<ir::Operand> usesOf(ArrayRef<ir::Value> values);

inline bool isSameValue(const ir::Operand &a, const ir::Operand &b) {
  return a.value == b.value && a.number == b.number;
}

/// Has the operand use another value, and keeps its place in the text.
inline void rebind(ir::Operand &operand, const ir::Operand &value) {
  operand.value = value.value;
  operand.number = value.number;
}

/// The attributes that a modelled operation's definition does not declare.
SmallVector<ir::NamedAttribute> discardableAttributesOf(const ir::Operation &op);

} // namespace alsp::module
