#pragma once

// Seeded edits and slips, for the property tests.

#include "ir/Basics.h"
#include "text/Text.h"

namespace alsp::test {

/// A change such as a user makes: to a few characters, to a line, or by a snippet of MLIR.
text::Edit randomEdit(llvm::function_ref<uint32_t()> random, const text::Text &text);

/// Drops a word, or puts another word of its line before it or in its place. It treats comments as
/// it does code, and so reaches formats and directives.
text::Edit randomWordEdit(llvm::function_ref<uint32_t()> random, const text::Text &text);

/// Returns a name, a keyword or a number outside the comments, if the text has one.
Range randomToken(llvm::function_ref<uint32_t()> random, const text::Text &text);

/// Returns a change to one token that most often leaves the syntax whole, and so reaches the
/// analyses: a further letter, an extreme number, or another token of the same kind.
text::Edit randomSlip(llvm::function_ref<uint32_t()> random, const text::Text &text);

} // namespace alsp::test
