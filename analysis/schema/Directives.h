#pragma once

// The custom directives that MLIR offers to every dialect.

#include "ir/Printer.h"
#include "schema/AssemblyFormat.h"
#include "syntax/OpParser.h"

namespace alsp::schema {

ArrayRef<Directive> sharedDirectives();

/// Reads a list of constants and values, and sets the attribute that holds the constants. If
/// `scalable` names an attribute, an item may stand in brackets, and that attribute says which do.
syntax::Operands parseMixedList(syntax::OpParser &p, StringRef attribute, StringRef open,
                                StringRef close, StringRef scalable = {});
void printMixedList(ir::Printer &out, ir::Attribute constants, ArrayRef<ir::Operand> values,
                    StringRef open, StringRef close, ir::Attribute scalable = {});

} // namespace alsp::schema
