#pragma once

// Operations, regions and values. One representation serves as both syntax tree and IR.

#include "ir/Attribute.h"
#include "ir/Parts.h"
#include "ir/Traits.h"

namespace alsp::ir {

struct OpDefinition;
struct Operation;

/// A result or a block argument.
struct Value {
  /// Null for a result that has no name.
  Name name;
  /// Null if it is unknown. A pack of unknown types is one `Value` however many it holds.
  Type type;
  LocalRange range;
  /// In the pack `%r:2`, the number is 0 or 1 and the size is 2.
  uint32_t number = 0;
  uint32_t packSize : 31 = 1;
  /// The text may or may not define this name, so a second definition is no error.
  bool isTentative : 1 = false;
};

struct Operand {
  Name name;
  /// The type that the operation's own text gives it. Null in opaque and broken operations.
  Type type;
  LocalRange range;
  /// The 1 of `%r#1`.
  uint32_t number = 0;
  /// These two stand for `typeRange`, in half the room.
  int32_t typeDistance : 20 = 0;
  uint32_t typeSize : 12 = 0;
  /// Set only in the IR that a transform owns: pieces are shared, so they refer by name.
  const Value *value = nullptr;

  /// Where its type is written. It is empty if that is nowhere, or is too long or too far to keep.
  LocalRange typeRange() const;
  void setTypeRange(LocalRange where);
  /// `%r` or `%r#1`.
  std::string spelling() const;
};

struct Successor {
  Name label;
  LocalRange range;
};

struct Region {
  /// The arguments of the entry block.
  MutableArrayRef<Value> arguments;
  /// Operations, with a label before each block but the first. Empty if the region is split.
  CompactArray<Operation *> statements;
  const Operation *first = nullptr;
  const Operation *last = nullptr;
  Name entryLabel;
  /// The range includes the braces.
  LocalRange range;
  uint32_t blockCount = 0;
  /// The region is large, and the owner's piece holds its statements as further pieces.
  bool isSplit = false;
  /// Some operation within is known not to be pure.
  bool hasEffect = false;
  /// Some operation within is known to do more than compute or trap.
  bool hasSideEffect = false;
  /// One of its own statements is a terminator, in its place or not.
  bool hasTerminator = false;
};

enum class Form : uint8_t {
  Custom,
  Generic,
  /// A custom form that we cannot follow.
  Opaque,
  // The rest are statements that are no operations.
  /// `^name(arguments):`. The arguments are its results.
  Label,
  /// `#name = attribute` or `!name = type`, with the attribute "value".
  Alias,
  /// `{-# ... #-}`.
  Metadata,
  /// The part of a file between `// -----` lines, with one region.
  Section,
};

/// What a statement is, apart from its lists.
struct OperationHead {
  /// Null unless we model the operation.
  const OpDefinition *definition = nullptr;
  /// What is known of its name. It is also set if we could not follow the operation's syntax, and
  /// then says nothing about its lists.
  const OpDefinition *declaration = nullptr;
  /// The name includes its dialect, whether or not that was written.
  Name name;
  /// The `@symbol` that the operation defines.
  Name symbol;
  LocalRange range;
  LocalRange nameRange;
  Traits traits = 0;
  Form form = Form::Custom;
  bool hasKnownTraits = false;
  /// An error was reported on it. Its `%names` are found as for an opaque operation, and nothing
  /// else about it may be relied on.
  bool isBroken = false;
  /// It is opaque, but has nothing that a `%name` in its header could be defined for.
  bool definesNoArguments = false;

  Proof has(Traits trait) const {
    return hasKnownTraits ? proved((traits & trait) != 0) : Proof::Unknown;
  }
  bool isOperation() const { return form <= Form::Opaque; }
  /// Its operands, results, attributes and regions are as its definition declares.
  bool isModelled() const { return definition && !isBroken; }
  bool is(StringRef wanted) const { return isModelled() && name.text() == wanted; }
  /// The `%names` in its header may be uses or definitions.
  bool hasLooseNames() const { return isBroken || form == Form::Opaque; }
};

/// A statement, both as syntax and as IR. Its ranges are in the coordinates of its piece.
struct Operation : OperationHead {
  MutableArrayRef<Value> results;
  CompactArray<Operand> operands;
  /// Sorted by name.
  CompactArray<const NamedAttribute> attributes;
  CompactArray<Region> regions;
  CompactArray<const Successor> successors;
  PartList parts;

  const NamedAttribute *findAttribute(StringRef wanted) const;
  Attribute attribute(StringRef wanted) const;
  /// The operands that the definition declares under this name.
  ArrayRef<Operand> group(StringRef wanted) const;
  ArrayRef<Operand> group(size_t index) const;
  ArrayRef<Value> resultGroup(size_t index) const;
  SmallVector<Type> resultTypes() const;

  /// Empty if there is no such part.
  LocalRange part(PartKind kind, uint32_t index = 0) const;
  /// Where the attribute is written, or else the operation's name.
  LocalRange rangeOf(StringRef attributeName) const;
};

// These make up most of the memory of a large document.
static_assert(sizeof(Operation) <= 104 && sizeof(Region) <= 64 && sizeof(Operand) <= 32 &&
              sizeof(Value) <= 24 && sizeof(NamedAttribute) <= 24);

constexpr llvm::StringLiteral kSegmentSizes = "operandSegmentSizes";
constexpr llvm::StringLiteral kResultSegmentSizes = "resultSegmentSizes";

/// Lists of attributes that no text spells, such as the sizes of an operation's operand groups.
/// They have no ranges, so operations can share them.
using RecentAttributes = std::array<CompactArray<const NamedAttribute>, 16>;

/// An operation under construction.
struct OperationDraft : OperationHead {
  SmallVector<Value, 2> results;
  SmallVector<Operand, 4> operands;
  SmallVector<NamedAttribute, 4> attributes;
  SmallVector<Region, 1> regions;
  SmallVector<Successor, 1> successors;
  SmallVector<Part, 4> parts;

  void define(Context &context, const OpDefinition &modelled);
  /// `attributeName` must outlive the operation.
  void set(StringRef attributeName, Attribute value, LocalRange where = {});
  /// Records how the operands divide among several groups of varying size.
  void setSegments(Context &context, ArrayRef<int64_t> sizes, StringRef attribute = kSegmentSizes);
  /// `recent` must hold only lists in `arena`.
  Operation *create(Arena &arena, RecentAttributes *recent = nullptr);
};

template <typename Items>
SmallVector<Type> typesOf(const Items &items) {
  SmallVector<Type> types;
  for (const auto &item : items)
    types.push_back(item.type);
  return types;
}

/// The dialect part of an operation's name.
inline StringRef dialectOf(StringRef operationName) { return operationName.split('.').first; }

} // namespace alsp::ir
