#include "ide/update/Mend.h"

#include "ide/update/DirectiveEdits.h"
#include "ide/update/Guards.h"
#include "ide/update/Locate.h"
#include "ide/update/PatternDiff.h"
#include "ir/Wording.h"

#include <map>

namespace alsp::ide {

using lit::Directive;

namespace {

class MendPlanner {
public:
  MendPlanner(const MatchedCall &matched, size_t index, ArrayRef<NamedFunction> sourceFunctions)
      : matched(matched), sourceFunctions(sourceFunctions), test(matched.test),
        output(matched.call->listing), directives(matched.directives), index(index),
        directive(directives[index]), scope(matched.scopeAt(index)),
        position(endOfMatchesBefore(matched, index)), mend{.pattern = directive.patternRange()} {}

  std::optional<Mend> plan() {
    if (llvm::any_of(lit::parsePattern(directive).variables, [&](const lit::Variable &each) {
          return !each.isDefinition && scope.unreached.contains(each.name);
        }))
      return std::nullopt;
    if (size_t found = matched.result.matchesOf(directive.line).size();
        directive.kind == Kind::Count && found > 0)
      splitCount(found);
    else if (directive.kind == Kind::Same)
      mendSame();
    else if (directive.kind == Kind::Empty)
      remove();
    else
      mendAt(locate(matched, index, scope.values, sourceFunctions));
    return finish();
  }

  /// Whether the directive holds only by taking text that a `-SAME` after it is about.
  bool takesTextOfOthers() const {
    std::optional<Range> match = matched.matchOf(index);
    return match && match->end > ownPartOf(segmentOfMatch()).end;
  }

  /// For a directive that holds, but has matched more than it was meant to.
  std::optional<Mend> planForOverreach() {
    rewrite(segmentOfMatch());
    if (mend.alternatives.empty()) {
      std::string narrowed;
      for (const lit::PatternPart &part : lit::parsePattern(directive).parts) {
        StringRef sigil = part.regex.take_front(part.regex.starts_with("%") ? 1 : 0);
        bool isValue = !part.name.empty() && !part.regex.empty() &&
                       (!sigil.empty() || narrowed.ends_with('%'));
        narrowed +=
            isValue ? ir::say("[[", part.name, ":", sigil, "[a-zA-Z0-9_]+]]") : part.text.str();
      }
      if (narrowed != directive.pattern)
        mend.alternatives.push_back(narrowed);
    }
    return finish();
  }

private:
  using Kind = Directive::Kind;
  using Reach = PatternDiff::Reach;

  std::optional<Mend> finish() {
    for (const auto &[next, byPlace] : captures) {
      // The directives that FileCheck did not get to may be about the same lines.
      if (next > 0 && !matched.matchOf(next - 1) && directives[next - 1].kind != Kind::Not)
        return std::nullopt;
      for (const Directive &guard : guardsBefore(directives, next))
        for (Offset place : llvm::make_first_range(byPlace))
          if (forbids(guard, scope.values, output.view(output.line(output.text().lineOf(place)))))
            return std::nullopt;
      mend.reachesOut |= next < matched.blockOf(index).first;
      mend.edits.push_back(
          insertBefore(test, directives, next, llvm::to_vector(llvm::make_second_range(byPlace))));
    }
    if (mend.edits.empty() && mend.alternatives.empty())
      return std::nullopt;
    return std::move(mend);
  }

  NewDirective copyOf(const Directive &original, Kind kind) const {
    return {headOf(original.prefix, kind, original.isLiteral, original.count),
            original.pattern.str()};
  }

  /// Whether a `-NOT` next to the directive would be disarmed if the directive took this place. One
  /// that the directive's own text has, as in "exactly one of these", is not.
  bool disarmsGuard(Whereabouts place) const {
    return llvm::any_of(guardsAround(directives, index, index), [&](const Directive *guard) {
      return place.kind == Whereabouts::Kind::Replaced ||
             (forbids(*guard, scope.values, output.view(place.segment)) &&
              !forbids(*guard, scope.values, directive.pattern));
    });
  }

