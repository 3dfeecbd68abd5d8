#pragma once

// Finds symbols and their tables, also among operations that we do not model.

#include "ide/query/Tokens.h"

namespace alsp::ide {

/// A statement that defines an `@name`.
struct Symbol {
  document::LocatedOp statement;
  /// The range of the `@name`, or of the string that a generic form gives as `sym_name`.
  Range nameRange;
  document::LocatedRegion table;
};

/// Whether the statement, which stands in `table`, is to be taken for the definition of its
/// `symbol`. That of an opaque operation is only its first `@name`, which may be a use.
bool definesSymbol(const ir::Operation &owner, const ir::Operation &op);
/// It must have a symbol.
Range symbolRangeOf(const text::Text &text, const document::LocatedOp &statement);
/// Whether it is a function of some dialect.
bool isCallable(const ir::Operation &op);

/// The regions in which a statement looks for a symbol, nearest first.
SmallVector<document::LocatedRegion> symbolTablesAround(const document::Scope &scope);

/// Looks in one region only.
std::optional<Symbol> findSymbol(const text::Text &text, const document::LocatedRegion &table,
                                 ir::Name name);

/// The name that a symbol token or a `sym_name` string gives: `@` and the text without quotes.
std::string symbolNameOf(const Token &token);
/// How a use of the symbol is written, with quotes if it needs them.
std::string spellSymbol(ir::Name name);

} // namespace alsp::ide
