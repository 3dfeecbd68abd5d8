#pragma once

// An operation's `assemblyFormat`, compiled to a flat list of elements. The parser, the printer,
// hover, completion and the formatter all read that list.
//
// The notation is MLIR's. An operation with a parser of its own has a format too, which only shows
// its syntax. There a `$name` that the definition lacks stands for operands, and
// custom<Example>(`text`) for anything, of which the text is an example. A definition that has no
// names for its regions or successors writes `regions` or `successors` once for each.

#include "ir/OpDefinition.h"

namespace alsp::schema {

class FormatReader;
class FormatWriter;

struct Element {
  enum class Kind : uint8_t {
    /// A space or a line break, where MLIR prints one.
    Blank,
    Literal,
    Operands,
    /// `[1, %n]`. It is a directive, and `index` is the slot of its operands.
    MixedList,
    Attribute,
    Types,
    /// Its two arguments are of the kind `Types`.
    FunctionType,
    Successor,
    /// The other attributes, with a blank before them if there are any.
    Dictionary,
    /// `<{...}>`, likewise.
    Properties,
    /// Each of these three holds the `index` elements after it. An `Else` follows an `Optional`,
    /// and `Clauses` holds one `Optional` for each clause of an `oilist`.
    Optional,
    Else,
    Clauses,
    Example,
    Region,
    Custom,
  };
  /// Which operands or types are meant.
  enum class Span : uint8_t { Group, AllOperands, AllResults };

  Kind kind = Kind::Literal;
  /// A literal, an example, or the name of a group, an attribute, a region or a directive.
  StringRef text;
  /// A group's slot, or the definition's `slotCount` if it is no one group.
  size_t index = 0;
  const ir::AttributeRule *rule = nullptr;
  Span span = Span::Group;
  /// Whether its optional part is printed depends on it.
  bool isAnchor = false;
  /// A dialect's type or attribute is written with its name.
  bool isQualified = false;
  /// It is a unit attribute that the rest of its optional part stands for.
  bool isImplied = false;
  /// It is an attribute or a dictionary that may be left out where it stands.
  bool isOptional = false;
  /// It is any number of regions or successors.
  bool isList = false;
  /// Null for a custom directive that we don't know.
  const Directive *directive = nullptr;
  std::vector<Element> arguments;

  bool holdsOthers() const {
    return kind == Kind::Optional || kind == Kind::Else || kind == Kind::Clauses;
  }
};

/// What a `custom<Name>(...)` means. MLIR has a pair of C++ functions for it.
struct Directive {
  StringRef name;
  /// A letter for each argument that it needs: `o` for operands, `t` for types, `a` for an
  /// attribute, `r` for a region and `s` for a successor. Any further arguments are its own affair.
  StringRef parameters;
  std::function<void(FormatReader &, ArrayRef<Element> arguments)> parse;
  /// Without it, the operation is copied from its text.
  std::function<void(FormatWriter &, ArrayRef<Element> arguments)> print;
  /// What completion writes for it.
  StringRef example;
  /// It may print nothing, and so prints the blank before it itself.
  bool printsOwnBlank = false;
};

struct AssemblyFormat {
  /// The elements point into it.
  std::string text;
  std::vector<Element> elements;
  /// False if every use of it has a part that only C++ can read.
  bool isReadable = true;
  bool isPrintable = true;
};

/// Sets the definition's `format` from its `syntax`, or to null if that is malformed.
void compileFormat(ir::OpDefinition &definition);

/// Compiles the format, and makes it the parser and the printer where the definition has none.
void applyFormat(ir::OpDefinition &definition);

/// Empty if the definition has no format.
inline ArrayRef<Element> elementsOf(const ir::OpDefinition &definition) {
  return definition.format ? ArrayRef<Element>(definition.format->elements) : ArrayRef<Element>();
}

/// The attribute with the sizes of the inner lists, if the group is a list of lists.
StringRef innerSizesOf(const ir::OpDefinition &definition, size_t slot);

/// The elements that `elements[index]` holds.
inline ArrayRef<Element> contentsOf(ArrayRef<Element> elements, size_t index) {
  return elements.slice(index + 1, elements[index].index);
}

} // namespace alsp::schema
