#include "syntax/repair/Reading.h"

#include "ir/Wording.h"

#include <array>

namespace alsp::syntax {
namespace {

/// Follows the wanted lexemes, to tell which item of their list each one lies in.
class ItemCounter {
public:
  std::optional<size_t> current() const { return depth > 0 ? std::optional(item) : std::nullopt; }

  std::optional<size_t> pass(const Lexeme &lexeme) {
    bool isOwn = false;
    if (lexeme.is(Lexeme::Kind::Open)) {
      isOwn = depth++ == 0;
    } else if (lexeme.is(Lexeme::Kind::Close)) {
      isOwn = --depth == 0;
    } else if (lexeme.is(Lexeme::Kind::Comma) && depth == 1) {
      ++item;
      isOwn = true;
    }
    return isOwn ? std::nullopt : current();
  }

private:
  int depth = 0;
  size_t item = 0;
};

bool touchesNext(const Lexeme &lexeme) {
  return lexeme.is(Lexeme::Kind::Open) || lexeme.is(Lexeme::Kind::OpenSquare) ||
         lexeme.is(Lexeme::Kind::Extremum);
}

/// Adds the fewest changes that turn a run of grouping, which starts at `start`, into `wanted`.
void compareRuns(const Clause &clause, size_t start, ArrayRef<Lexeme> written,
                 ArrayRef<Lexeme> wanted, ItemCounter &items, std::vector<Change> &changes) {
  // Each cell has the length of the longest common subsequence of two suffixes.
  size_t width = wanted.size() + 1;
  SmallVector<uint16_t, 32> common((written.size() + 1) * width);
  auto at = [&](size_t i, size_t j) -> uint16_t & { return common[i * width + j]; };
  for (size_t i = written.size(); i-- > 0;)
    for (size_t j = wanted.size(); j-- > 0;)
      at(i, j) = written[i].kind == wanted[j].kind ? at(i + 1, j + 1) + 1
                                                   : std::max(at(i + 1, j), at(i, j + 1));

  for (size_t i = 0, j = 0; i < written.size() || j < wanted.size();) {
    size_t position = start + i;
    bool hasBoth = i < written.size() && j < wanted.size();
    if (hasBoth && written[i].kind == wanted[j].kind) {
      std::optional<size_t> item = items.pass(wanted[j]);
      if (written[i].text != wanted[j].text)
        changes.push_back({Change::Kind::Replace, wanted[j], written[i], item, position});
      ++i, ++j;
    } else if (j == wanted.size() || (hasBoth && at(i + 1, j) >= at(i, j + 1))) {
      changes.push_back({Change::Kind::Remove, written[i], written[i], items.current(), position});
      ++i;
    } else {
      const Lexeme &next =
          position < clause.lexemes.size() ? clause.lexemes[position] : clause.after;
      const Lexeme &previous = position > 0 ? clause.lexemes[position - 1] : clause.before;
      changes.push_back({Change::Kind::Insert, wanted[j], touchesNext(wanted[j]) ? next : previous,
                         items.pass(wanted[j]), position});
      ++j;
    }
  }
}

/// How unlikely it is that someone made these changes by mistake. Several changes may be one slip,
/// and a slip that comes from not knowing the syntax is likely to be repeated.
int costOfChanges(ArrayRef<Change> changes) {
  using Kind = Lexeme::Kind;
  using Counts = std::array<int, static_cast<size_t>(Kind::Extremum) + 1>;
  auto habit = [](int count, int first) { return count == 0 ? 0 : first + 2 * (count - 1); };
  auto take = [](Counts &counts, std::initializer_list<Kind> together) {
    int times = INT_MAX;
    for (Kind kind : together)
      times = std::min(times, counts[static_cast<size_t>(kind)]);
    for (Kind kind : together)
      counts[static_cast<size_t>(kind)] -= times;
    return times;
  };
  Counts inserted{};
  Counts removed{};
  int replaced = 0;
  for (const Change &change : changes) {
    Counts &counts = change.kind == Change::Kind::Insert ? inserted : removed;
    ++(change.kind == Change::Kind::Replace ? replaced
                                            : counts[static_cast<size_t>(change.lexeme.kind)]);
  }
  int cost = habit(replaced, 8);
  for (Counts *counts : {&inserted, &removed})
    cost += habit(take(*counts, {Kind::Extremum, Kind::Open, Kind::Close}), 10);
  for (auto [in, out] : llvm::zip(inserted, removed)) {
    int moved = std::min(in, out);
    in -= moved;
    out -= moved;
    cost += 12 * moved;
  }
  for (Counts *counts : {&inserted, &removed})
    cost += 13 * take(*counts, {Kind::Open, Kind::Close});
  cost += habit(take(inserted, {Kind::Extremum}), 8);
  // Leaving a token out is likelier than typing one at just this place.
  for (auto [in, out] : llvm::zip(inserted, removed))
    cost += 9 * in + 10 * out;
  // Anything dearer than this is more than one slip, which no oddity of style should outweigh.
  constexpr int kDearestSlip = 16;
  return cost > kDearestSlip ? cost + 8 : cost;
}

/// What is to stand between two lexemes that stay. `blanks` stood there besides removed lexemes.
std::string fillGap(const Lexeme &left, ArrayRef<Lexeme> inserted, StringRef blanks,
                    const Lexeme &right) {
  auto space = [](const Lexeme &a, const Lexeme &b) { return isSpaced(a, b) ? " " : ""; };
  if (blanks.find_first_of("\r\n") == StringRef::npos)
    return inserted.empty() ? space(left, right)
                            : ir::say(space(left, inserted.front()), spell(inserted),
                                      space(inserted.back(), right));
  size_t split = inserted.size();
  while (split > 0 && touchesNext(inserted[split - 1]))
    --split;
  return ir::say(split > 0 ? space(left, inserted.front()) : "", spell(inserted.take_front(split)),
                 blanks, spell(inserted.drop_front(split)),
                 split < inserted.size() ? space(inserted.back(), right) : "");
}

} // namespace

Reading readAs(const Clause &clause, Lexemes wanted) {
  Reading reading;
  ItemCounter items;
  auto isGrouping = [](const Lexeme &each) { return each.isGrouping(); };
  for (size_t i = 0, j = 0; i <= clause.lexemes.size(); ++i, ++j) {
    ArrayRef<Lexeme> written = clause.lexemes.drop_front(i).take_while(isGrouping);
    ArrayRef<Lexeme> run = ArrayRef(wanted).drop_front(j).take_while(isGrouping);
    if (!written.empty() || !run.empty())
      compareRuns(clause, i, written, run, items, reading.changes);
    i += written.size();
    j += run.size();
  }
  reading.cost = costOfChanges(reading.changes);
  reading.spelling = spell(wanted);
  reading.lexemes = std::move(wanted);
  return reading;
}

std::vector<text::LocalEdit> editsFor(const text::Text &text, const Clause &clause,
                                      const Reading &reading) {
  if (reading.changes.empty())
    return reading.rewrites;
  auto lexemeAt = [&](size_t i) {
    return i < clause.lexemes.size() ? clause.lexemes[i] : clause.after;
  };
  ArrayRef<Change> rest = reading.changes;
  size_t position = rest[0].position;
  Lexeme left = position > 0 ? clause.lexemes[position - 1] : clause.before;
  text::LocalEdit edit{LocalRange::at(left.range.end), ""};
  while (true) {
    Lexemes inserted;
    std::string blanks;
    bool isChanged = false;
    Offset cursor = left.range.end;
    for (; !rest.empty() && rest[0].position == position; rest = rest.drop_front()) {
      isChanged = true;
      if (rest[0].kind != Change::Kind::Remove)
        inserted.push_back(rest[0].lexeme);
      if (rest[0].kind == Change::Kind::Insert)
        continue;
      blanks += text.slice({cursor, rest[0].place.range.begin});
      cursor = rest[0].place.range.end;
      ++position;
    }
    Lexeme right = lexemeAt(position++);
    blanks += text.slice({cursor, right.range.begin});
    edit.text += isChanged ? fillGap(left, inserted, blanks, right) : blanks;
    edit.range.end = right.range.begin;
    if (rest.empty())
      return {edit};
    edit.text += text.slice(unmoved(right.range));
    left = right;
  }
}

text::LocalEdit rewriteKeepingComments(const text::Text &text, ArrayRef<Lexeme> lexemes,
                                       std::string replacement) {
  for (auto [left, right] : llvm::zip(lexemes, lexemes.drop_front())) {
    std::string blanks = text.slice({left.range.end, right.range.begin});
    if (StringRef(blanks).contains("//"))
      replacement += blanks;
  }
  return {lexemes.front().range.through(lexemes.back().range), std::move(replacement)};
}

} // namespace alsp::syntax
