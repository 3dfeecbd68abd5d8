#include "syntax/BraceMatching.h"

#include "llvm/ADT/DenseMap.h"

namespace alsp::syntax {

std::vector<Offset> unpairedBraces(Token first, Lexer lexer, Offset end) {
  std::vector<Offset> unpaired;
  std::vector<Token> open;
  llvm::SmallDenseMap<uint32_t, size_t> openAtIndent;
  auto pop = [&] {
    --openAtIndent[open.back().indent];
    open.pop_back();
  };
  for (Token token = first; token.offset < end; token = lexer.next()) {
    if (token.is("{")) {
      open.push_back(token);
      ++openAtIndent[token.indent];
    } else if (token.is("}")) {
      // With no `{` in line with it, the header of the nearest may have several lines.
      if (token.startsLine && openAtIndent.lookup(token.indent) > 0)
        for (; open.back().indent != token.indent; pop())
          unpaired.push_back(open.back().offset);
      if (open.empty() || (token.startsLine && token.indent > open.back().indent))
        unpaired.push_back(token.offset);
      else
        pop();
    }
  }
  for (const Token &brace : open)
    unpaired.push_back(brace.offset);
  return unpaired;
}

} // namespace alsp::syntax
