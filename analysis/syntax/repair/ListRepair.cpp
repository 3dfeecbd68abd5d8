#include "syntax/repair/ListRepair.h"

#include "affine/Simplify.h"

#include "llvm/ADT/StringExtras.h"

#include <set>

namespace alsp::syntax {
namespace {

/// A reading that costs this much more than the best is not offered.
constexpr int kWidestCostGap = 14;
constexpr size_t kMostReadings = 5;
/// A `min` within a sum was probably meant as it reads, unless one token explains it.
constexpr int kDistributionCost = 11;

/// Whether the parentheses that open at `open` change nothing.
bool areNeedless(ArrayRef<Lexeme> list, size_t open) {
  using Kind = Lexeme::Kind;
  bool hasOperator = false;
  size_t close = open;
  for (int depth = 1; depth > 0;) {
    const Lexeme &each = list[++close];
    depth += each.is(Kind::Open) ? 1 : each.is(Kind::Close) ? -1 : 0;
    hasOperator |=
        depth == 1 && (each.is(Kind::Plus) || each.is(Kind::Minus) || each.is(Kind::Product));
  }
  return !hasOperator || !(list[open - 1].is(Kind::Product) || list[open - 1].is(Kind::Minus) ||
                           list[close + 1].is(Kind::Product));
}

/// The penalty for the way that a well-formed list is written.
int costOfStyle(ArrayRef<Lexeme> list) {
  using Kind = Lexeme::Kind;
  int cost = 0;
  for (size_t i = 1; i < list.size(); ++i) {
    const Lexeme &previous = list[i - 1];
    bool followsOperand = previous.is(Kind::Close) || previous.is(Kind::Value) ||
                          previous.is(Kind::Integer) || previous.is(Kind::Name);
    if (list[i].is(Kind::Minus) && list[i].looksUnary == followsOperand)
      cost += 8;
    if (list[i].is(Kind::Open) && !previous.is(Kind::Extremum) && !previous.is(Kind::Symbol) &&
        areNeedless(list, i))
      cost += 5;
  }
  return cost;
}

bool hasNeedlessEntry(ArrayRef<affine::Expr> group) {
  return llvm::count_if(group, [](affine::Expr each) { return each.constant().has_value(); }) > 1 ||
         llvm::any_of(group, [&](affine::Expr each) { return llvm::count(group, each) > 1; });
}

bool hasExtremumAfterOperator(ArrayRef<Lexeme> list) {
  using Kind = Lexeme::Kind;
  for (size_t i = 1; i + 1 < list.size(); ++i)
    if (list[i].is(Kind::Extremum) && list[i + 1].is(Kind::Open) &&
        (list[i - 1].is(Kind::Plus) || list[i - 1].is(Kind::Minus) ||
         list[i - 1].is(Kind::Product)))
      return true;
  return false;
}

/// MLIR rejects a group that names one result of a pack twice.
bool repeatsPackName(StringRef group) {
  SmallVector<StringRef> words;
  llvm::SplitString(group, words, " (),");
  return llvm::any_of(
      words, [&](StringRef word) { return word.contains('#') && llvm::count(words, word) > 1; });
}

class ListRepair {
public:
  ListRepair(const text::Text &text, ExtremaReader &reader, const Clause &clause,
             const ListShape &shape)
      : text(text), reader(reader), clause(clause), shape(shape), grammar(shape.grammar) {}

  std::vector<Reading> run() {
    std::optional<std::vector<Extremum>> items = reader.read(clause.lexemes);
    // No regrouping mends `%n - min(%a, %b)` as an upper bound, since it is a max.
    if (items && llvm::any_of(*items, [&](const Extremum &item) {
          return item.entries.empty() && !item.keyword.empty() && item.keyword != grammar.keyword &&
                 !item.lexemes[0].is(Lexeme::Kind::Extremum);
        }))
      return {};
    if (items && fits(*items)) {
      if (llvm::all_of(*items, [&](const Extremum &item) { return isWellFormed(item); }))
        return {readAs(clause, clause.lexemes.vec())};
      addDistributed(*items);
    }
    for (Lexemes &list : nearestLists(clause.lexemes, grammar))
      add(list);
    sort();
    const Candidate *best = llvm::find_if(
        ArrayRef(candidates), [](const Candidate &each) { return !each.reading.changes.empty(); });
    if (best != ArrayRef(candidates).end() && !grammar.keyword.empty() && grammar.count > 1U)
      addRegroupings(Lexemes(best->reading.lexemes));
    sort();
    return select();
  }

private:
  struct Candidate {
    Reading reading;
    /// The simplified expressions, with a null after those of each item.
    SmallVector<affine::Expr, 8> meaning;
  };

