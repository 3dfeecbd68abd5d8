#pragma once

// Recognises misspelt keywords, so that `stpe` is reported as such and gets a fix. In each
// function, `inMlir` is what MLIR says of the same text.

#include "syntax/Parser.h"

namespace alsp::syntax {

/// Whether `word` differs from `keyword` by a typing error, or is a longer or shorter form of it.
bool isMisspellingOf(StringRef word, StringRef keyword);

/// Fails at the current word, with a fix that puts `keyword` in its place.
void failAsMisspelling(Parser &p, StringRef keyword, StringRef inMlir);

/// Fails if the current token is a misspelling of one of the keywords.
void rejectMisspelling(Parser &p, ArrayRef<StringRef> keywords, StringRef inMlir);

/// Takes a keyword that may be left out, and fails at a misspelling of it.
bool acceptKeyword(Parser &p, StringRef keyword, StringRef inMlir);

/// Takes a keyword that must be there. By default MLIR says that it expected the keyword.
void expectKeyword(Parser &p, StringRef keyword, StringRef inMlir = {});

} // namespace alsp::syntax
