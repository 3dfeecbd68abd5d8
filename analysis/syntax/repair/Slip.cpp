#include "syntax/repair/Slip.h"

namespace alsp::syntax {

using namespace ir;

namespace {

constexpr size_t kMostSlipFixes = 6;

/// A change, with the clause that it is in.
struct PlacedChange : Change {
  const ReadClause *clause = nullptr;

  bool isKeyword() const { return lexeme.is(Lexeme::Kind::Extremum); }
  std::string where() const {
    return item && *item < clause->itemNames.size() ? clause->itemNames[*item] : clause->name;
  }
  /// Says where an inserted lexeme belongs.
  std::string destination() const {
    bool isBefore = isKeyword() || lexeme.text == "(" || lexeme.text == "[";
    if (place.isGrouping() || place.is(Lexeme::Kind::Separator))
      return say("in ", where());
    return say(isBefore ? "before `" : "after `", abbreviate(place.text, 40), "` in ", where());
  }
};

bool isParenthesis(const Change &change) {
  return change.lexeme.is(Lexeme::Kind::Open) || change.lexeme.is(Lexeme::Kind::Close);
}

/// The text that a title shows. What all the readings start with is left out of a long one.
std::string shownPart(const ReadClause &clause, const Reading &reading, bool isAlone) {
  constexpr size_t kLongestShown = 90;
  StringRef shown = reading.spelling;
  if (isAlone && clause.itemNames.size() == 1 &&
      (shown.starts_with("(min(") || shown.starts_with("(max(")) &&
      (reading.changes.empty() || reading.changes[0].position > 0))
    shown = shown.drop_front().drop_back();
  if (shown.size() <= kLongestShown || reading.changes.empty())
    return abbreviate(shown, kLongestShown);
  std::string written = spell(clause.clause.lexemes);
  size_t same = std::ranges::mismatch(shown, written).in1 - shown.begin();
  size_t cut = shown.take_front(same - std::min<size_t>(same, 20)).rfind(' ');
  return cut == StringRef::npos ? abbreviate(shown, kLongestShown)
                                : say("...", abbreviate(shown.substr(cut), kLongestShown));
}

/// The fix that gives the likeliest reading of each clause, except for `other` in `varied`.
LocalFix fixWith(const text::Text &text, ArrayRef<ReadClause> clauses, const ReadClause *varied,
                 const Reading *other) {
  LocalFix fix;
  SmallVector<const ReadClause *> changed;
  std::string shown;
  std::vector<Change> changes;
  bool isSole = true;
  auto faulty = llvm::count_if(
      clauses, [](const ReadClause &each) { return !each.readings[0].isAsWritten(); });
  for (const ReadClause &clause : clauses) {
    const Reading &reading = &clause == varied ? *other : clause.readings[0];
    if (reading.isAsWritten())
      continue;
    llvm::append_range(fix.edits, editsFor(text, clause.clause, reading));
    llvm::append_range(changes, reading.changes);
    if (!changed.empty())
      shown += say(changed.back() + 1 == &clause ? " " : " ... ", clause.clause.before.text, " ");
    shown += shownPart(clause, reading, /*isAlone=*/faulty == 1);
    changed.push_back(&clause);
    isSole &= reading.isSole;
  }
  fix.title = say("Change to ", shown);
  if (changes.size() != 1 || changed.size() != 1)
    return fix;
  const Change &change = changes[0];
  bool isKeyword = change.lexeme.is(Lexeme::Kind::Extremum);
  if (isKeyword && change.kind != Change::Kind::Remove && !varied)
    fix.title =
        say(change.kind == Change::Kind::Insert ? "Add " : "Change to ", change.lexeme.text);
  // A spare comma may mark an entry that is yet to be typed, and a wrong keyword may be meant.
  fix.isSafe =
      isSole && (isParenthesis(change) || (isKeyword && change.kind == Change::Kind::Insert));
  return fix;
}

LocalDiagnostic explainKeywords(ArrayRef<PlacedChange> changes) {
  const PlacedChange &first = changes[0];
  StringRef keyword = first.lexeme.text;
  if (first.kind == Change::Kind::Insert) {
    // The keyword belongs before a bracket or a map, which is marked through its closer.
    ArrayRef<Lexeme> rest = first.clause->clause.lexemes.drop_front(first.position);
    int depth = 0;
    const Lexeme *last = llvm::find_if(rest.drop_back(), [&](const Lexeme &each) {
      depth += each.is(Lexeme::Kind::Open) ? 1 : each.is(Lexeme::Kind::Close) ? -1 : 0;
      return depth == 0 && rest[0].is(Lexeme::Kind::Open);
    });
    return {Code::WrongBoundKeyword, first.place.range.through(last->range),
            say(first.where(), " has several expressions, so it needs `", keyword, "` before it")};
  }
  bool areSwapped =
      llvm::any_of(changes, [&](const Change &each) { return each.lexeme.text != keyword; });
  return {Code::WrongBoundKeyword, first.place.range,
          areSwapped
              ? "`min` and `max` are swapped: a lower bound is the max of its expressions, "
                "and an upper bound is their min"
              : say(keyword == "max" ? "a lower" : "an upper", " bound is the ", keyword,
                    " of its expressions; their ", first.place.text, " would not be affine")};
}

/// The message for a clause that needs several changes.
std::string describeGrouping(const ReadClause &clause) {
  const Reading &best = clause.readings[0];
  ArrayRef<Change> changes = best.changes;
  if (changes.size() == 2 && changes[0].kind == changes[1].kind && changes[0].lexeme.text == "(" &&
      changes[1].lexeme.text == ")") {
    bool isAround =
        changes[0].position == 0 && changes[1].position + 1 >= clause.clause.lexemes.size();
    if (changes[0].kind == Change::Kind::Insert)
      return say("parentheses are missing ", isAround ? "around " : "in ", clause.name);
    return isAround && !best.lexemes[0].is(Lexeme::Kind::Open)
               ? say("there must be no parentheses around ", clause.name)
               : say("there is a pair of parentheses too many in ", clause.name);
  }
  return say(
      "the grouping of ", clause.name, " is wrong: ",
      clause.itemNames.empty()
          ? say("expected `", abbreviate(best.spelling, 80), "`")
          : "each variable needs one bound, which is an expression or the min or max of several");
}

LocalDiagnostic explainChanges(ArrayRef<PlacedChange> changes) {
  const PlacedChange &first = changes.front();
  const PlacedChange &last = changes.back();
  bool areAlike =
      llvm::all_of(changes, [&](const Change &each) { return each.kind == first.kind; });
  if (areAlike && first.kind != Change::Kind::Remove &&
      llvm::all_of(changes, [](const PlacedChange &each) { return each.isKeyword(); })) {
    LocalDiagnostic error = explainKeywords(changes);
    for (const PlacedChange &other : changes.drop_front())
      error.note(other.place.range, say(other.where(), " needs `", other.lexeme.text, "`"));
    return error;
  }

  std::string token = say("`", first.lexeme.text, "`");
  if (changes.size() == 1)
    return {first.isKeyword() ? Code::WrongBoundKeyword : Code::SyntaxError,
            first.place.range.orElse(first.clause->clause.range()),
            first.kind == Change::Kind::Insert
                ? say("a ", token, " is missing ", first.destination())
            : first.isKeyword() ? say("this ", token, " is out of place in ", first.where())
                                : say("this ", token, " is one too many in ", first.where())};
  if (changes.size() == 2 && first.lexeme.text == last.lexeme.text && !areAlike &&
      first.kind != Change::Kind::Replace && last.kind != Change::Kind::Replace) {
    bool isLate = first.kind == Change::Kind::Insert;
    const PlacedChange &inserted = isLate ? first : last;
    return {Code::SyntaxError, (isLate ? last : first).place.range,
            say("this ", token, " comes too ", isLate ? "late" : "early", ": one is missing ",
                inserted.destination())};
  }

  return {Code::SyntaxError, first.clause->clause.range(), describeGrouping(*first.clause)};
}

/// MLIR blames a `min` or `max` that it did not expect on the token before it.
LocalRange stopInMlir(ArrayRef<ReadClause> clauses, LocalRange failure) {
  for (const ReadClause &each : clauses)
    for (auto [i, lexeme] : llvm::enumerate(each.clause.lexemes))
      if (lexeme.range == failure && lexeme.is(Lexeme::Kind::Extremum))
        return i > 0 ? each.clause.lexemes[i - 1].range : each.clause.before.range;
  return failure;
}

LocalDiagnostic explainClauses(ArrayRef<ReadClause> clauses) {
  std::vector<PlacedChange> changes;
  for (const ReadClause &clause : clauses) {
    const Reading &best = clause.readings[0];
    if (!best.rewrites.empty())
      return {Code::SyntaxError, best.rewrites[0].range, clause.whyRewritten};
    for (const Change &change : best.changes)
      changes.push_back({change, &clause});
  }
  return explainChanges(changes);
}

} // namespace

ReadClause readOnlyAs(const Clause &clause, Lexemes wanted, std::string name) {
  ReadClause read{clause, {readAs(clause, std::move(wanted))}, std::move(name)};
  read.readings[0].isSole = true;
  return read;
}

std::vector<LocalFix> fixesFor(const text::Text &text, ArrayRef<ReadClause> clauses) {
  if (llvm::any_of(clauses, [](const ReadClause &each) { return each.readings.empty(); }) ||
      llvm::all_of(clauses, [](const ReadClause &each) { return each.readings[0].isAsWritten(); }))
    return {};
  std::vector<std::pair<const ReadClause *, const Reading *>> others;
  for (const ReadClause &clause : clauses)
    for (const Reading &reading : llvm::drop_begin(clause.readings))
      others.emplace_back(&clause, &reading);
  std::ranges::stable_sort(others, {}, [](const auto &each) {
    return each.second->cost - each.first->readings[0].cost;
  });
  std::vector<LocalFix> fixes{fixWith(text, clauses, nullptr, nullptr)};
  for (auto [clause, reading] : ArrayRef(others).take_front(kMostSlipFixes - 1))
    fixes.push_back(fixWith(text, clauses, clause, reading));
  return fixes;
}

void reportSlip(Parser &p, const HeaderStart &start, ArrayRef<ReadClause> clauses) {
  auto isConsequence = [](const LocalDiagnostic &each) {
    return llvm::is_contained({Code::SyntaxError, Code::WrongBoundKeyword, Code::InvalidAttribute,
                               Code::OperandCountMismatch, Code::NonAffineExpression,
                               Code::InvalidReduction, Code::NonPositiveDivisor},
                              each.code);
  };
  std::vector<LocalDiagnostic> &reports = p.reports();
  auto first = std::find_if(reports.begin() + start.reportsBefore(), reports.end(), isConsequence);
  std::vector<LocalFix> fixes = fixesFor(p.source(), clauses);
  if (first == reports.end() || fixes.empty())
    return;
  // A mistake that the grammar could go on from was understood, and has a message of its own.
  if (p.ok() && std::none_of(first + 1, reports.end(), isConsequence)) {
    first->fixes = std::move(fixes);
    return;
  }
  LocalDiagnostic error = explainClauses(clauses);
  error.fixes = std::move(fixes);
  error.mlirMessage = first->mlirMessage;
  // A lit test expects the error on the line where MLIR stops.
  LocalRange stop = stopInMlir(clauses, first->range);
  if (p.source().lineOf(stop.begin) != p.source().lineOf(error.range.begin)) {
    error.notes.insert(error.notes.begin(), {stop, "MLIR stops here"});
    error.isAtNoteInMlir = true;
  }
  *first = std::move(error);
  reports.erase(std::remove_if(first + 1, reports.end(), isConsequence), reports.end());
}

} // namespace alsp::syntax
