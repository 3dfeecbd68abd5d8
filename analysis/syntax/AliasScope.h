#pragma once

// The `#` and `!` aliases that are defined so far while a section is parsed.

#include "ir/Context.h"

#include "llvm/ADT/DenseMap.h"

#include <vector>

namespace alsp::syntax {

/// What `#name` or `!name` stands for at some point.
struct AliasBinding {
  ir::Name name;
  /// Null if the alias is undefined or its definition is broken.
  const ir::Node *value = nullptr;
  bool isDefined = false;

  bool operator==(const AliasBinding &) const = default;
};

/// A section's aliases, in the order of their definitions.
struct AliasTable {
  std::vector<AliasBinding> bindings;
  /// For each binding, a hash of it and of all before it.
  std::vector<uint64_t> states;
  llvm::DenseMap<ir::Name, uint32_t> positions;
};

/// The aliases that are defined so far. It follows the table of the previous parse for as long as
/// the definitions agree, so an edit elsewhere builds no table.
class AliasScope {
public:
  explicit AliasScope(std::shared_ptr<const AliasTable> previous = nullptr)
      : current(std::move(previous)) {}

  /// Returns a scope with the same definitions, to which another thread may add its own. This one
  /// must not change while that lives.
  AliasScope branch() const {
    AliasScope copy(current);
    copy.count = count;
    return copy;
  }

  AliasBinding find(ir::Name name) const;
  /// The name must be undefined.
  void define(AliasBinding binding);
  /// Makes that many definitions at once, if those of the previous parse lead to the `wanted`
  /// state.
  bool skipTo(uint64_t wanted, size_t definitions);

  /// Scopes with equal states hold the same definitions.
  uint64_t state() const { return count == 0 ? 0 : current->states[count - 1]; }
  ArrayRef<AliasBinding> bindings() const;
  const std::shared_ptr<const AliasTable> &table() const { return current; }

private:
  void append(AliasBinding binding);

  std::shared_ptr<const AliasTable> current;
  /// It points to the table of `current` once that is no longer shared.
  AliasTable *owned = nullptr;
  uint32_t count = 0;
};

} // namespace alsp::syntax
