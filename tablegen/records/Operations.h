#pragma once

// Describes the record of an operation.

#include "tablegen/records/Constraints.h"

namespace alsp::tablegen {

/// The parents and the implicit terminator are C++ classes until the description is linked.
schema::OpDescription describeOperation(Constraints &constraints, const Record &op,
                                        StringRef dialect);

} // namespace alsp::tablegen
