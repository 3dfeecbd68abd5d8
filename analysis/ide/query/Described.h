#pragma once

// Finds what TableGen says of the operation, type or attribute whose name is at a position.

#include "document/Snapshot.h"
#include "schema/Description.h"

namespace alsp::ide {

struct Described {
  Range range;
  const schema::Documentation *documentation = nullptr;
  /// It is null for an operation.
  const schema::Definition *definition = nullptr;
  /// `!` for a type, and `#` for an attribute.
  StringRef sigil;
};

/// What it points to lives as long as the snapshot.
std::optional<Described> describedAt(const document::Snapshot &snapshot, Offset offset);

} // namespace alsp::ide
