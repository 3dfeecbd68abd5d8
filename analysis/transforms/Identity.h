#pragma once

#include "ir/Attribute.h"

namespace alsp::transforms {

/// The value that a reduction leaves any other unchanged by. Null for "assign", and for a type that
/// arith cannot reduce.
ir::Attribute identityOf(ir::Context &context, StringRef kind, ir::Type type);

} // namespace alsp::transforms
