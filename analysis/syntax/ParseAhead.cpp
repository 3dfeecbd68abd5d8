// Parses the rest of a large region on all cores.
//
// Indentation only suggests where statements start. Each stretch of text between two such places is
// parsed on its own into pieces, and the parser then takes a piece as it would one from before an
// edit: only if it gets to where the piece starts, in the surroundings that the piece assumed. So a
// wrong guess costs time, and changes no result.

#include "syntax/StatementParser.h"

#include "text/HugePages.h"
#include "text/Parallel.h"

#include "llvm/ADT/StringExtras.h"

namespace alsp::syntax {

using namespace ir;

namespace {

constexpr Offset kPiecesInStretch = 16;
/// A statement that is this many stretches long is better parsed ahead from within.
constexpr size_t kLongestStretch = 4;
/// Each level of regions may scan the same lines again, but all together only this often.
constexpr size_t kMostScans = 8;
/// The memory that parsing leaves behind is seldom less than this many times the text.
constexpr size_t kLeastBytesPerTextByte = 4;

enum class LineRole : uint8_t { Continues, Starts, Ends };

LineRole roleAmongSections(StringRef line) {
  return line.starts_with("//") && isSectionBreak(line) ? LineRole::Starts : LineRole::Continues;
}

/// `indent` blanks stand before each statement. One that defines an alias ends the scan, since all
/// that follows may depend on it.
LineRole roleAmongStatements(StringRef line, size_t indent) {
  size_t blanks = 0;
  while (blanks < line.size() && blanks <= indent && (line[blanks] == ' ' || line[blanks] == '\t'))
    ++blanks;
  if (blanks > indent || blanks == line.size())
    return LineRole::Continues;
  char first = line[blanks];
  if (first == '/')
    return isSectionBreak(line.substr(blanks)) ? LineRole::Ends : LineRole::Continues;
  if (first == '^' || first == '\r')
    return LineRole::Continues;
  if (blanks < indent || first == '#' || first == '!')
    return LineRole::Ends;
  return first == '%' || first == '"' || llvm::isAlpha(first) ? LineRole::Starts
                                                              : LineRole::Continues;
}

/// Returns where the stretches start, from the line of `range.begin` on, and where the last ends.
std::vector<Offset> cutIntoStretches(const text::Text &text, Range range, Offset wanted,
                                     llvm::function_ref<LineRole(StringRef)> roleOf) {
  std::vector<Offset> cuts{range.begin};
  Offset lastStart = range.begin;
  auto finishAt = [&](Offset end) {
    if (end > cuts.back())
      cuts.push_back(end);
    return cuts;
  };
  for (size_t chunk = text.chunkAt(range.begin); chunk < text.chunkCount(); ++chunk) {
    StringRef bytes = text.chunk(chunk);
    Offset chunkStart = text.chunkStart(chunk);
    for (StringRef rest = bytes.substr(std::max(range.begin, chunkStart) - chunkStart), line;
         !rest.empty();) {
      Offset start = chunkStart + (rest.data() - bytes.data());
      std::tie(line, rest) = rest.split('\n');
      LineRole role = roleOf(line);
      if (start + line.size() - lastStart > kLongestStretch * wanted || start >= range.end)
        return finishAt(lastStart);
      if (role == LineRole::Continues || start == range.begin)
        continue;
      lastStart = start + line.find_first_not_of(" \t");
      if (role == LineRole::Ends)
        return finishAt(lastStart);
      if (lastStart - cuts.back() >= wanted)
        cuts.push_back(lastStart);
    }
  }
  return finishAt(text.size());
}

} // namespace

void StatementParser::parseAhead(const Run &run, bool isFile, Offset &nextTry) {
  Offset stretch = kPiecesInStretch * parseState.pieceSize;
  Range unparsed = reuse.newText(text);
  if (offset() < nextTry || (!ahead.empty() && offset() <= ahead.front().start) ||
      horizon != kNoHorizon || scannedAhead > kMostScans * text.size() ||
      !unparsed.contains(offset()) || unparsed.end - offset() < 2 * stretch ||
      !token().startsLine || at(TokenKind::Hash) || at(TokenKind::Bang))
    return;
  uint32_t indent = token().indent;
  size_t blanks = offset() - text.lineRange(text.lineOf(offset())).begin;
  std::vector<Offset> cuts =
      cutIntoStretches(text, {offset(), unparsed.end}, stretch, [&](StringRef line) {
        scannedAhead += line.size() + 1;
        return isFile ? roleAmongSections(line) : roleAmongStatements(line, blanks);
      });
  // A scan that found nothing is not repeated at once, as it was long.
  nextTry = cuts.size() > 1 ? cuts.back() : offset() + stretch;
  if (cuts.size() <= 2)
    return;

  if (!signatures)
    signatures = std::make_shared<KnownSignatures>();
  std::vector<Tree> stretches(cuts.size() - 1);
  forEachInParallel(stretches.size(), [&](size_t index) {
    StatementParser helper(text, irContext, options, Reuse({}, std::nullopt), repairs);
    helper.parseState.pieceSize = parseState.pieceSize;
    helper.parseState.firstPieceSize = parseState.firstPieceSize;
    helper.aliases = aliases.branch();
    helper.signatures = signatures;
    helper.isInDump = isInDump;
    helper.depth = depth;
    helper.horizon = cuts[index + 1];
    helper.lexer.seek(cuts[index], /*startsLine=*/true, isFile && index > 0 ? 0 : indent);
    helper.current = helper.lexer.next();
    helper.previousEnd = cuts[index];
    Run own(helper.parseState, run.surroundings(), !isFile && isInDump);
    isFile ? helper.parseSections(own) : helper.parseStatements(own, Ending::AtBrace, 0);
    stretches[index] = {own.takeSlots(), helper.statementCount, helper.parseState.pieceCount};
    // What reaches past the horizon may have been cut short.
    std::erase_if(stretches[index].slots,
                  [&](const Slot &slot) { return slot.piece->range.end > helper.horizon; });
    if (!stretches[index].slots.empty())
      expectHeapToGrow(stretches[index].slots.back().piece->statements.back(),
                       kLeastBytesPerTextByte * (cuts.back() - helper.horizon) / threadCount());
  });
  ahead.clear();
  for (Tree &each : llvm::reverse(stretches)) {
    std::ranges::move(llvm::reverse(each.slots), std::back_inserter(ahead));
    statementCount += each.parsedStatements;
    parseState.pieceCount += each.parsedPieces;
  }
}

const Slot *StatementParser::findAhead(bool isFile) {
  while (!ahead.empty() && ahead.back().start < offset())
    ahead.pop_back();
  if (ahead.empty() || ahead.back().start != offset())
    return nullptr;
  const Piece &piece = *ahead.back().piece;
  bool holdsSections = piece.statements.front()->form == Form::Section;
  return piece.isReusable && holdsSections == isFile ? &ahead.back() : nullptr;
}

} // namespace alsp::syntax
