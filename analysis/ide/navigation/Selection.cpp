#include "ide/navigation/Selection.h"

#include "ide/query/Tokens.h"

namespace alsp::ide {

using document::LocatedOp;
using document::LocatedRegion;

namespace {

Range rangeOf(ArrayRef<Token> tokens) {
  return tokens.empty() ? Range()
                        : tokens.front().documentRange().through(tokens.back().documentRange());
}

/// The item of the list at `opener` that has the cursor.
Range itemAt(ArrayRef<Token> tokens, ArrayRef<size_t> partners, size_t opener, Offset offset) {
  size_t start = opener + 1;
  size_t end = start;
  for (; end < partners[opener]; ++end) {
    if (isOpener(tokens[end]) && partners[end] != kUnpaired)
      end = partners[end];
    else if (tokens[end].is(",") && tokens[end].offset >= offset)
      break;
    else if (tokens[end].is(","))
      start = end + 1;
  }
  return rangeOf(tokens.slice(start, end - start));
}

void addWithin(const text::Text &text, const LocatedOp &statement, Offset offset,
               std::vector<Range> &ranges) {
  Tokens all = ownTokens(text, statement);
  ArrayRef<Token> tokens = all;
  std::vector<size_t> partners = pairBrackets(tokens);
  for (auto [i, token] : llvm::enumerate(tokens)) {
    if (!token.is(TokenKind::Punctuation))
      ranges.push_back(token.documentRange());
    if (!isOpener(token) || partners[i] == kUnpaired)
      continue;
    ArrayRef<Token> list = tokens.slice(i, partners[i] - i + 1);
    if (rangeOf(list).touches(Range::at(offset)))
      ranges.insert(ranges.end(), {itemAt(tokens, partners, i, offset),
                                   rangeOf(list.drop_front().drop_back()), rangeOf(list)});
    // `memref<...>`, `min(...)` and `%A[...]`.
    if (i > 0 && tokens[i - 1].end() == token.offset && !tokens[i - 1].is(TokenKind::Punctuation))
      ranges.push_back(tokens[i - 1].documentRange().through(list.back().documentRange()));
  }
  for (const ir::Part &part : statement.op->parts)
    ranges.push_back(statement.inDocument(part.range));
  for (const ir::Operand &operand : statement.op->operands)
    ranges.push_back(statement.inDocument(operand.range));
}

} // namespace

std::vector<Range> selectionsAt(const document::Snapshot &snapshot, Offset offset) {
  std::vector<Range> candidates;
  std::vector<LocatedOp> path = pathTo(snapshot, offset);
  for (const LocatedOp &statement : path) {
    candidates.push_back(statement.range());
    for (const LocatedRegion &body : statement.bodies()) {
      candidates.push_back(body.range());
      if (std::optional<LocatedOp> last = body.last())
        candidates.push_back({body.contentStart(), last->range().end});
    }
  }
  if (!path.empty())
    addWithin(snapshot.text(), path.back(), offset, candidates);
  llvm::erase_if(candidates,
                 [&](Range range) { return range.empty() || !range.touches(Range::at(offset)); });
  // Where two tokens meet at the cursor, the one after it is meant.
  std::ranges::sort(candidates, {}, [&](Range range) {
    return std::pair(range.size(), range.contains(offset) ? 0 : 1);
  });
  std::vector<Range> ranges;
  for (Range range : candidates)
    if (ranges.empty() || (range != ranges.back() && range.contains(ranges.back())))
      ranges.push_back(range);
  return ranges;
}

} // namespace alsp::ide
