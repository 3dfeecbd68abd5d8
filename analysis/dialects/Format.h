#pragma once

#include "ir/OpDefinition.h"

namespace alsp::dialects {

/// Makes the missing parser and printer of a definition from its `syntax`. That is a picture of the
/// custom form after the name, with its blanks as they are printed:
///
///     %name     the operands of a group
///     &name     `[1, %n]`: the operands of a group, among the constants of `static_name`
///     #name     an attribute, as its rule writes it
///     !name     the types of a group of operands or results
///     ~         the types of all operands and results, as a function type
///     ^         the next successor
///     {}        the other attributes, with a blank before them if there are any
///     `...`     an optional part: it is read if its first element is there, and printed if its
///               first group or attribute is
///
/// Anything else stands for itself. A type that is not written follows from the definition.
void applyFormat(ir::OpDefinition &definition);

} // namespace alsp::dialects