  void moveUpTo(Range line) {
    size_t later = std::min(matched.firstMatchedAfter(line.begin), index);
    if (later < index && directives[later].pattern == directive.pattern) {
      // Its twin has taken its line, and is the one whose own line has changed.
      MendPlanner twin(matched, later, sourceFunctions);
      if (Whereabouts place{Whereabouts::Kind::InOrder, line}; !twin.disarmsGuard(place))
        twin.rewrite(line);
      mend = twin.finish().value_or(Mend());
    } else if (guardsAround(directives, later, index).empty()) {
      bool isInGroup =
          directives[later].kind == Kind::Dag && endOfStatement(directives, index) == index + 1;
      move(index, later, isInGroup ? Kind::Dag : Kind::Plain);
      keepStartOfChain();
    }
  }

  void mendAt(Whereabouts place) {
    size_t next = endOfStatement(directives, index);

    // A label without a line stands for a function that is gone, which is for the user to judge.
    if (directive.kind == Kind::Label) {
      if (place.kind != Whereabouts::Kind::Gone)
        rewrite(place.segment);
    } else if (place.kind == Whereabouts::Kind::Earlier) {
      moveUpTo(place.segment);
    } else if (place.kind == Whereabouts::Kind::Gone || disarmsGuard(place)) {
      // Without the directive, a `-NOT` beside it guards more, and fails if it should.
      remove();
    } else if (place.kind == Whereabouts::Kind::Later && isOrdered(index) && isOrdered(next)) {
      if (!guardsAround(directives, index, next).empty())
        return;
      move(next, index, directive.kind);
      mend.edits.push_back(
          changeHead(test, directive, copyOf(directive, directives[next].kind).head));
    } else if (directive.kind != Kind::Next || !fillGapBefore(place.segment)) {
      if (place.kind == Whereabouts::Kind::Replaced)
        replace(place.segment);
      else
        rewrite(place.segment);
    }
  }

  /// The matches that are missing are then mended as directives of their own.
  void splitCount(size_t found) {
    auto headFor = [&](size_t count) {
      return headOf(directive.prefix, Kind::Count, directive.isLiteral, count);
    };
    mend.edits = {
        insertBefore(test, directives, index, {{headFor(found), directive.pattern.str()}}),
        changeHead(test, directive, headFor(directive.count - found))};
  }

  void mendSame() {
    constexpr double kLikenessOfBrokenLine = 0.7;
    uint32_t line = output.text().lineOf(position);
    Range rest = output.trimmed({position, std::max(position, output.line(line).end)});
    Likeness likeness;
    likeness.add(termsOf(directive, scope.values));
    double below = likeness.of(output.view(output.line(line + 1)));
    if (below >= kLikenessOfBrokenLine && below > likeness.of(output.view(rest)) + 0.2)
      mend.edits.push_back(changeHead(test, directive, copyOf(directive, Kind::Next).head));
    else if (!rewrite(rest))
      removeUpTo(index + 1);
  }

  /// Marks the uses, from the directive at `from` on, that got their value from `definer`.
  void markLostUses(const Directive &definer, size_t from, StringRef keptPattern = {}) {
    llvm::StringSet<> lost;
    for (const lit::Variable &variable : lit::parsePattern(definer).variables)
      if (variable.isDefinition && !keptPattern.contains(ir::say(variable.name, ":")))
        lost.insert(variable.name);
    size_t blockEnd = matched.blockOf(index).second;
    for (size_t i = from; i < directives.size() && !lost.empty(); ++i)
      for (const lit::Variable &variable : lit::parsePattern(directives[i]).variables) {
        if (variable.isDefinition) {
          lost.erase(variable.name);
        } else if (lost.contains(variable.name)) {
          mend.edits.push_back({Range::at(variable.range.end), kLostMark.str()});
          mend.reachesOut |= i > blockEnd;
        }
      }
  }

  void removeUpTo(size_t end) {
    for (size_t i = index; i < end; ++i) {
      mend.edits.push_back(removeDirective(test, directives[i]));
      markLostUses(directives[i], end);
    }
  }

