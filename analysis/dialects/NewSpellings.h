// The clauses that custom forms have gained since MLIR 22, such as `nneg` and `alignment(16)`.
//
// MLIR 22 rejects them, and later releases reject the same attributes in a dictionary, so each is
// printed as it was read. They are in no definition's `syntax`, so completion does not offer them.

#pragma once

// The clauses that MLIR has added to operations since release 22.

#include "dialects/Define.h"

namespace alsp::dialects {

struct Clause {
  enum class Style : uint8_t {
    /// The keyword, if there is one, and then the value as its rule writes it.
    Plain,
    /// `keyword = value`
    Assigned,
    /// `keyword(value)`
    Parenthesised,
    /// `<keyword, keyword = value>`, which holds all the clauses of the operation.
    Listed,
  };
  Style style = Style::Plain;
  StringRef keyword;
  StringRef attribute;
  const AttributeRule *rule = nullptr;
  /// MLIR 22 has the attribute, so it is no sign of a newer release in a generic form.
  bool hasOldAttribute = false;
};

/// The clauses come in the order in which they are printed.
SmallVector<Clause> newClausesOf(StringRef operation);

/// Does what `schema::applyFormat` does, with a place for the clauses if the operation has any.
void applyFormatWithNewClauses(OpDefinition &definition);

/// Reads any of the clauses, in any order.
void parseNewClauses(OpParser &p, ArrayRef<Clause> clauses);

/// Prints nothing unless the operation comes from a newer release. Adds the attributes that it
/// prints to `shown`.
void printNewClauses(Printer &out, const Operation &op, ArrayRef<Clause> clauses,
                     SmallVectorImpl<StringRef> &shown);

} // namespace alsp::dialects
