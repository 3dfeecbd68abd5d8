#include "ide/navigation/Links.h"

#include "ide/query/Tokens.h"
#include "syntax/ToolOutput.h"

namespace alsp::ide {

using document::LocatedOp;
using document::LocatedRegion;

namespace {

/// `-`, `<stdin>` and the like are no files.
bool namesFile(StringRef path) { return !path.empty() && path != "-" && path[0] != '<'; }

/// `tokens` start with a string within a location.
std::optional<FileLink> readLink(ArrayRef<Token> tokens) {
  FileLink link{tokens[0].documentRange(), syntax::unescape(tokens[0].text)};
  for (uint32_t *number : {&link.line, &link.column}) {
    if (tokens.size() < 3 || !tokens[1].is(":") || tokens[2].text.getAsInteger(10, *number))
      break;
    *number = std::max(*number, 1U);
    tokens = tokens.drop_front(2);
    link.range.end = tokens[0].end();
  }
  return namesFile(link.path) && tokens[0].is(TokenKind::Integer) ? std::optional(link)
                                                                  : std::nullopt;
}

void addMessageLinks(const text::Text &text, Range messages, Range window,
                     std::vector<FileLink> &links) {
  Range wanted{std::max(messages.begin, window.begin), std::min(messages.end, window.end)};
  if (messages.empty() || wanted.begin > wanted.end)
    return;
  for (uint32_t number = text.lineOf(wanted.begin), last = text.lineOf(wanted.end); number <= last;
       ++number) {
    Range range = text.lineRange(number);
    range.begin = std::max(range.begin, messages.begin);
    StringRef line = viewOf(text, range);
    std::optional<syntax::MessagePlace> place = syntax::placeOfMessage(line);
    if (range.begin >= messages.end || !place || !namesFile(place->path))
      continue;
    Offset start = range.begin + (place->text.begin() - line.begin());
    links.push_back({{start, static_cast<Offset>(start + place->text.size())},
                     place->path.str(),
                     std::max(place->line, 1U),
                     std::max(place->column, 1U)});
  }
}

void addLinks(const text::Text &text, const LocatedOp &statement, Range window,
              ArrayRef<Offset> keywords, std::vector<FileLink> &links) {
  auto hasKeyword = [&](Range range) {
    const Offset *next = llvm::lower_bound(keywords, range.begin);
    return next != keywords.end() && *next < range.end;
  };
  if (!hasKeyword(statement.range()))
    return;
  if (llvm::any_of(statement.ownSpans(), hasKeyword)) {
    Tokens tokens = ownTokens(text, statement);
    size_t depth = 0;
    for (auto [i, token] : llvm::enumerate(tokens)) {
      if (token.is("(") && (depth > 0 || (i > 0 && tokens[i - 1].is("loc"))))
        ++depth;
      else if (token.is(")") && depth > 0)
        --depth;
      else if (token.is(TokenKind::String) && depth > 0)
        if (std::optional<FileLink> link = readLink(ArrayRef(tokens).drop_front(i)))
          links.push_back(std::move(*link));
    }
  }
  for (const LocatedRegion &body : statement.bodies())
    body.forEach(window,
                 [&](const LocatedOp &each) { addLinks(text, each, window, keywords, links); });
}

} // namespace

std::vector<FileLink> fileLinks(const document::Snapshot &snapshot, Range window) {
  std::vector<FileLink> links;
  std::vector<Offset> keywords = findAll(snapshot.text(), window, "loc");
  fileOf(snapshot).forEach(window, [&](const LocatedOp &section) {
    addMessageLinks(snapshot.text(), section.toolOutput(), window, links);
    addLinks(snapshot.text(), section, window, keywords, links);
  });
  std::ranges::sort(links, {}, [](const FileLink &link) { return link.range.begin; });
  return links;
}

std::optional<FileLink> fileLinkAt(const document::Snapshot &snapshot, Offset offset) {
  std::vector<LocatedOp> path = pathTo(snapshot, offset);
  if (path.empty())
    return std::nullopt;
  for (Range span :
       path.size() == 1 ? SmallVector<Range, 2>{Range::at(offset)} : path.back().ownSpans())
    if (span.touches(Range::at(offset)))
      for (FileLink &link : fileLinks(snapshot, span))
        if (link.range.touches(Range::at(offset)))
          return std::move(link);
  return std::nullopt;
}

} // namespace alsp::ide