  /// The directives around it are joined where they can be, so that the line must stay away.
  void remove() {
    size_t next = endOfStatement(directives, index);
    removeUpTo(next);
    if (index == 0 || next == directives.size())
      return keepStartOfChain();
    const Directive &before = directives[index - 1];
    const Directive &after = directives[next];
    if (before.kind == Kind::Not && after.kind == Kind::Not && before.pattern == after.pattern &&
        !after.pattern.contains("[["))
      mend.edits.push_back(removeDirective(test, after));
    if (before.kind == Kind::Dag || before.kind == Kind::Not || !isOrdered(next) ||
        !isOnNextLine(next))
      keepStartOfChain();
    else if (after.kind == Kind::Plain)
      mend.edits.push_back(changeHead(test, after, copyOf(after, Kind::Next).head));
  }

  bool isOrdered(size_t i) const {
    return i < directives.size() &&
           (directives[i].kind == Kind::Plain || directives[i].kind == Kind::Next);
  }

  bool isOnNextLine(size_t i) const {
    Whereabouts place = locate(matched, i, scope.values, sourceFunctions);
    return place.kind == Whereabouts::Kind::InOrder &&
           output.text().lineOf(place.segment.begin) == output.text().lineOf(position) + 1;
  }

  /// Nothing of the old pattern is kept, as its names would mislead.
  void replace(Range line) {
    size_t next = endOfStatement(directives, index);
    captureDefinitions(line, /*withValues=*/true);
    mend.alternatives = {directive.isLiteral ? output.view(line).str() : scope.writer.write(line)};
    for (size_t i = index; i < next; ++i) {
      if (i > index)
        mend.edits.push_back(removeDirective(test, directives[i]));
      markLostUses(directives[i], next);
    }
  }

  /// When a directive that could skip lines leaves, the `-NEXT` after it must be able to.
  void keepStartOfChain() {
    size_t next = endOfStatement(directives, index);
    if (directive.kind != Kind::Next && directive.kind != Kind::Empty && next < directives.size() &&
        directives[next].kind == Kind::Next)
      mend.edits.push_back(
          changeHead(test, directives[next], copyOf(directives[next], Kind::Plain).head));
  }

  void move(size_t from, size_t before, Kind kind) {
    std::vector<NewDirective> moved;
    for (size_t i = from; i < endOfStatement(directives, from); ++i) {
      moved.push_back(copyOf(directives[i], i == from ? kind : Kind::Same));
      mend.edits.push_back(removeDirective(test, directives[i]));
    }
    mend.edits.push_back(insertBefore(test, directives, before, moved));
  }

  /// Adds a directive for each line that has come between a `-NEXT` and the match before it.
  bool fillGapBefore(Range segment) {
    uint32_t end = output.text().lineOf(segment.begin);
    for (uint32_t number = output.text().lineOf(position) + 1; number < end; ++number) {
      Range line = output.line(number);
      captureDefinitions(line, /*withValues=*/false);
      captures[index][line.begin] = {
          headOf(directive.prefix, line.empty() ? Kind::Empty : Kind::Next),
          scope.writer.write(line)};
    }
    return captures.contains(index);
  }

  /// Adds directives for the lines that define what `piece` uses, if nothing captures that yet.
  void captureDefinitions(Range piece, bool withValues) {
    if (!scope.writer.capturesValues() || directive.isLiteral || directive.kind == Kind::Label)
      return;
    for (const ListedName &name : output.namesIn(piece)) {
      uint32_t number = output.text().lineOf(name.definition);
      Range line = output.line(number);
      bool isAlias = output.view(name.range)[0] != '%';
      size_t next = std::min(matched.firstMatchedAfter(line.begin), index);
      bool canPrecede = isAlias || (withValues && next >= matched.blockOf(index).first);
      if (scope.writer.holds(name) || matched.isClaimed(number) || line.end > piece.begin ||
          !canPrecede || llvm::is_contained({Kind::Next, Kind::Same}, directives[next].kind))
        continue;
      Kind kind = isAlias || directives[next].kind == Kind::Dag ? Kind::Dag : Kind::Plain;
      captures[next][line.begin] = {headOf(directive.prefix, kind), scope.writer.write(line)};
    }
  }

