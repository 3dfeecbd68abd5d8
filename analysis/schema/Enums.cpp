#include "schema/Enums.h"

#include "llvm/ADT/StringExtras.h"

namespace alsp::schema {

using namespace ir;

namespace {

void rejectCase(syntax::Parser &p, const EnumDescription &cases, const syntax::Token &token,
                StringRef written) {
  std::vector<std::string> keywords = keywordsOf(cases);
  StringRef meant =
      closestSpelling(written, SmallVector<StringRef>(keywords.begin(), keywords.end()));
  LocalDiagnostic &error = p.fail(Code::InvalidAttribute, token.range(),
                                  say("`", abbreviate(written, 40), "` is no ", cases.name, "; ",
                                      meant.empty() ? say("use ", listed(keywords, "or"))
                                                    : say("did you mean `", meant, "`?")));
  if (!meant.empty() && written == token.text)
    error.fix(say("Change to ", meant), token.range(), meant.str());
}

bool isKeyword(StringRef text) {
  return !text.empty() && (llvm::isAlpha(text[0]) || text[0] == '_') &&
         llvm::all_of(text,
                      [](char c) { return llvm::isAlnum(c) || StringRef("_$.").contains(c); });
}

} // namespace

const EnumCase *findCase(const EnumDescription &cases, StringRef spelling) {
  auto found =
      llvm::find_if(cases.cases, [&](const EnumCase &each) { return each.spelling == spelling; });
  return found == cases.cases.end() ? nullptr : &*found;
}

std::vector<std::string> keywordsOf(const EnumDescription &cases) {
  std::vector<std::string> keywords;
  keywords.reserve(cases.cases.size());
  for (const EnumCase &each : cases.cases)
    keywords.push_back(each.spelling);
  return keywords;
}

uint64_t parseEnum(syntax::Parser &p, const EnumDescription &cases, bool allowsList) {
  StringRef separator = StringRef(cases.separator).trim();
  uint64_t value = 0;
  do {
    bool isQuoted = p.at(syntax::TokenKind::String);
    if (!isQuoted && !p.at(syntax::TokenKind::Word))
      p.expected(listed(keywordsOf(cases), "or"));
    syntax::Token token = p.take();
    std::string text = isQuoted ? syntax::unescape(token.text) : token.text.str();
    SmallVector<StringRef> words{text};
    if (!separator.empty())
      words = SmallVector<StringRef>(llvm::split(text, separator));
    for (StringRef word : words) {
      if (const EnumCase *found = findCase(cases, separator.empty() ? word : word.trim()))
        value |= found->value;
      else
        rejectCase(p, cases, token, word);
    }
  } while (allowsList && !separator.empty() && p.accept(separator));
  return value;
}

std::string spellEnum(const EnumDescription &cases, uint64_t value) {
  uint64_t mask = llvm::maskTrailingOnes<uint64_t>(std::min(cases.bitWidth, 64U));
  SmallVector<StringRef> chosen;
  uint64_t covered = 0;
  for (const EnumCase &each : cases.cases) {
    if ((each.value & mask) == value) {
      chosen = {each.spelling};
      covered = value;
      break;
    }
    if (!cases.separator.empty() && (each.value & ~value) == 0 && (each.value & ~covered) != 0) {
      chosen.push_back(each.spelling);
      covered |= each.value;
    }
  }
  if (covered != value || (chosen.empty() && cases.separator.empty()))
    return {};
  std::string text = llvm::join(chosen, cases.separator);
  return isKeyword(text) ? text : say("\"", text, "\"");
}

} // namespace alsp::schema
