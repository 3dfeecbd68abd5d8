#pragma once

// The names that a run of statements defines, sorted so that they can be looked up.

#include "ir/Operation.h"

#include <bitset>
#include <vector>

namespace alsp::document {

/// A place in a run of statements: before one result of one statement.
using Position = std::pair<uint32_t, uint32_t>;

/// One definition of a value, symbol, label or alias.
struct Entry {
  ir::Name name;
  uint32_t statement = 0;
  /// The first value of its pack, among the statement's results and among all of the run.
  uint32_t result = 0;
  uint32_t value = 0;
  /// How many labels the run has up to here.
  uint32_t block = 0;

  Position position() const { return {statement, result}; }
  bool isValue() const { return name.text().front() == '%'; }
};

/// A hash of a sequence, which can be made from those of its parts.
struct SequenceHash {
  uint64_t sum = 0;
  uint64_t scale = 1;

  void append(SequenceHash rest) { *this = {(sum * rest.scale) + rest.sum, scale * rest.scale}; }
  bool operator==(const SequenceHash &) const = default;
};

/// The names that a run of statements defines directly. It depends on the syntax alone.
class Outline {
public:
  Outline() = default;
  explicit Outline(ArrayRef<ir::Operation *> statements);
  /// Reads a region's arguments as the results of one statement.
  explicit Outline(ArrayRef<ir::Value> arguments);

  /// The entries are sorted by name, and then by position.
  ArrayRef<Entry> entries() const { return sorted; }
  /// False for most names that it does not define, and at less cost than a search.
  bool mayDefine(ir::Name name) const { return nameBits[bitOf(name)]; }
  const Entry *lastBefore(ir::Name name, Position position) const {
    const Entry *next = mayDefine(name) ? lowerBound(name, position) : sorted.begin();
    return next != sorted.begin() && next[-1].name == name ? next - 1 : nullptr;
  }
  const Entry *firstFrom(ir::Name name, Position position) const;

  uint32_t valueCount() const { return values; }
  /// A hash of its labels and branches.
  SequenceHash flowHash() const { return flow; }

private:
  static constexpr size_t kNameBits = 256;

  static size_t bitOf(ir::Name name) { return name.number() % kNameBits; }
  void addValues(ArrayRef<ir::Value> defined, uint32_t statement, uint32_t block);
  void sort();
  const Entry *lowerBound(ir::Name name, Position position) const;

  SmallVector<Entry, 4> sorted;
  std::bitset<kNameBits> nameBits;
  uint32_t values = 0;
  SequenceHash flow;
};

constexpr Position kRunStart{0, 0};
constexpr Position kRunEnd{UINT32_MAX, 0};

} // namespace alsp::document
