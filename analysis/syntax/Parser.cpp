#include "syntax/Parser.h"

#include "ir/Registry.h"
#include "syntax/AttributeParser.h"
#include "syntax/TypeParser.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Support/xxhash.h"

namespace alsp::syntax {

using namespace ir;

namespace {

/// Aliases let a short text stand for a tree that nothing could print.
constexpr uint32_t kMaxExpandedNodes = 10'000'000;

StringRef closerOf(StringRef opener) {
  size_t index = opener.size() == 1 ? StringRef("([{<").find(opener[0]) : StringRef::npos;
  return index == StringRef::npos ? "" : StringRef(")]}>").substr(index, 1);
}

} // namespace

std::string describe(const Token &token) {
  if (token.is(TokenKind::Invalid) && token.text.ltrim('@').starts_with("\""))
    return "a string that is not closed on its line, or has a bad escape";
  if (auto first = static_cast<unsigned char>(token.text[0]); first < ' ' || first >= 0x7F)
    return "a character that MLIR allows only in strings and comments";
  return say("`", abbreviate(token.text, 40), "`");
}

Parser::Parser(const text::Text &text, Context &context)
    : text(text), irContext(context), lexer(text, reach), current(lexer.next()) {}

void Parser::advance() {
  if (current.is(TokenKind::End))
    return;
  previousEnd = current.end();
  lexer.readInto(current);
  if (current.offset >= limit) {
    current.kind = TokenKind::End;
    current.text = {};
  }
}

void Parser::resumeAt(Offset within) {
  lexer.seek(within, /*startsLine=*/false, current.indent);
  advance();
  previousEnd = within;
}

void Parser::restore(const Checkpoint &point) {
  lexer = point.lexer;
  current = point.token;
  previousEnd = point.previousEnd;
  hasFailed = false;
}

Token Parser::expect(TokenKind kind, StringRef what) {
  if (!at(kind))
    expected(what);
  return take();
}

void Parser::delimited(StringRef open, StringRef close, llvm::function_ref<void()> item,
                       const char *where) {
  if (!expect(open, where) || accept(close))
    return;
  do
    item();
  while (accept(","));
  if (!accept(close))
    expected(say("`,` or `", close, "`")).inMlir(say("expected '", close, "'", where));
}

LocalDiagnostic &Parser::report(Code code, LocalRange range, std::string message) {
  if (hasFailed)
    return ignored = {};
  return record->diagnostics.emplace_back(LocalDiagnostic{code, range, std::move(message)});
}

void Parser::abandon() {
  hasFailed = true;
  current.kind = TokenKind::End;
  current.text = {};
}

LocalDiagnostic &Parser::fail(Code code, LocalRange range, std::string message) {
  LocalDiagnostic &diagnostic = report(code, range, std::move(message));
  abandon();
  return diagnostic;
}

LocalDiagnostic &Parser::expected(StringRef what) {
  // What follows on another line is seldom the mistake: the line before it was left unfinished.
  if (current.startsLine || current.endsSection())
    return fail(Code::SyntaxError, LocalRange::at(previousEnd), say("expected ", what));
  return fail(Code::SyntaxError, current.range(),
              say("expected ", what, ", found ", describe(current)));
}

void Parser::expectedToken(StringRef wanted, const char *where) {
  expected(say("`", wanted, "`")).inMlir(say("expected '", wanted, "'", where));
}

void Parser::legacy(LocalRange range, std::string modern) {
  report(Code::LegacySyntax, range, "this file is spelled as in an older MLIR")
      .safeFix("Upgrade the file to today's syntax", range, std::move(modern));
}

bool Parser::attempt(llvm::function_ref<void()> read) {
  if (!ok())
    return true;
  Checkpoint start = checkpoint();
  size_t reported = record->diagnostics.size();
  bool hadGuessed = std::exchange(hasGuessed, false);
  read();
  bool isFollowed = ok() || !hasGuessed;
  hasGuessed = hadGuessed || (isFollowed && hasGuessed);
  if (!isFollowed) {
    restore(start);
    record->diagnostics.resize(reported);
  }
  return isFollowed;
}

bool Parser::dialectSymbolBody(const Token &name, bool hasBody) {
  Checkpoint body = checkpoint();
  if (std::optional<Offset> end =
          hasBody && at("<") ? endOfBodyWithSlashes(current) : std::nullopt) {
    resumeAt(*end);
    return false;
  }
  if (hasBody)
    skipBracketed();
  if (!ok() || !symbolRegistry)
    return false;
  Checkpoint after = checkpoint();
  llvm::SaveAndRestore end(limit, previousEnd);
  llvm::SaveAndRestore guesses(hasGuessed);
  llvm::SaveAndRestore verdict(isSymbolUndecided, false);
  restore(body);
  if (!hasBody)
    current = {.startsLine = true, .offset = previousEnd};
  symbolRegistry->checkDialectSymbol(*this, name);
  restore(after);
  return isSymbolUndecided;
}

Parser::Nesting::Nesting(Parser &parser) : parser(parser) {
  if (++parser.nesting > kMaxNesting)
    parser.fail(Code::LimitExceeded, parser.token().range(),
                say("this is nested more than ", kMaxNesting, " deep"));
}

int64_t Parser::integer() {
  Offset start = offset();
  bool isNegative = accept("-");
  if (!at(TokenKind::Integer))
    expected("an integer").inMlir("expected integer value");
  std::optional<uint64_t> magnitude = magnitudeOf(take());
  if (magnitude && *magnitude <= uint64_t{INT64_MAX} + (isNegative ? 1 : 0))
    return static_cast<int64_t>(isNegative ? -*magnitude : *magnitude);
  fail(Code::SyntaxError, since(start), "this integer does not fit in 64 bits")
      .inMlir("integer value too large");
  return 0;
}

std::string Parser::symbolName() {
  // What follows shows that a word, or a name with another sigil, stands in a symbol's place.
  StringRef bare = current.text.drop_front(at(TokenKind::Value) || at(TokenKind::Hash) ? 1 : 0);
  if (!bare.empty() && (llvm::isAlpha(bare[0]) || bare[0] == '_') && !bare.contains('-') &&
      !current.startsLine && (peek().is("(") || peek().is(":"))) {
    Token name = take();
    report(Code::SyntaxError, name.range(),
           say("the name of a function or a global starts with `@`, as in `@", abbreviate(bare, 60),
               "`"))
        .inMlir("expected valid '@'-identifier for symbol name")
        .fix(say("Change to @", abbreviate(bare, 60)), name.range(), say("@", bare));
    return bare.str();
  }
  StringRef name = expect(TokenKind::Symbol, "a `@name`").text.substr(1);
  return name.starts_with("\"") ? unescape(name) : name.str();
}

AliasBinding Parser::readAlias(Name name) {
  return record->aliasReads.emplace_back(aliases.find(name));
}

const Node *Parser::alias() {
  Token use = take();
  AliasBinding binding = readAlias(irContext.name(use.text));
  if (binding.value)
    return binding.value;
  if (binding.isDefined || isInDump) {
    abandon();
    return nullptr;
  }
  fail(Code::UndefinedAlias, use.range(), say(use.text, " is not defined above this line"))
      .about(binding.name)
      .inMlir(say("undefined symbol alias id '", use.text.drop_front(), "'"));
  return nullptr;
}

void Parser::checkSize(const Node *node, LocalRange range) {
  if (node && (node->height > kMaxNesting || node->expandedSize > kMaxExpandedNodes))
    fail(Code::LimitExceeded, range,
         say("with its aliases expanded, this is nested more than ", kMaxNesting,
             " deep or has more than ", kMaxExpandedNodes, " parts"));
}

Type Parser::type() {
  Nesting level(*this);
  Offset start = offset();
  bool isPlain = at(TokenKind::Word) && nesting < kMaxNesting && limit == UINT32_MAX;
  StringRef plain = isPlain ? plainTypeAt(current) : "";
  auto &recent = recentTypes[llvm::xxh3_64bits(plain) % recentTypes.size()];
  if (!plain.empty() && recent.first == plain) {
    resumeAt(start + plain.size());
    return recent.second;
  }
  size_t reported = record->diagnostics.size();
  Type result = parseType(*this);
  checkSize(result.get(), since(start));
  if (ok() && since(start).size() == plain.size() && record->diagnostics.size() == reported)
    recent = {plain, result};
  return ok() ? result : Type();
}

Attribute Parser::attribute(Type known) {
  Nesting level(*this);
  Offset start = offset();
  Attribute result = parseAttribute(*this, known);
  checkSize(result.get(), since(start));
  return ok() ? result : Attribute();
}

void Parser::skipBracketed() {
  SmallVector<StringRef, 8> closers;
  do {
    if (StringRef closer = closerOf(current.text); !closer.empty())
      closers.push_back(closer);
    else if (at(">") && peek().is("=") && closers.back() != ">")
      take();
    else if (at(closers.back()))
      closers.pop_back();
    else if (current.endsSection() || at(")") || at("]") || at("}") || at(">") ||
             (at(TokenKind::Value) && current.startsLine))
      expect(closers.back());
    if (closers.size() > kMaxNesting)
      fail(Code::LimitExceeded, current.range(),
           say("this is nested more than ", kMaxNesting, " deep"));
    take();
  } while (ok() && !closers.empty());
}

} // namespace alsp::syntax
