#include "fuzz/RandomEdit.h"

namespace alsp::test {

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
