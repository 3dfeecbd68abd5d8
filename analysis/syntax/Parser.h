#pragma once

// The token cursor that all the grammars share. A failure is sticky, so grammars need no checks.

#include "syntax/Lexer.h"
#include "syntax/Piece.h"

namespace alsp::ir {
class Registry;
} // namespace alsp::ir

namespace alsp::syntax {

/// How deeply types, attributes and expressions may nest.
constexpr unsigned kMaxNesting = 200;

/// Types that are written in a list, and where.
struct TypeList {
  SmallVector<ir::Type> types;
  SmallVector<LocalRange> ranges;
  /// The range includes any parentheses.
  LocalRange range;

  void add(ir::Type type, LocalRange where) {
    types.push_back(type);
    ranges.push_back(where);
  }
  size_t size() const { return types.size(); }
};

/// Names a token in a message.
std::string describe(const Token &token);

/// Reads tokens, types and attributes. A failure is sticky: the first is reported, the input then
/// seems to have ended, and results are null. So a grammar is written straight, and asks `ok` only
/// before it looks into a result.
class Parser : public ir::Reporter {
public:
  Parser(const text::Text &text, ir::Context &context);

  ir::Context &context() { return irContext; }
  const Token &token() const { return current; }
  Token peek() const { return Lexer(lexer).next(); }
  /// Yields the tokens after the current one, however far the parse has gone on by then.
  Lexer lookahead() const { return lexer; }
  Offset offset() const { return current.offset; }
  /// The range from `start` to the end of the last token that was taken.
  LocalRange since(Offset start) const { return {start, std::max(start, previousEnd)}; }
  std::string spelling(LocalRange range) const { return text.slice(unmoved(range)); }
  const text::Text &source() const { return text; }

  bool at(TokenKind kind) const { return current.kind == kind; }
  [[gnu::always_inline]] bool at(StringRef wanted) const { return current.is(wanted); }
  Token take() {
    Token taken = current;
    advance();
    return taken;
  }
  [[gnu::always_inline]] bool accept(StringRef wanted) { return at(wanted) && (advance(), true); }
  /// `where` ends MLIR's message, as in " in symbol list".
  bool expect(StringRef wanted, const char *where = "") {
    return accept(wanted) || (expectedToken(wanted, where), false);
  }
  /// Takes a token of this kind, which the message calls `what`.
  Token expect(TokenKind kind, StringRef what);

  /// open (item (`,` item)*)? close
  void delimited(StringRef open, StringRef close, llvm::function_ref<void()> item,
                 const char *where = "");

  bool ok() const { return !hasFailed; }
  /// Reports a mistake that the parse can go on from.
  ir::LocalDiagnostic &report(ir::Code code, LocalRange range, std::string message) override;
  [[gnu::cold]] ir::LocalDiagnostic &fail(ir::Code code, LocalRange range, std::string message);
  /// Fails with "expected `what`, found ...".
  [[gnu::cold]] ir::LocalDiagnostic &expected(StringRef what);
  /// What was reported on this statement so far. A grammar that has since understood a mistake
  /// may put a better report in the place of the first.
  std::vector<ir::LocalDiagnostic> &reports() { return record->diagnostics; }
  /// Records that the text at `range` is spelled as in an older MLIR.
  void legacy(LocalRange range, std::string modern);

  /// Notes that the grammar is no longer certain, so that a later failure proves nothing.
  void noteGuess() { hasGuessed |= ok(); }
  /// Fails with no report, because only C++ knows what comes next.
  void giveUp() { noteGuess(), abandon(); }
  /// Runs `read`. If that fails after a guess, all is put back as it was and the result is false.
  bool attempt(llvm::function_ref<void()> read);

  /// `-`? integer
  int64_t integer();
  /// The name of a `@symbol`, without the sigil.
  std::string symbolName();

  ir::Type type();
  /// type (`,` type)*
  TypeList typeList();
  /// A type, or any number in parentheses.
  TypeList resultTypeList();
  /// `(` types `)` `->` result-types. It may be an alias.
  std::pair<TypeList, TypeList> functionType();

  /// `known` is the type that the syntax gives elsewhere, if it does.
  ir::Attribute attribute(ir::Type known = {});
  /// `{` (name (`=` attribute)?),* `}`
  void dictionary(SmallVectorImpl<ir::NamedAttribute> &entries);
  /// Skips from an opening bracket to its match.
  void skipBracketed();
  /// Takes the `<...>` of a dialect's type or attribute if `hasBody`, and has the registry check
  /// it. Returns whether it is undecided, which the registry says by calling `noteUndecided`.
  bool dialectSymbolBody(const Token &name, bool hasBody);
  void noteUndecided() { isSymbolUndecided = true; }
  /// What stands within `loc(...)`.
  void locationBody();
  /// Resolves the current `#name` or `!name`, and takes it.
  const ir::Node *alias();
  /// Looks an alias up, and records that this statement depends on it.
  AliasBinding readAlias(ir::Name name);

  /// Counts one level of recursion for as long as it lives.
  class Nesting {
  public:
    explicit Nesting(Parser &parser);
    ~Nesting() { --parser.nesting; }

  private:
    Parser &parser;
  };

  /// Goes on from within the current token, as `4xf32` needs.
  void resumeAt(Offset within);

protected:
  struct Checkpoint {
    Lexer lexer;
    Token token;
    Offset previousEnd;
  };
  Checkpoint checkpoint() const { return {lexer, current, previousEnd}; }
  /// Goes back to the checkpoint, and clears a failure.
  void restore(const Checkpoint &point);
  /// Fails with no report, for a mistake that was reported elsewhere.
  void abandon();

  const text::Text &text;
  ir::Context &irContext;
  Offset reach = 0;
  Lexer lexer;
  Token current;
  Offset previousEnd = 0;
  /// The input seems to end here.
  Offset limit = UINT32_MAX;
  /// The record of the statement that is being parsed.
  ParseRecord *record = nullptr;
  AliasScope aliases;
  /// A dump may leave out the definitions of its aliases.
  bool isInDump = false;
  bool hasGuessed = false;
  /// Without it, the types and attributes of dialects are not checked.
  const ir::Registry *symbolRegistry = nullptr;

private:
  void advance();
  [[gnu::cold]] void expectedToken(StringRef wanted, const char *where);
  void checkSize(const ir::Node *node, LocalRange range);

  /// A file spells a few types again and again. These are by a hash of the spelling.
  std::array<std::pair<StringRef, ir::Type>, 64> recentTypes;
  ir::LocalDiagnostic ignored;
  unsigned nesting = 0;
  bool hasFailed = false;
  bool isSymbolUndecided = false;
};

} // namespace alsp::syntax
