#include "syntax/Keywords.h"

namespace alsp::syntax {

using namespace ir;

bool isMisspellingOf(StringRef word, StringRef keyword) {
  constexpr size_t kLongestWord = 24;
  // A word with a dot names an operation.
  if (word == keyword || word.size() > kLongestWord || word.contains('.'))
    return false;
  size_t shared = std::ranges::mismatch(word, keyword).in1 - word.begin();
  if (shared >= 3 && (shared == word.size() || shared == keyword.size() ||
                      (shared + 1 == keyword.size() && shared >= 5)))
    return true;
  size_t most = keyword.size() <= 5 ? 1 : 2;
  return slipsBetween(word.lower(), keyword, most) <= most;
}

void failAsMisspelling(Parser &p, StringRef keyword, StringRef inMlir) {
  Token word = p.token();
  p.fail(Code::SyntaxError, word.range(),
         say(describe(word), " is not a keyword here; did you mean `", keyword, "`?"))
      .inMlir(inMlir.str())
      .fix(keyword == "to" ? "Change to `to`" : say("Change to ", keyword), word.range(),
           keyword.str());
}

void rejectMisspelling(Parser &p, ArrayRef<StringRef> keywords, StringRef inMlir) {
  if (!p.at(TokenKind::Word) || llvm::is_contained(keywords, p.token().text))
    return;
  StringRef word = p.token().text;
  StringRef nearest;
  for (StringRef keyword : keywords)
    if (isMisspellingOf(word, keyword) &&
        (nearest.empty() || word.edit_distance(keyword) < word.edit_distance(nearest)))
      nearest = keyword;
  if (!nearest.empty())
    failAsMisspelling(p, nearest, inMlir);
}

bool acceptKeyword(Parser &p, StringRef keyword, StringRef inMlir) {
  rejectMisspelling(p, keyword, inMlir);
  return p.accept(keyword);
}

void expectKeyword(Parser &p, StringRef keyword, StringRef inMlir) {
  if (p.accept(keyword))
    return;
  std::string words = inMlir.empty() ? say("expected '", keyword, "'") : inMlir.str();
  rejectMisspelling(p, keyword, words);
  p.expected(say("`", keyword, "`")).inMlir(words);
}

} // namespace alsp::syntax
