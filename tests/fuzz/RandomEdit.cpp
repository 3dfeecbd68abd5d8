#include "fuzz/RandomEdit.h"

#include "llvm/ADT/StringExtras.h"

namespace alsp::test {
namespace {

std::vector<Range> tokensOf(StringRef text) {
  auto isInToken = [](char c) { return llvm::isAlnum(c) || StringRef("%@#!^_.").contains(c); };
  std::vector<Range> tokens;
  for (size_t at = 0; at < text.size();) {
    StringRef rest = text.substr(at);
    size_t size = rest.take_while(llvm::isDigit(rest[0]) ? llvm::isDigit : +isInToken).size();
    if (size > 0)
      tokens.push_back({static_cast<Offset>(at), static_cast<Offset>(at + size)});
    at += rest.starts_with("//") ? rest.split('\n').first.size() : std::max<size_t>(size, 1);
  }
  return tokens;
}

} // namespace

Range randomToken(llvm::function_ref<uint32_t()> random, const text::Text &text) {
  std::vector<Range> tokens = tokensOf(text.str());
  return tokens.empty() ? Range() : tokens[random() % tokens.size()];
}

text::Edit randomSlip(llvm::function_ref<uint32_t()> random, const text::Text &text) {
  constexpr std::array kNumbers{"0", "1", "-1", "3", "?", "4294967296", "9223372036854775807"};
  std::string whole = text.str();
  std::vector<Range> tokens = tokensOf(whole);
  if (tokens.empty())
    return {Range(), "x"};
  Range token = tokens[random() % tokens.size()];
  if (llvm::isDigit(whole[token.begin]))
    return {token, kNumbers[random() % kNumbers.size()]};
  if (random() % 3 == 0)
    return {Range::at(token.end), "x"};
  llvm::erase_if(tokens, [&](Range each) { return whole[each.begin] != whole[token.begin]; });
  return {token, text.slice(tokens[random() % tokens.size()])};
}

text::Edit randomWordEdit(llvm::function_ref<uint32_t()> random, const text::Text &text) {
  Range range = text.lineRange(text.lineOf(random() % (text.size() + 1)));
  std::string line = text.slice(range);
  SmallVector<StringRef> words;
  StringRef(line).split(words, ' ');
  size_t at = random() % words.size();
  StringRef other = words[random() % words.size()];
  if (uint32_t choice = random() % 3; choice == 0)
    words.insert(words.begin() + at, other);
  else
    words[at] = choice == 1 ? other : "";
  return {range, llvm::join(words, " ")};
}

text::Edit randomEdit(llvm::function_ref<uint32_t()> random, const text::Text &text) {
  static const std::vector<std::string> kSnippets{"{",
                                                  "}",
                                                  "\n}\n",
                                                  "(",
                                                  ")",
                                                  "<",
                                                  ",",
                                                  "%",
                                                  "%i",
                                                  "%n",
                                                  " ",
                                                  "\n",
                                                  "\r",
                                                  "\"",
                                                  "//",
                                                  "i32",
                                                  "index",
                                                  "0",
                                                  "x",
                                                  "\n// -----\n",
                                                  "\n// -----// IR Dump After X //----- //\n",
                                                  "\n^end:\n",
                                                  "cf.br ^end\n",
                                                  "return\n",
                                                  "affine.yield\n",
                                                  "%n = arith.constant 0 : index\n",
                                                  "%n = acme.value\n",
                                                  "affine.for %i = 0 to %n {\n",
                                                  "acme.region (%n) {\n",
                                                  "\n#shift = affine_map<(d0) -> (d0)>\n",
                                                  "\n!buffer = i1\n",
                                                  "func.func private @callee()\n",
                                                  "module {\n"};
  auto anyLine = [&] {
    uint32_t line = random() % text.lineCount();
    return Range{text.lineRange(line).begin, text.lineRange(line + 1).begin};
  };
  Offset at = random() % (text.size() + 1);
  switch (random() % 6) {
  case 0:
    return {{at, std::min<Offset>(text.size(), at + 1 + (random() % 4))}, ""};
  case 1:
    return {anyLine(), ""};
  case 2:
    return {Range::at(anyLine().begin), text.slice(anyLine())};
  case 3:
    return {Range::at(anyLine().begin), kSnippets[random() % kSnippets.size()]};
  case 4:
    return {anyLine(), text.slice(anyLine())};
  default:
    return {Range::at(at), kSnippets[random() % kSnippets.size()]};
  }
}

} // namespace alsp::test
