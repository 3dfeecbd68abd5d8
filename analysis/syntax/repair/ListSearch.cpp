#include "syntax/repair/ListSearch.h"

#include "llvm/ADT/DenseMap.h"

#include <set>

namespace alsp::syntax {
namespace {

constexpr size_t kMostSearchSteps = 60'000;
constexpr size_t kMostListsFound = 200;
constexpr unsigned kMostListChanges = 16;

/// Where a parser of the list stands.
struct ListState {
  enum class Wants : uint8_t {
    List,
    Item,
    GroupOpen,
    Operand,
    SymbolOpen,
    SymbolValue,
    SymbolClose,
    Operator,
    NextItem,
    Nothing
  };
  Wants wants = Wants::List;
  bool isInGroup = false;
  /// How many parentheses are open within the current expression.
  uint16_t depth = 0;
  /// How many items are complete.
  uint16_t items = 0;
};

/// A depth-first search with a budget of changes, which remembers the budgets that did not suffice.
class ListSearch {
public:
  ListSearch(ArrayRef<Lexeme> written, const ListGrammar &grammar)
      : written(written), grammar(grammar), keyword{Lexeme::Kind::Extremum, grammar.keyword} {}

  std::vector<Lexemes> run() {
    for (unsigned budget = 0; budget <= kMostListChanges; ++budget) {
      if (visit(0, {}, budget)) {
        visit(0, {}, budget + 1);
        break;
      }
    }
    return std::move(found);
  }

private:
  using Kind = Lexeme::Kind;
  using Wants = ListState::Wants;

  static std::optional<ListState> moveOn(bool isAllowed, ListState state, Wants wants) {
    state.wants = wants;
    return isAllowed ? std::optional(state) : std::nullopt;
  }

  std::optional<ListState> afterItem(ListState state, Kind kind) const {
    if (!grammar.count)
      return moveOn(kind == Kind::Close || kind == Kind::Comma, state,
                    kind == Kind::Close ? Wants::Nothing : Wants::Item);
    bool isLast = ++state.items >= *grammar.count;
    return moveOn(kind == (isLast ? Kind::Close : Kind::Comma), state,
                  isLast ? Wants::Nothing : Wants::Item);
  }

  static std::optional<ListState> atOperand(ListState state, Kind kind) {
    state.depth += kind == Kind::Open ? 1 : 0;
    if (kind == Kind::Open || kind == Kind::Minus)
      return moveOn(true, state, Wants::Operand);
    if (kind == Kind::Symbol)
      return moveOn(true, state, Wants::SymbolOpen);
    return moveOn(kind == Kind::Value || kind == Kind::Integer || kind == Kind::Name, state,
                  Wants::Operator);
  }

  std::optional<ListState> atOperator(ListState state, Kind kind) const {
    if (kind == Kind::Plus || kind == Kind::Minus || kind == Kind::Product)
      return moveOn(true, state, Wants::Operand);
    if (state.depth > 0) {
      --state.depth;
      return moveOn(kind == Kind::Close, state, Wants::Operator);
    }
    if (!state.isInGroup)
      return afterItem(state, kind);
    state.isInGroup = kind == Kind::Comma;
    return moveOn(kind == Kind::Comma || kind == Kind::Close, state,
                  state.isInGroup ? Wants::Operand : Wants::NextItem);
  }

  /// The state after a lexeme of this kind, if the grammar allows one.
  std::optional<ListState> advance(ListState state, Kind kind) const {
    switch (state.wants) {
    case Wants::List:
      return moveOn(kind == Kind::Open, state, Wants::Item);
    case Wants::Item:
      if (grammar.count == 0U)
        return moveOn(kind == Kind::Close, state, Wants::Nothing);
      if (kind == Kind::Extremum)
        return moveOn(!grammar.keyword.empty(), state, Wants::GroupOpen);
      return atOperand(state, kind);
    case Wants::GroupOpen:
      state.isInGroup = true;
      return moveOn(kind == Kind::Open, state, Wants::Operand);
    case Wants::Operand:
      return atOperand(state, kind);
    case Wants::SymbolOpen:
      return moveOn(kind == Kind::Open, state, Wants::SymbolValue);
    case Wants::SymbolValue:
      return moveOn(kind == Kind::Value, state, Wants::SymbolClose);
    case Wants::SymbolClose:
      return moveOn(kind == Kind::Close, state, Wants::Operator);
    case Wants::Operator:
      return atOperator(state, kind);
    case Wants::NextItem:
      return afterItem(state, kind);
    case Wants::Nothing:
      break;
    }
    return std::nullopt;
  }