  /// The first groups of a regrouping, by where each ends.
  struct Cuts {
    SmallVector<size_t> ends;
    int cost = 0;
  };

  bool isWellFormed(const Extremum &item) const {
    return !item.entries.empty() &&
           (!item.lexemes[0].is(Lexeme::Kind::Extremum) || item.lexemes[0].text == grammar.keyword);
  }

  bool fits(ArrayRef<Extremum> items) const {
    return items.size() == grammar.count.value_or(items.size()) &&
           llvm::all_of(items, [&](const Extremum &item) {
             return (item.keyword.empty() || item.keyword == grammar.keyword) &&
                    (!shape.isSteps || item.exprs[0].constant().value_or(0) > 0);
           });
  }

  bool usesAny(affine::Expr expr, ArrayRef<StringRef> names) const {
    return llvm::any_of(reader.namesIn(expr),
                        [&](StringRef name) { return llvm::is_contained(names, name); });
  }

  /// The penalty for making these expressions the item at `index`.
  int costOfGroup(size_t index, ArrayRef<affine::Expr> group) const {
    // The groups of one loop tend to be small, and of one size.
    int extra = static_cast<int>(std::min<size_t>(group.size(), 8)) - 1;
    int cost = 2 * extra * extra + (hasNeedlessEntry(group) ? 8 : 0);
    if (index >= shape.tileStarts.size())
      return cost;
    for (affine::Expr expr : group)
      if (!usesAny(expr, shape.tileStarts[index]) &&
          llvm::any_of(shape.tileStarts,
                       [&](ArrayRef<StringRef> other) { return usesAny(expr, other); }))
        cost += 7;
    return cost;
  }

  /// A tile's edge usually comes before the size that clips it, and in the same place in each
  /// group.
  int costOfOrder(ArrayRef<Extremum> items) const {
    int edgeFirst = 0;
    int edgeLater = 0;
    for (auto [item, starts] : llvm::zip(items, shape.tileStarts)) {
      const affine::Expr *edge = item.exprs.begin();
      while (edge != item.exprs.end() && !usesAny(*edge, starts))
        ++edge;
      if (item.exprs.size() > 1 && edge != item.exprs.end())
        ++(edge == item.exprs.begin() ? edgeFirst : edgeLater);
    }
    return 5 * std::min(edgeFirst, edgeLater) + std::min(edgeLater, 1);
  }

  void add(Reading reading, ArrayRef<Extremum> items) {
    Candidate &candidate = candidates.emplace_back(Candidate{std::move(reading)});
    candidate.reading.cost += costOfOrder(items);
    for (auto [i, item] : llvm::enumerate(items)) {
      bool isLoneInGroup = item.entries.size() == 1 && item.entries[0].size() < item.lexemes.size();
      candidate.reading.cost += costOfGroup(i, item.exprs) + (isLoneInGroup ? 5 : 0);
      candidate.reading.isOdd |= hasNeedlessEntry(item.exprs);
      llvm::append_range(candidate.meaning, item.exprs);
      candidate.meaning.emplace_back();
    }
  }

  void add(const Lexemes &list) {
    std::optional<std::vector<Extremum>> items =
        seen.insert(spell(list)).second ? reader.read(list) : std::nullopt;
    if (!items || !fits(*items))
      return;
    Reading reading = readAs(clause, list);
    // Taking a `min(...)` apart that was written on purpose would give nonsense.
    if (hasInnerExtremum && reading.changes.size() > 2)
      return;
    reading.cost += costOfStyle(list);
    add(std::move(reading), *items);
  }

  /// Adds the reading in which each `min` is moved out of its sum.
  void addDistributed(ArrayRef<Extremum> items) {
    Reading reading{.lexemes = clause.lexemes.vec(), .cost = kDistributionCost};
    SmallVector<std::string> spellings;
    for (const Extremum &item : items) {
      spellings.push_back(isWellFormed(item) ? spell(item.lexemes) : reader.spellInline(item));
      if (isWellFormed(item))
        continue;
      // A keyword around one expression is only a stray or a wrong one.
      if (item.keyword.empty() || repeatsPackName(spellings.back()))
        return;
      reading.rewrites.push_back(rewriteKeepingComments(text, item.lexemes, spellings.back()));
    }
    reading.spelling = "(" + llvm::join(spellings, ", ") + ")";
    reading.cost += costOfStyle(clause.lexemes);
    hasInnerExtremum = true;
    add(std::move(reading), items);
  }

