#pragma once

// Every name in the text, with what it stands for. Navigation, renaming and colouring share this.

#include "ide/query/SymbolTables.h"

namespace alsp::ide {

enum class NameKind : uint8_t { Value, Label, Symbol, Alias, MapInput };

/// What an index, or an input of a map, is to affine expressions.
enum class Role : uint8_t { None, InductionVariable, Dimension, Symbol };

/// The definition of a name.
struct Target {
  Range range;
  /// The defining statement. For an argument of a region, this is the region's owner.
  document::LocatedOp statement;
  /// The first of its pack, if it is a value.
  const ir::Value *value = nullptr;
  /// The region, map or section that it belongs to. No two of one scope have the same name.
  Range scope;
  /// From here on, nothing within the scope may define the name again.
  Offset takenFrom = 0;
};

struct Mention {
  NameKind kind = NameKind::Value;
  ir::Name name;
  /// In `%r#1`, the range covers `%r` and the number is 1.
  Range range;
  std::optional<uint32_t> number;
  /// This range includes the `#1`.
  Range whole;
  /// Nothing if the name is undefined.
  std::optional<Target> target;
  /// Holds every mention of the same thing.
  Range extent;
  Role role = Role::None;

  bool isDefinition() const { return target && target->range == range; }
  /// Whether both mean the same, or are the same undefined name.
  bool isSameAs(const Mention &other) const;
};

using Mentions = SmallVector<Mention, 8>;

/// Finds the names in statements. It remembers the symbols that it has looked up.
class MentionReader {
public:
  explicit MentionReader(const document::Snapshot &snapshot) : snapshot(snapshot) {}

  /// The mentions in the statement's own text, in order. If `only` is set, other names are left
  /// out.
  Mentions read(const document::Visit &visit, ir::Name only = {});

  std::optional<Symbol> lookUp(const document::LocatedRegion &table, ir::Name name);

private:
  const document::Snapshot &snapshot;
  llvm::DenseMap<std::pair<const ir::Region *, ir::Name>, std::optional<Symbol>> symbols;
};

/// The name that the cursor is in, or else just after.
std::optional<Mention> mentionAt(const document::Snapshot &snapshot, Offset offset);

/// Visits the mentions of a name within `extent`, whatever each means, until `use` returns false.
/// Its cost is a search of the text, and then depends on the statements that have the name.
void forEachMention(const document::Snapshot &snapshot, ir::Name name, Range extent,
                    llvm::function_ref<bool(const Mention &)> use);

/// Visits the statements whose own text has one of the sorted offsets, until `use` returns false.
void inspectHits(const document::Snapshot &snapshot, ArrayRef<Offset> hits,
                 llvm::function_ref<bool(const document::Visit &)> use);

} // namespace alsp::ide
