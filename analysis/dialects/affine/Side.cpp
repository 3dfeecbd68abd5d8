#include "dialects/affine/Side.h"

#include "dialects/Define.h"

namespace alsp::dialects {

bool parseBoundKeyword(OpParser &p, const Side &side, size_t group) {
  if (!p.at("min") && !p.at("max"))
    return false;
  syntax::Token keyword = p.take();
  p.mark(side.keywordPart, group, keyword.range());
  if (!keyword.is(side.keyword))
    p.report(Code::WrongBoundKeyword, keyword.range(),
             say(&side == &kLower ? "a " : "an ", side.name, " bound is the ", side.keyword,
                 " of its expressions; their ", side.otherKeyword, " would not be affine"))
        .fix(say("Change to ", side.keyword), keyword.range(), side.keyword.str());
  return true;
}

} // namespace alsp::dialects