  bool extend(const Lexeme &lexeme, size_t position, ListState state, unsigned budget) {
    std::optional<ListState> next = advance(state, lexeme.kind);
    if (!next)
      return false;
    path.push_back(lexeme);
    bool succeeds = visit(position, *next, budget);
    path.pop_back();
    return succeeds;
  }

  /// Whether `budget` changes can finish the list from here. Each way to do so is recorded.
  bool visit(size_t position, ListState state, unsigned budget) {
    if (position == written.size() && state.wants == Wants::Nothing) {
      if (seen.insert(spell(path)).second)
        found.push_back(path);
      return true;
    }
    uint64_t key = uint64_t{position} << 40 | uint64_t{state.depth} << 24 |
                   uint64_t{state.items} << 8 | static_cast<uint64_t>(state.wants) << 1 |
                   uint64_t{state.isInGroup};
    if (budget < leastBudget.lookup(key) || found.size() >= kMostListsFound ||
        ++steps > kMostSearchSteps)
      return false;

    bool succeeds = false;
    const Lexeme *next = position < written.size() ? &written[position] : nullptr;
    if (next && next->is(Kind::Extremum) && next->text != grammar.keyword)
      succeeds |= budget > 0 && extend(keyword, position + 1, state, budget - 1);
    else if (next)
      succeeds |= extend(*next, position + 1, state, budget);
    if (budget > 0) {
      // `%n, -1` is never meant as `%n -1`.
      bool joinsItems = state.wants == Wants::Operator && position + 1 < written.size() &&
                        next->is(Kind::Comma) && written[position + 1].looksUnary;
      succeeds |=
          next && next->isGrouping() && !joinsItems && visit(position + 1, state, budget - 1);
      // `%n - 1` is never meant as `%n, - 1`.
      bool splitsDifference = next && next->is(Kind::Minus) && !next->looksUnary;
      for (const Lexeme &added : {kCloseLexeme, kCommaLexeme, keyword, kOpenLexeme})
        if (!(splitsDifference && added.is(Kind::Comma)))
          succeeds |= extend(added, position, state, budget - 1);
    }
    if (!succeeds)
      leastBudget[key] = budget + 1;
    return succeeds;
  }

  ArrayRef<Lexeme> written;
  const ListGrammar &grammar;
  Lexeme keyword;
  Lexemes path;
  llvm::DenseMap<uint64_t, unsigned> leastBudget;
  std::set<std::string> seen;
  std::vector<Lexemes> found;
  size_t steps = 0;
};

/// The most items that any grouping could make of the lexemes.
size_t mostItemsIn(ArrayRef<Lexeme> written) {
  using Kind = Lexeme::Kind;
  ptrdiff_t items = 0;
  for (const Lexeme &each : written) {
    if (each.is(Kind::Value) || each.is(Kind::Integer) || each.is(Kind::Name))
      ++items;
    else if (each.is(Kind::Plus) || each.is(Kind::Product))
      --items;
  }
  return std::max<ptrdiff_t>(items, 0);
}

} // namespace

std::vector<Lexemes> nearestLists(ArrayRef<Lexeme> written, const ListGrammar &grammar) {
  // A list that is still being typed is the commonest case, and the dearest to search in vain.
  if (mostItemsIn(written) < grammar.count.value_or(1))
    return {};
  return ListSearch(written, grammar).run();
}

} // namespace alsp::syntax
