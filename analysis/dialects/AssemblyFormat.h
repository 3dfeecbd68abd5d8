#pragma once

// The notation in which a definition describes its custom form.

#include "ir/OpDefinition.h"

namespace alsp::dialects {

/// A part of a definition's `syntax`. It describes the custom form after the name, with its
/// blanks as they are printed:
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
///
/// Hover, completion and the formatter read the format too, so an operation with a parser and a
/// printer of its own has one as well. There a name need not be that of a group, and there are
/// also:
///
///     'text'    anything, of which this is an example
///     {...}     a region
struct Element {
  enum class Kind : uint8_t {
    Blank,
    Literal,
    Operands,
    MixedList,
    Attribute,
    Types,
    FunctionType,
    Successor,
    Dictionary,
    Optional,
    Example,
    Region,
  };

  Kind kind = Kind::Literal;
  /// A literal, an example, or the name of a group or an attribute.
  StringRef text;
  /// A group's slot, or the number of elements in an optional part.
  size_t index = 0;
  const ir::AttributeRule *rule = nullptr;
};

/// The elements of an optional part follow it.
std::vector<Element> elementsOf(const ir::OpDefinition &definition);

} // namespace alsp::dialects