  /// The part of `segment` before the text of the `-SAME` directives that follow.
  Range ownPartOf(Range segment) const {
    std::vector<Term> terms = termsOf(directive, scope.values);
    size_t own = terms.size();
    for (size_t i = index + 1; i < endOfStatement(directives, index); ++i)
      for (auto [place, term] : llvm::enumerate(termsOf(directives[i], scope.values)))
        terms.emplace_back(term).maySkip = place == 0;
    if (terms.size() > own)
      segment.end = PatternDiff(directive, std::move(terms), output, segment)
                        .startOfTerms(own)
                        .value_or(segment.end);
    return segment;
  }

  /// What a directive that holds could have matched on its line.
  Range segmentOfMatch() const {
    Range line = output.line(output.text().lineOf(matched.matchOf(index)->begin));
    return {std::clamp(position, line.begin, line.end), line.end};
  }

  bool rewrite(Range segment) {
    PatternDiff diff(directive, termsOf(directive, scope.values), output, ownPartOf(segment));
    for (Range piece : diff.newPieces(Reach::WholeLine))
      captureDefinitions(piece, diff.losesValue());
    for (Reach reach : {Reach::WholeLine, Reach::AsManyTokens, Reach::Nothing}) {
      PatternWriter writer = scope.writer;
      std::string pattern = diff.write(writer, reach);
      if (pattern.empty())
        break;
      if (pattern != directive.pattern && !llvm::is_contained(mend.alternatives, pattern))
        mend.alternatives.push_back(std::move(pattern));
    }
    if (!mend.alternatives.empty())
      markLostUses(directive, index + 1, mend.alternatives[0]);
    return !mend.alternatives.empty();
  }

  const MatchedCall &matched;
  ArrayRef<NamedFunction> sourceFunctions;
  const text::Text &test;
  const Listing &output;
  ArrayRef<Directive> directives;
  size_t index;
  const Directive &directive;
  MatchedCall::Scope scope;
  Offset position;
  Mend mend;
  /// The directives for new lines, by the directive that they go before and their place.
  std::map<size_t, std::map<Offset, NewDirective>> captures;
};

/// An earlier directive of the block that is the cause of this one's failure, because it captured
/// `arg0: i64, %arg1` where it meant one value.
std::optional<size_t> findGreedyCapture(const MatchedCall &matched, size_t index) {
  const text::Text &output = matched.call->listing.text();
  const Directive &failing = matched.directives[index];
  SmallVector<lit::Variable> used = lit::parsePattern(failing).variables;
  for (size_t i = matched.blockOf(index).first; i < index; ++i)
    for (const lit::Match &match : matched.result.matchesOf(matched.directives[i].line))
      for (const lit::Capture &capture : match.captures) {
        std::string text =
            output.slice({std::max<Offset>(capture.range.begin, 1) - 1, capture.range.end});
        bool isGreedy =
            StringRef(text).take_front(2).contains('%') && StringRef(text).substr(2).contains('%');
        bool matters = endOfStatement(matched.directives, i) > index ||
                       llvm::any_of(used, [&](const lit::Variable &each) {
                         return !each.isDefinition && each.name == capture.name;
                       });
        if (isGreedy && matters)
          return i;
      }
  return std::nullopt;
}

} // namespace

std::optional<Mend> planMend(const MatchedCall &matched, size_t index,
                             ArrayRef<NamedFunction> sourceFunctions) {
  index = findStrayDirective(matched, index).value_or(index);
  std::optional<size_t> cause = findGreedyCapture(matched, index);
  for (size_t i = index; i > 0 && matched.directives[i].kind == Directive::Kind::Same; --i)
    if (MendPlanner(matched, i - 1, sourceFunctions).takesTextOfOthers())
      cause = std::min(cause.value_or(i), i - 1);
  if (cause)
    if (std::optional<Mend> mend = MendPlanner(matched, *cause, sourceFunctions).planForOverreach())
      return mend;
  return MendPlanner(matched, index, sourceFunctions).plan();
}

} // namespace alsp::ide
