#pragma once

// The places of the things in an operation's text that are no operands, results or attributes, such
// as the bound groups of a loop.

#include "ir/CompactArray.h"

namespace alsp::ir {

enum class PartKind : uint8_t {
  /// A further mention of operand `index`, where repeated operands were merged.
  Mention,
  Variables,
  /// The list of groups, a group, its `max`, and expression `index` of the flat map.
  LowerBounds,
  LowerGroup,
  LowerKeyword,
  LowerExpr,
  UpperBounds,
  UpperGroup,
  UpperKeyword,
  UpperExpr,
  Steps,
  Step,
  Reductions,
  Reduction,
  ResultTypes,
  /// `(dimensions)[symbols]` after a map or set.
  MapOperands,
  /// A reference to a location alias, which may be defined later in the file.
  LocationAlias,
  /// The text of a broken operation, from its name to where its `: type` is missing.
  BeforeMissingType,
};

struct Part {
  PartKind kind : 5 = PartKind::Mention;
  uint32_t index : 27 = 0;
  LocalRange range;
};

/// The parts of one operation, sorted by kind, index and place. A loop has about twenty, which
/// nearly always lie close together, and then take one word each where a `Part` takes three.
class PartList {
public:
  class Iterator
      : public llvm::indexed_accessor_iterator<Iterator, const PartList *, Part, Part, Part> {
  public:
    Iterator(const PartList *list, ptrdiff_t position)
        : indexed_accessor_iterator(list, position) {}
    Part operator*() const { return (*base)[index]; }
  };

  PartList() = default;
  PartList(Arena &arena, ArrayRef<Part> parts);

  bool empty() const { return words.empty(); }
  size_t size() const { return empty() ? 0 : (words.size() - 1) / (isWide() ? kWideWords : 1); }
  Part operator[](size_t position) const;
  Iterator begin() const { return {this, 0}; }
  Iterator end() const { return {this, static_cast<ptrdiff_t>(size())}; }

private:
  static constexpr uint32_t kWide = UINT32_MAX;
  static constexpr size_t kWideWords = sizeof(Part) / sizeof(uint32_t);

  bool isWide() const { return words[0] == kWide; }

  /// The first is the offset from which the packed parts count, or else `kWide`.
  CompactArray<const uint32_t> words;
};

} // namespace alsp::ir