  /// The likeliest ways to cut the expressions into as many groups as the list needs.
  std::vector<Cuts> likelyCuts(ArrayRef<affine::Expr> exprs) const {
    constexpr size_t kKeptForEachEnd = 8;
    constexpr size_t kLargestGroup = 8;
    std::vector<std::vector<Cuts>> byEnd(exprs.size() + 1);
    byEnd[0].emplace_back();
    for (size_t group = 0; group < *grammar.count; ++group) {
      std::vector<std::vector<Cuts>> longer(byEnd.size());
      for (size_t end = 1; end <= exprs.size(); ++end) {
        for (size_t start = end - std::min(end, kLargestGroup); start < end; ++start) {
          if (byEnd[start].empty())
            continue;
          int cost = costOfGroup(group, exprs.slice(start, end - start));
          for (const Cuts &cuts : byEnd[start]) {
            longer[end].emplace_back(cuts).ends.push_back(end);
            longer[end].back().cost += cost;
          }
        }
        std::ranges::stable_sort(longer[end], {}, &Cuts::cost);
        longer[end].resize(std::min(longer[end].size(), kKeptForEachEnd));
      }
      byEnd = std::move(longer);
    }
    return byEnd.back();
  }

  /// Adds other groupings of a list's expressions. They may be too many changes away for the
  /// search.
  void addRegroupings(const Lexemes &list) {
    SmallVector<ArrayRef<Lexeme>> entries;
    SmallVector<affine::Expr> exprs;
    std::vector<Extremum> items = *reader.read(list);
    for (const Extremum &item : items) {
      llvm::append_range(entries, item.entries);
      llvm::append_range(exprs, item.exprs);
    }
    for (const Cuts &cuts : likelyCuts(exprs)) {
      Lexemes regrouped{kOpenLexeme};
      size_t start = 0;
      for (size_t end : cuts.ends) {
        bool isGroup = end - start > 1;
        if (isGroup)
          regrouped.insert(regrouped.end(),
                           {{Lexeme::Kind::Extremum, grammar.keyword}, kOpenLexeme});
        for (; start < end; ++start) {
          llvm::append_range(regrouped, entries[start]);
          if (isGroup && start + 1 == end)
            regrouped.push_back(kCloseLexeme);
          regrouped.push_back(start + 1 == entries.size() ? kCloseLexeme : kCommaLexeme);
        }
      }
      add(regrouped);
    }
  }

  void sort() {
    std::ranges::stable_sort(candidates, {},
                             [](const Candidate &each) { return each.reading.cost; });
  }

  std::vector<Reading> select() {
    std::vector<Reading> readings;
    std::vector<ArrayRef<affine::Expr>> meanings;
    for (Candidate &candidate : candidates) {
      for (affine::Expr &expr : candidate.meaning)
        expr = expr ? affine::simplify(expr) : expr;
      if (llvm::is_contained(meanings, ArrayRef(candidate.meaning)))
        continue;
      meanings.emplace_back(candidate.meaning);
      if (readings.size() == kMostReadings ||
          (!readings.empty() && candidate.reading.cost > readings[0].cost + kWidestCostGap))
        break;
      readings.push_back(std::move(candidate.reading));
    }
    if (meanings.size() == 1)
      readings[0].isSole = true;
    return readings;
  }

  const text::Text &text;
  ExtremaReader &reader;
  const Clause &clause;
  const ListShape &shape;
  const ListGrammar &grammar;
  std::set<std::string> seen;
  std::vector<Candidate> candidates;
  /// A `min(...)` or `max(...)` is written within a larger expression.
  bool hasInnerExtremum = hasExtremumAfterOperator(clause.lexemes);
};

} // namespace

std::vector<Reading> repairList(const text::Text &text, ExtremaReader &reader, const Clause &clause,
                                const ListShape &shape) {
  return ListRepair(text, reader, clause, shape).run();
}

std::vector<SmallVector<StringRef>> tileStartsIn(ExtremaReader &reader, ArrayRef<Lexeme> list,
                                                 bool isUpper) {
  std::vector<SmallVector<StringRef>> names;
  for (const Extremum &item : reader.read(list).value_or(std::vector<Extremum>())) {
    names.emplace_back();
    for (affine::Expr expr : item.exprs) {
      SmallVector<StringRef> used = reader.namesIn(expr);
      bool isTileEnd = expr.kind() == affine::ExprKind::Add && expr.rhs().constant() > 0;
      if (used.size() == 1 && (isTileEnd || !isUpper))
        names.back().push_back(used[0]);
    }
  }
  return names;
}

} // namespace alsp::syntax
