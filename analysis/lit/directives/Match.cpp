#include "lit/directives/Match.h"

#include "llvm/FileCheck/FileCheck.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/SourceMgr.h"

namespace alsp::lit {
namespace {

/// A text as FileCheck reads it, with runs of blanks collapsed, and the way back to the original.
class CanonicalText {
public:
  CanonicalText(llvm::FileCheck &checker, llvm::SourceMgr &sources, StringRef original,
                StringRef name) {
    bytes = checker.CanonicalizeFile(*llvm::MemoryBuffer::getMemBufferCopy(original), storage);
    sources.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBuffer(bytes, name), llvm::SMLoc());
    // Only blanks and carriage returns are dropped, and a tab may have become a space.
    Offset dropped = 0;
    for (Offset at = 0; at < bytes.size(); ++at) {
      Offset before = dropped;
      while (original[at + dropped] != bytes[at] &&
             !(bytes[at] == ' ' && original[at + dropped] == '\t'))
        ++dropped;
      if (dropped > before)
        shifts.emplace_back(at, dropped);
      if (bytes[at] == '\n')
        lineStarts.push_back(at + 1);
    }
  }

  StringRef text() const { return bytes; }

  std::optional<Offset> originalOf(llvm::SMLoc place) const {
    if (place.getPointer() < bytes.begin() || place.getPointer() > bytes.end())
      return std::nullopt;
    return originalOf(place.getPointer() - bytes.begin());
  }

  Range originalOf(const llvm::FileCheckDiag &diag) const {
    Offset begin = lineStarts[diag.InputStartLine - 1] + diag.InputStartCol - 1;
    Offset end = lineStarts[diag.InputEndLine - 1] + diag.InputEndCol - 1;
    return {originalOf(begin), end > begin ? originalOf(end - 1) + 1 : originalOf(begin)};
  }

private:
  Offset originalOf(Offset offset) const {
    auto next = llvm::partition_point(shifts, [&](auto shift) { return shift.first <= offset; });
    return offset + std::prev(next)->second;
  }

  SmallVector<char, 0> storage;
  StringRef bytes;
  std::vector<Offset> lineStarts{0};
  /// From each of these offsets on, so many bytes have been dropped.
  std::vector<std::pair<Offset, Offset>> shifts{{0, 0}};
};

llvm::FileCheckRequest requestOf(const FileCheckOptions &options) {
  llvm::FileCheckRequest request;
  if (options.namesPrefixes)
    llvm::append_range(request.CheckPrefixes, options.prefixes);
  llvm::append_range(request.CommentPrefixes, options.commentPrefixes);
  llvm::append_range(request.ImplicitCheckNot, options.implicitNots);
  llvm::append_range(request.GlobalDefines, options.defines);
  request.NoCanonicalizeWhiteSpace = options.strictWhitespace;
  request.MatchFullLines = options.matchFullLines;
  request.IgnoreCase = options.ignoreCase;
  request.EnableVarScope = options.enableVarScope;
  request.AllowUnusedPrefixes = options.allowUnusedPrefixes;
  request.AllowDeprecatedDagOverlap = options.allowDagOverlap;
  // Without this, the matches that succeed are not recorded.
  request.Verbose = true;
  return request;
}

/// A note, and a guess at what was meant, belong to the entry before them.
void addDiag(const llvm::FileCheckDiag &diag, std::optional<uint32_t> line, Range range,
             MatchResult &result) {
  using Diag = llvm::FileCheckDiag;
  StringRef note = diag.Note;
  auto fail = [&](Mismatch::Kind kind) {
    if (note.empty())
      result.mismatches.push_back({kind, line, range});
  };
  switch (diag.MatchTy) {
  case Diag::MatchFoundAndExpected:
    if (line && note.empty())
      result.matches.push_back({*line, range});
    else if (line && note.consume_front("captured var \""))
      result.matches.back().captures.push_back({note.drop_back().str(), range});
    break;
  case Diag::MatchFoundButExcluded:
    return fail(Mismatch::Kind::Excluded);
  case Diag::MatchFoundButWrongLine:
    return fail(Mismatch::Kind::WrongLine);
  case Diag::MatchNoneButExpected:
    return fail(Mismatch::Kind::NotFound);
  case Diag::MatchNoneForInvalidPattern:
    fail(Mismatch::Kind::Invalid);
    if (result.mismatches.back().reason.empty())
      result.mismatches.back().reason = note;
    break;
  case Diag::MatchFoundErrorNote:
    result.mismatches.push_back({Mismatch::Kind::Invalid, line, range, {}, note.str()});
    break;
  case Diag::MatchFuzzy:
    result.mismatches.back().nearest = range.begin;
    break;
  default:
    break;
  }
}

} // namespace

ArrayRef<Match> MatchResult::matchesOf(uint32_t line) const {
  auto found = std::ranges::equal_range(matches, line, {}, &Match::line);
  return ArrayRef(matches).slice(found.begin() - matches.begin(), found.size());
}

MatchResult matchDirectives(const text::Text &checks, StringRef output,
                            const FileCheckOptions &options) {
  llvm::FileCheck checker(requestOf(options));
  llvm::SourceMgr sources;
  CanonicalText directives(checker, sources, checks.str(), kCheckFileName);
  if (!checker.ValidateCheckPrefixes() || checker.readCheckFile(sources, directives.text()))
    return {};
  CanonicalText input(checker, sources, output, "<output>");
  std::vector<llvm::FileCheckDiag> diags;
  // The result says all that FileCheck would print from here on.
  sources.setDiagHandler([](const llvm::SMDiagnostic &, void *) {});
  MatchResult result{.passed = checker.checkInput(sources, input.text(), &diags)};
  for (const llvm::FileCheckDiag &diag : diags) {
    std::optional<Offset> place = directives.originalOf(diag.CheckLoc);
    // The end of the file counts as a directive, which has no pattern.
    if (diag.CheckTy != llvm::Check::CheckEOF)
      addDiag(diag, place ? std::optional(checks.lineOf(*place)) : std::nullopt,
              input.originalOf(diag), result);
  }

  // A label is matched twice: once to find its block, and once as the end of it.
  std::ranges::stable_sort(result.matches, {}, &Match::line);
  auto isRepeat = [](const Match &a, const Match &b) {
    return a.line == b.line && a.range == b.range;
  };
  result.matches.erase(llvm::unique(result.matches, isRepeat), result.matches.end());
  std::ranges::stable_sort(result.mismatches, {}, &Mismatch::line);
  return result;
}

} // namespace alsp::lit
