#pragma once

#include "ide/query/Site.h"

namespace alsp::ide {

/// A map or a set in the text: written out, or named by an alias.
struct MapSite {
  Range range;
  ir::Attribute value;
  /// Set for the use of an alias: where the map is written out.
  std::optional<Range> definition;
};

/// `sites` are those at `offset`.
std::optional<MapSite> mapAt(const document::Snapshot &snapshot, ArrayRef<Site> sites,
                             Offset offset);

/// The alias of this name that `offset` sees, if there is one.
document::Definition aliasAt(const document::Snapshot &snapshot, Offset offset, ir::Name name);

} // namespace alsp::ide
