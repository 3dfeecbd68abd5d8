#pragma once

// Reads and spells the types that completion and fixes offer.

#include "ide/query/Tokens.h"

namespace alsp::ide {

/// The type that these tokens of the current statement spell. Null if they spell none.
ir::Type typeOf(ir::Context &context, document::Scope &scope, ArrayRef<Token> tokens);

/// Whether the type is known, and small enough to be written into the text.
bool isSpellable(ir::Type type);

/// The value of an alias that the current statement sees. That of `!name` is a type attribute.
ir::Attribute valueOfAlias(document::Scope &scope, ir::Name name);

} // namespace alsp::ide
