#pragma once

// Finds the affine map or integer set under the cursor, wherever in a statement it stands.

#include "ide/query/Site.h"

namespace alsp::ide {

/// A map or a set in the text: written out, or named by an alias.
struct MapSite {
  Range range;
  ir::Attribute value;
  /// If this is the name of an alias, the range of the alias's value.
  std::optional<Range> definition;

  /// What the map is a part of.
  enum class Holder : uint8_t {
    /// It is an attribute, or the map of an operation, on its own.
    None,
    /// It is within a built-in type, such as the layout of a memref.
    BuiltinType,
    /// It is within `!dialect.type<...>` or `#dialect.attribute<...>`, whose grammar is unknown.
    Dialect,
  } holder = Holder::None;
};

/// Reads the map or set whose `affine_map` or `affine_set` starts at `start` and which ends by
/// `limit`. It does not look at what surrounds it, so `holder` is not set.
std::optional<MapSite> readMapAt(const document::Snapshot &snapshot, Offset start, Offset limit);

/// Finds the map that contains `offset`. `sites` are the statements around that offset.
std::optional<MapSite> mapAt(const document::Snapshot &snapshot, ArrayRef<Site> sites,
                             Offset offset);

/// Finds the alias of this name that is visible at `offset`, if there is one.
document::Definition aliasAt(const document::Snapshot &snapshot, Offset offset, ir::Name name);

} // namespace alsp::ide
