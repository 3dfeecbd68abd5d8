#pragma once

// Describes the record of a dialect's type or attribute.

#include "tablegen/records/Constraints.h"

namespace alsp::tablegen {

/// A parameter that is of another dialect's class has an unknown syntax until it is linked.
schema::Definition describeDefinition(Constraints &constraints, const Record &definition,
                                      const Record &dialect);

} // namespace alsp::tablegen
