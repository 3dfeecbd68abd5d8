#include "dialects/affine/Side.h"

#include "dialects/Define.h"
#include "syntax/Keywords.h"

namespace alsp::dialects {

bool parseBoundKeyword(OpParser &p, const Side &side, size_t group, StringRef inMlir) {
  if (!p.at(TokenKind::Word))
    return false;
  syntax::Token word = p.token();
  if (p.accept(side.keyword)) {
    p.mark(side.keywordPart, group, word.range());
    return true;
  }
  syntax::Token next = p.peek();
  if (word.is(side.otherKeyword))
    p.fail(Code::WrongBoundKeyword, word.range(),
           say(&side == &kLower ? "a " : "an ", side.name, " bound is the ", side.keyword,
               " of its expressions; their ", side.otherKeyword, " would not be affine"))
        .inMlir(inMlir.str())
        .fix(say("Change to ", side.keyword), word.range(), side.keyword.str());
  else if ((next.is("(") || next.is(TokenKind::Hash) || next.is("affine_map")) &&
           (syntax::isMisspellingOf(word.text, "min") || syntax::isMisspellingOf(word.text, "max")))
    failAsMisspelling(p, side.keyword, inMlir);
  return false;
}

} // namespace alsp::dialects
