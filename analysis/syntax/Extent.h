#pragma once

// Guesses where a statement ends without knowing its grammar, for opaque and broken operations.

#include "ir/Registry.h"
#include "syntax/Lexer.h"

namespace alsp::syntax {

/// Finds where a statement ends without knowing its grammar: at the next plausible statement, or at
/// a `}` that it did not open. It serves for opaque operations and for broken ones.
class Extent {
public:
  enum class Step : uint8_t { Inside, OpensRegion, Outside };

  /// `first` is the statement's first token.
  Extent(const ir::Registry &registry, const Token &first, const ir::OperationHead &op,
         bool isBroken)
      : registry(registry), first(first), isBroken(isBroken),
        mayHaveRegions(!op.definition || op.definition->regionCount > 0),
        needsRegion(op.definition && mayHaveRegions) {}

  /// Names the dialect whose prefix may be left out. If that is not known, any word may be an
  /// operation.
  void setDefaultDialect(std::optional<StringRef> dialect) { defaultDialect = dialect; }

  /// Judges each token in turn. `after` yields those that follow it. After `OpensRegion`, the
  /// caller skips the region.
  Step next(const Token &token, const Lexer &after);

  /// Whether something so far could define a `%name`: braces that may be a region with one short
  /// statement or none, a `%name =`, or a `%name` in the body of a dialect's type or attribute.
  bool mayDefineNames() const { return hasPossibleDefinition; }

private:
  void notePossibleDefinition(const Token &token, const Lexer &lexer);
  Step closeBrace(const Token &token);
  bool startsStatement(const Token &token, Lexer after) const;
  bool startsWithResults(const Token &token, Lexer after) const;
  bool startsWithName(const Token &name, const Token &next) const;
  bool opensRegion(Lexer after) const;
  bool isKnownOperation(StringRef word) const;
  bool isContinued() const;

  const ir::Registry &registry;
  Token first;
  StringRef previous;
  /// The brackets that are open.
  SmallVector<char, 16> open;
  /// How many were open before the body of a dialect's type or attribute, while within one.
  std::optional<size_t> dialectBodyDepth;
  bool hasPossibleDefinition = false;
  std::optional<StringRef> defaultDialect = "";
  bool isBroken;
  bool mayHaveRegions;
  /// Then `{}` is no dictionary.
  bool needsRegion;
};

} // namespace alsp::syntax
