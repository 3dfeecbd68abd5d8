#include "ide/update/PatternDiff.h"

#include "ir/Wording.h"

namespace alsp::ide {
namespace {

/// What each token costs that has to be added between two terms. A kept word is worth 3.
constexpr double kInsertionCost = 0.4;
/// The table has a cell for each term and token. A larger pattern is written afresh.
constexpr size_t kMostCells = 2'000'000;
constexpr size_t kMostTokensOfRegex = 100;

} // namespace

PatternDiff::PatternDiff(const lit::Directive &directive, std::vector<Term> ownTerms,
                         const Listing &output, Range segment)
    : directive(directive), output(output), terms(std::move(ownTerms)) {
  for (StringRef rest = output.view(segment).ltrim(); !rest.empty();) {
    Offset begin = segment.end - rest.size();
    tokens.push_back({begin, static_cast<Offset>(begin + tokenLength(rest))});
    rest = rest.drop_front(tokens.back().size()).ltrim();
  }
  if (terms.size() * tokens.size() <= kMostCells)
    align();
}

Range PatternDiff::rangeOf(const Piece &piece) const {
  if (piece.begin == piece.end)
    return Range::at(piece.begin == 0 ? tokens[0].begin : tokens[piece.begin - 1].end);
  return tokens[piece.begin].through(tokens[piece.end - 1]);
}

/// Returns nothing if the term cannot stand for these tokens.
std::optional<double> PatternDiff::worth(size_t index, size_t begin, size_t end,
                                         const llvm::Regex &regex) const {
  const Term &term = terms[index];
  Range range = rangeOf({&term, begin, end});
  StringRef text = output.view(range);
  bool isLast = index + 1 == terms.size();
  if (term.literal) {
    if (text == *term.literal)
      return !term.uses.empty() ? 4 : !text.empty() && isWordCharacter(text.back()) ? 3 : 1;
    // A pattern may start or end in the middle of a word.
    bool isPart = end == begin + 1 && term.uses.empty() && !term.isValue() &&
                  ((index == 0 && text.ends_with(*term.literal)) ||
                   (isLast && text.starts_with(*term.literal)));
    return isPart && term.literal->size() > 2 ? std::optional(2.0) : std::nullopt;
  }
  // Two blanks with nothing between them would match no line.
  bool standsAlone = !term.gap.empty() && (isLast || !terms[index + 1].gap.empty());
  if (term.isUnbound || (begin == end && standsAlone) ||
      (term.regex != "(.*)" && !regex.match(text)))
    return std::nullopt;
  if (!term.isValue())
    return 1 + (0.001 * (end - begin));
  if (end != begin + 1)
    return term.defines.empty() ? 0.5 : -4;
  bool isDefinition = llvm::any_of(output.namesIn(range), std::mem_fn(&ListedName::isDefinition));
  return term.defines.empty() || isDefinition ? 2 : 0.3;
}

void PatternDiff::align() {
  struct Cell {
    double score = 0;
    /// The best way on keeps the term for so many tokens, or else loses it or adds a token.
    int32_t step = 0;
  };
  constexpr int32_t kLose = -1;
  constexpr int32_t kAdd = -2;
  if (tokens.empty())
    return;
  size_t width = tokens.size() + 1;
  std::vector<Cell> table((terms.size() + 1) * width);
  auto at = [&](size_t i, size_t j) -> Cell & { return table[(i * width) + j]; };
  // The tokens before the first kept term cost nothing, so the best start is noted apart.
  struct {
    double score = 0;
    size_t term = 0, token = 0;
  } start{0, terms.size(), 0};
  for (size_t i = terms.size(); i-- > 0;) {
    const Term &term = terms[i];
    llvm::Regex regex(term.literal ? "" : ir::say("^(", term.regex, ")$"));
    double cost = term.maySkip ? 0 : kInsertionCost;
    size_t longest = term.literal ? term.literal->size() : kMostTokensOfRegex;
    for (size_t j = width; j-- > 0;) {
      Cell best{at(i + 1, j).score, kLose};
      if (j < tokens.size() && at(i, j + 1).score - cost > best.score)
        best = {at(i, j + 1).score - cost, kAdd};
      for (size_t end = j; end < width && end - j <= longest; ++end)
        if (std::optional<double> gain = worth(i, j, end, regex);
            gain && *gain + at(i + 1, end).score >= best.score)
          best = {*gain + at(i + 1, end).score, static_cast<int32_t>(end - j)};
      at(i, j) = best;
      if (best.step >= 0 && best.score >= start.score)
        start = {best.score, i, j};
    }
  }
  for (size_t i = start.term, j = start.token; i < terms.size();) {
    int32_t step = at(i, j).step;
    if (step >= 0)
      kept.push_back({&terms[i], j, j + step});
    j += step == kAdd ? 1 : std::max(step, 0);
    i += step == kAdd ? 0 : 1;
  }
}

std::optional<Offset> PatternDiff::startOfTerms(size_t term) const {
  auto first =
      llvm::find_if(kept, [&](const Piece &piece) { return piece.term >= terms.data() + term; });
  return first == kept.end() ? std::nullopt : std::optional(rangeOf(*first).begin);
}

std::optional<Range> PatternDiff::placeOfUse(StringRef variable) const {
  auto use = llvm::find_if(kept, [&](const Piece &piece) { return piece.term->uses == variable; });
  return use == kept.end() ? std::nullopt : std::optional(rangeOf(*use));
}

bool PatternDiff::losesValue() const {
  auto namesValue = [](const Term &term) {
    return !term.uses.empty() || (term.literal && term.isValue());
  };
  return llvm::count_if(terms, namesValue) >
         llvm::count_if(kept, [&](const Piece &piece) { return namesValue(*piece.term); });
}

std::vector<PatternDiff::Piece> PatternDiff::piecesFor(Reach reach) const {
  size_t available = tokens.size();
  if (kept.empty())
    return available == 0 ? std::vector<Piece>() : std::vector<Piece>{{nullptr, 0, available}};
  auto extent = [&](size_t lost) {
    return lost == 0 || reach == Reach::Nothing ? 0 : reach == Reach::WholeLine ? SIZE_MAX : lost;
  };
  // A wildcard must not swallow what replaces its lost neighbour, or that would go unchecked.
  auto spare = [&](const Piece &piece, size_t lost) -> size_t {
    bool isWide = piece.term && !piece.term->literal && piece.end > piece.begin + 1;
    return isWide && reach != Reach::Nothing ? std::min(lost, piece.end - piece.begin - 1) : 0;
  };

  std::vector<Piece> pieces;
  const Term *expected = terms.data();
  for (Piece piece : kept) {
    size_t lost = piece.term - expected;
    size_t from =
        pieces.empty() ? piece.begin - std::min(piece.begin, extent(lost)) : pieces.back().end;
    if (from == piece.begin)
      piece.begin += spare(piece, lost);
    if (from == piece.begin && !pieces.empty())
      from = pieces.back().end -= spare(pieces.back(), lost);
    if (from < piece.begin)
      pieces.push_back({nullptr, from, piece.begin});
    pieces.push_back(piece);
    expected = piece.term + 1;
  }
  size_t lost = terms.data() + terms.size() - expected;
  size_t from = pieces.back().end;
  // Where only an operand is lost, what follows it was never checked.
  bool losesOperand = lost == 1 && terms.back().isValue() && reach != Reach::Nothing;
  size_t end = from + std::min(available - from, losesOperand ? 1 : extent(lost));
  if (from == end)
    from = pieces.back().end -= spare(pieces.back(), lost);
  if (from < end)
    pieces.push_back({nullptr, from, end});
  return pieces;
}

SmallVector<Range> PatternDiff::newPieces(Reach reach) const {
  SmallVector<Range> ranges;
  for (const Piece &piece : piecesFor(reach))
    if (!piece.term)
      ranges.push_back(rangeOf(piece));
  return ranges;
}

std::string PatternDiff::write(PatternWriter &writer, Reach reach) const {
  using Uncaptured = PatternWriter::Uncaptured;
  std::string pattern;
  std::vector<Piece> pieces = piecesFor(reach);
  for (auto [i, piece] : llvm::enumerate(pieces)) {
    Range range = rangeOf(piece);
    if (i > 0) {
      const Term *before = pieces[i - 1].term;
      bool hasGap = rangeOf(pieces[i - 1]).end < range.begin;
      bool keepsGap = before && piece.term == before + 1 &&
                      (hasGap != piece.term->gap.empty() || pieces[i - 1].begin == piece.begin ||
                       (piece.term->gap.empty() && (!before->literal || !piece.term->literal)));
      pattern += keepsGap ? piece.term->gap : hasGap ? " " : "";
    }
    if (piece.term && !piece.term->defines.empty())
      writer.bind(piece.term->defines,
                  {range.begin + (piece.term->written.starts_with("[[") ? 0 : 1), range.end});
    std::string text =
        piece.term            ? piece.term->written.str()
        : directive.isLiteral ? output.view(range).str()
        : directive.kind == lit::Directive::Kind::Label
            ? writer.writeWithoutVariables(range)
            : writer.write(range, losesValue() ? Uncaptured::Literal : Uncaptured::Wildcard);
    if (directive.isLiteral || (i > 0 && piece.term && pieces[i - 1].term == piece.term - 1))
      pattern += text;
    else
      appendToPattern(pattern, text);
  }
  return pattern;
}

} // namespace alsp::ide
