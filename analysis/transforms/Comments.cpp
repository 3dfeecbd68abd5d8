#include "transforms/Comments.h"

#include "syntax/Lexer.h"

namespace alsp::transforms {

std::vector<std::pair<Offset, std::string>> commentsIn(const text::Text &text, Range range,
                                                       std::vector<Range> carried) {
  std::vector<std::pair<Offset, std::string>> comments;
  std::ranges::sort(carried, {}, &Range::begin);
  auto cut = carried.begin();
  Offset reach = 0;
  syntax::Lexer lexer(text, reach);
  lexer.seek(range.begin, /*startsLine=*/false, 0);
  for (Offset from = lexer.next().end(); from < range.end;) {
    syntax::Token next = lexer.next();
    std::string gap = next.startsLine ? text.slice({from, next.offset}) : "";
    for (size_t at = gap.find("//"); at != std::string::npos; at = gap.find("//", at)) {
      StringRef comment = StringRef(gap).slice(at, gap.find_first_of("\r\n", at));
      cut = std::find_if(cut, carried.end(), [&](Range each) { return each.end > from + at; });
      if (cut == carried.end() || !cut->contains(from + at))
        comments.emplace_back(from + at, comment.str());
      at += comment.size();
    }
    from = next.end();
  }
  return comments;
}

} // namespace alsp::transforms
