#include "dialects/affine/HeaderSlips.h"

#include "syntax/Keywords.h"

namespace alsp::dialects {

syntax::Lexemes understoodHeader(syntax::Lexemes lexemes) {
  if (llvm::any_of(lexemes, [](const auto &each) { return each.is(syntax::Lexeme::Kind::Name); }))
    lexemes.clear();
  return lexemes;
}

void expectTo(OpParser &p, StringRef inMlir) {
  if (p.accept("to"))
    return;
  rejectMisspelling(p, {"to"}, inMlir);
  syntax::Token next = p.token();
  bool isAtBound = !next.startsLine && (next.is(TokenKind::Value) || next.is(TokenKind::Integer) ||
                                        next.is(TokenKind::Hash) || next.is("(") ||
                                        next.is("min") || next.is("affine_map"));
  LocalDiagnostic &error = p.expected("`to`").inMlir(inMlir.str());
  if (isAtBound)
    error.fix("Add `to`", LocalRange::at(next.offset), "to ");
}

} // namespace alsp::dialects
