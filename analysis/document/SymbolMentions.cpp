#include "document/SymbolMentions.h"

#include "syntax/Lexer.h"

#include "llvm/ADT/StringExtras.h"

namespace alsp::document {

namespace {

/// The length of the string literal that starts `line`, or of the line if it has no end.
size_t lengthOfString(StringRef line) {
  for (size_t i = 1; i < line.size(); i += line[i] == '\\' ? 2 : 1)
    if (line[i] == '"')
      return i + 1;
  return line.size();
}

} // namespace

ArrayRef<Offset> SymbolMentions::of(ir::Name symbol) {
  std::call_once(isRead, [&] {
    for (size_t i = 0; i < text.chunkCount(); ++i)
      readChunk(text.chunk(i), text.chunkStart(i));
  });
  auto found = offsets.find(symbol.text().drop_front());
  return found == offsets.end() ? ArrayRef<Offset>() : found->second;
}

void SymbolMentions::readChunk(StringRef chunk, Offset start) {
  for (size_t at = chunk.find('@'); at != StringRef::npos;) {
    size_t end = chunk.find_first_of("\r\n", at);
    StringRef rest = chunk.slice(chunk.find_last_of("\r\n", at) + 1, end);
    while (!rest.empty() && !rest.starts_with("//")) {
      Offset offset = start + (rest.data() - chunk.data());
      bool isSymbol = rest.consume_front("@");
      StringRef token = rest.starts_with("\"") ? rest.take_front(lengthOfString(rest))
                        : isSymbol             ? rest.take_while([](char c) {
                            return llvm::isAlnum(c) || c == '_' || c == '$' || c == '.';
                          })
                                               : rest.take_front();
      rest = rest.drop_front(token.size());
      if (isSymbol && !token.empty())
        offsets[token.size() > 1 && token[0] == '"' ? syntax::unescape(token) : token.str()]
            .push_back(offset);
    }
    at = chunk.find('@', end);
  }
}

} // namespace alsp::document
