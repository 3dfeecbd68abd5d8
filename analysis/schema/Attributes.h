#pragma once

// How a format writes the attributes and properties that a description declares.

#include "ir/OpDefinition.h"
#include "ir/Printer.h"
#include "schema/DialectSymbols.h"
#include "syntax/OpParser.h"

namespace alsp::schema {

/// The rule refers to both arguments.
ir::AttributeRule attributeRuleOf(const AttributeDescription &attribute,
                                  const DialectSymbols &symbols);

/// Whether the next token could start an attribute that may also be absent.
bool isAtAttribute(syntax::OpParser &p);
ir::Attribute parseAttribute(syntax::OpParser &p, const ir::AttributeRule &rule);
/// `isQualified` keeps the name of a dialect's attribute, or the `array<` of a dense array.
void printAttribute(ir::Printer &out, const ir::AttributeRule &rule, ir::Attribute value,
                    bool isQualified = false);

/// Reads and sets an attribute that the operation's definition declares.
void parseAttributeOf(syntax::OpParser &p, StringRef name);
void printAttributeOf(ir::Printer &out, const ir::Operation &op, StringRef name);

/// The case of an enum that is a dialect's attribute, such as "add" for `#vector.kind<add>`. It is
/// empty for any other attribute.
StringRef keywordOf(ir::Attribute value);

} // namespace alsp::schema
