#pragma once

// Reads the types and attributes of dialects by their formats. They are checked, and then kept as
// they were spelled.

#include "schema/Catalog.h"
#include "schema/FormatTree.h"
#include "syntax/Parser.h"

#include <mutex>
#include <unordered_map>

namespace alsp::schema {

/// Any thread may use it.
class DialectSymbols {
public:
  explicit DialectSymbols(const Catalog &catalog) : dialects(catalog) {}

  const Catalog &catalog() const { return dialects; }
  /// The sigil is `!` or `#`. Null if there is no such definition.
  const Definition *find(char sigil, StringRef name) const;
  /// Null if it has none that we can read.
  const std::vector<FormatNode> *formatOf(const Definition &definition) const;
  bool opensWithBracket(const Definition &definition) const;

  /// Reports a name or a body that its dialect lacks. The input holds just the body. It also
  /// tells the parser if the symbol is undecided.
  void check(syntax::Parser &p, const syntax::Token &name) const;

  // These read one that is known to be of this definition, and so may leave out its name.
  ir::Type readType(syntax::Parser &p, const Definition &definition) const;
  ir::Attribute readAttribute(syntax::Parser &p, const Definition &definition) const;

private:
  std::string readStripped(syntax::Parser &p, char sigil, const Definition &definition) const;
  bool isParsedInCpp(const syntax::Parser &p, const syntax::Token &name) const;
  void checkNamed(syntax::Parser &p, const syntax::Token &name,
                  const DialectDescription &dialect) const;

  const Catalog &dialects;
  /// Guards `formats`, whose entries never move.
  mutable std::mutex mutex;
  mutable std::unordered_map<const Definition *, std::optional<std::vector<FormatNode>>> formats;
};

/// Whether anything follows its mnemonic, so that a format may leave the mnemonic out.
inline bool hasOwnSyntax(const Definition &definition) {
  return definition.assemblyFormat || definition.hasCppParser;
}
/// The same for a C++ class that has no description.
bool mayHaveOwnSyntax(StringRef cppClass);
/// The class without its namespace, if it is a builtin type or attribute. Otherwise it is empty.
StringRef builtinClassName(StringRef cppClass);

/// What follows the definition's mnemonic in the spelling. It is empty if the name is another.
StringRef strippedBodyOf(StringRef spelling, const Definition &definition);

} // namespace alsp::schema
