#pragma once

// Finds the statements around a position, with the facts of their values.

#include "document/Snapshot.h"
#include "document/Walk.h"
#include "ir/Interfaces.h"

namespace alsp::ide {

/// A statement, with what checking knows of its values.
struct Site : document::LocatedOp {
  std::vector<document::Binding> operands;
  std::vector<ir::ValueFacts> results;
  /// The facts of the arguments of each region.
  std::vector<std::vector<ir::ValueFacts>> arguments;
};

/// The statements around an offset, from its section inwards. A cursor just after a statement is in
/// it, unless another starts there.
std::vector<Site> sitesAt(const document::Snapshot &snapshot, Offset offset);

} // namespace alsp::ide
