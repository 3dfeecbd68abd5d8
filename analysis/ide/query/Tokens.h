#pragma once

// The tokens of the text, for what the IR keeps no place of: names within types and attributes,
// and all that an opaque or broken statement says.

#include "document/Snapshot.h"
#include "document/Walk.h"
#include "syntax/Lexer.h"

namespace alsp::ide {

using syntax::Token;
using syntax::TokenKind;
using Tokens = SmallVector<Token, 32>;

/// Visits the tokens that start within `range`, but for the numbers of a large `dense<...>`.
void forEachToken(const text::Text &text, Range range, llvm::function_ref<void(const Token &)> use);
Tokens tokensIn(const text::Text &text, Range range);
/// The tokens of the statement's own text, without those of the statements in its regions.
Tokens ownTokens(const text::Text &text, const document::LocatedOp &statement);

bool isOpener(const Token &token);
/// Stands for a bracket that has no partner, and for a token that is no bracket.
constexpr size_t kUnpaired = SIZE_MAX;
/// For each bracket, the index of its partner. The `<` of `<=` and the `>` of `>=` are none.
std::vector<size_t> pairBrackets(ArrayRef<Token> tokens);

/// A list within brackets, and how many commas it has before some token.
struct OpenList {
  size_t opener = 0;
  size_t item = 0;
};
/// The lists that are open after these tokens, outermost first.
SmallVector<OpenList> openListsAfter(ArrayRef<Token> tokens);

/// A map or a set that is written out. It may be unfinished.
struct WrittenMap {
  /// Its tokens run from the `(` of its dimensions to the last `)`.
  ArrayRef<Token> tokens;
  /// The names that it declares, dimensions first.
  SmallVector<const Token *> inputs;
  size_t dimCount = 0;
  /// The words that stand for an input in its expressions, declared or not.
  SmallVector<const Token *> uses;
};

/// The maps and sets among the tokens of a statement.
SmallVector<WrittenMap, 1> writtenMaps(ArrayRef<Token> tokens);

constexpr llvm::StringLiteral kAffineOperators[] = {"floordiv", "ceildiv", "mod"};

/// The tokens on one line, with a blank wherever the text has something between two.
std::string joinTokens(ArrayRef<Token> tokens);
/// The start of the range on one line, cut short at `most` bytes.
std::string excerpt(const text::Text &text, Range range, size_t most);

/// The lines that `range` reaches into. One that ends at the start of a line leaves that out.
Range linesOf(const text::Text &text, Range range);
/// The text of a range that lies within one line.
StringRef viewOf(const text::Text &text, Range range);
/// Where `needle` occurs within `range`. It must hold no line ending.
std::vector<Offset> findAll(const text::Text &text, Range range, StringRef needle);

} // namespace alsp::ide
