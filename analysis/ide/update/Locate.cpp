#include "ide/update/Locate.h"

#include "ide/update/PatternDiff.h"

#include "llvm/ADT/StringExtras.h"

namespace alsp::ide {

using lit::Directive;

namespace {

/// How many directives and lines are aligned. The rest of a block is only searched.
constexpr size_t kStatementsAhead = 24;
constexpr size_t kLinesAhead = 400;
/// A line that is less like a pattern is taken for another operation.
constexpr double kLeastLikeness = 0.3;
constexpr double kLikenessOfRest = 0.5;
/// A directive changes its place only for a line that is this much like it, and clearly better.
constexpr double kLikenessToMove = 0.7;
constexpr double kGainToMove = 0.1;

/// A directive with the `-SAME` directives that continue it.
struct CheckedLine {
  Likeness likeness;
  Directive::Kind kind = Directive::Kind::Plain;
  const Directive *first = nullptr;
  std::vector<Term> firstTerms;
};

/// The output from the last function that a directive before `index` has entered, up to the next
/// function that a directive from `from` on names.
Range regionOfFunction(const MatchedCall &matched, size_t index, size_t from) {
  const Listing &output = matched.call->listing;
  auto headerOf = [&](const NamedFunction &function) {
    return output.line(output.text().lineOf(function.range.begin));
  };
  auto [first, end] = matched.blockOf(index);
  Range region{0, output.text().size()};
  const NamedFunction *entered = nullptr;
  for (size_t i = index; !entered && i-- > std::max<size_t>(first, 1) - 1;)
    if (std::optional<Range> match = matched.matchOf(i))
      if (const NamedFunction *function = output.functionAt(match->begin);
          function && match->touches(function->nameRange))
        entered = function;
  if (!entered)
    return region;
  region.begin = entered->range.begin;
  for (size_t i = from; i < end; ++i) {
    const Directive &directive = matched.directives[i];
    StringRef start = directive.pattern.take_front(directive.pattern.find_first_of("({["));
    if (directive.kind != Directive::Kind::Plain)
      continue;
    for (const NamedFunction &function : llvm::make_range(entered + 1, output.functions().end()))
      if (start.ends_with(output.view(function.nameRange).drop_front()) &&
          output.view(headerOf(function)).contains(start))
        return {region.begin, headerOf(function).begin};
  }
  return region;
}

class Locator {
public:
  Locator(const MatchedCall &matched, size_t index, const VariableValues &values,
          ArrayRef<NamedFunction> sourceFunctions)
      : matched(matched), output(matched.call->listing), index(index),
        kind(matched.directives[index].kind), position(endOfMatchesBefore(matched, index)) {
    findBounds(sourceFunctions);
    readStatements(values);
  }

  Whereabouts locate() {
    if (kind == Kind::Dag)
      return locateInGroup();
    align();
    Candidate best = placed[0] ? Candidate{*placed[0], likenessOf(0, *placed[0])} : Candidate();
    Offset nextStart = region.end;
    if (auto next = llvm::find_if(llvm::drop_begin(placed), [](auto &each) { return each; });
        next != placed.end())
      nextStart = (*next)->begin;

    Candidate free = bestFreeLine();
    if (free.likeness >= kLikenessToMove && free.likeness > best.likeness + kGainToMove)
      return {free.segment.begin < position    ? Whereabouts::Kind::Earlier
              : free.segment.begin > nextStart ? Whereabouts::Kind::Later
                                               : Whereabouts::Kind::InOrder,
              free.segment};
    // An operation that has changed much is better known by what uses its result.
    if (std::optional<Range> line =
            best.likeness < kLikenessToMove ? lineOfUsedResult() : std::nullopt) {
      if (line->begin < position || matched.isClaimed(output.text().lineOf(line->begin)))
        best = {};
      else if (line->begin < nextStart)
        best = {*line, 1};
    }
    if (best.likeness >= 0)
      return {Whereabouts::Kind::InOrder, best.segment};
    best = kind == Kind::Label ? best : bestReplacement(nextStart);
    return {best.likeness < 0 ? Whereabouts::Kind::Gone : Whereabouts::Kind::Replaced,
            best.segment};
  }

private:
  using Kind = Directive::Kind;

  struct Candidate {
    Range segment;
    double likeness = -1;
  };

  double likenessOf(size_t statement, Range segment) const {
    return statements[statement].likeness.of(output.view(segment));
  }

  /// The search stays between the labels around the directive, and within its own function.
  void findBounds(ArrayRef<NamedFunction> sourceFunctions) {
    auto [first, end] = matched.blockOf(index);
    region = {first == 0 ? 0 : matched.matchOf(first - 1).value_or(Range()).end,
              output.text().size()};
    if (kind == Kind::Label) {
      position = region.begin;
      return;
    }
    if (std::optional<Range> label =
            end < matched.directives.size() ? matched.matchOf(end) : std::nullopt)
      region.end = std::max(position, output.line(output.text().lineOf(label->begin)).begin);
    Range own = regionOfFunction(matched, index, index + 1);
    region = {std::max(region.begin, own.begin), std::min(region.end, own.end)};
    Offset place = matched.directives[index].head.begin;
    const NamedFunction *owner = llvm::partition_point(
        sourceFunctions, [&](const NamedFunction &each) { return each.range.end <= place; });
    if (const NamedFunction *function = output.functionAt(position);
        function && owner != sourceFunctions.end() && owner->name == function->name)
      region = {std::max(region.begin, function->range.begin),
                std::min(region.end, function->range.end)};
  }

  void readStatements(VariableValues values) {
    ArrayRef<Directive> directives = matched.directives;
    for (size_t i = index; i < directives.size() && statements.size() < kStatementsAhead; ++i) {
      const Directive &directive = directives[i];
      bool isLabel = directive.kind == Kind::Label;
      if (isLabel && kind != Kind::Label)
        break;
      if (directive.kind == Kind::Not || (kind == Kind::Label && !isLabel))
        continue;
      if (directive.kind != Kind::Same || statements.empty())
        statements.push_back({{}, directive.kind, &directive, termsOf(directive, values)});
      statements.back().likeness.add(termsOf(directive, values));
      for (const lit::Variable &variable : lit::parsePattern(directive).variables)
        if (variable.isDefinition)
          values.erase(variable.name);
    }
  }

  /// Visits the lines of the region from `start` on that are not blank, until `use` returns false.
  void forEachLine(Offset start, llvm::function_ref<bool(uint32_t, Range)> use) const {
    for (uint32_t number = output.text().lineOf(start); number < output.text().lineCount();
         ++number) {
      Range line = output.line(number);
      line = output.trimmed({std::clamp(start, line.begin, line.end), line.end});
      if (line.begin >= region.end || (!line.empty() && !use(number, line)))
        return;
    }
  }

  /// Gives the statements lines in order, so that they are most alike in all.
  void align() {
    // A `-NEXT` stays near unless something much better lies further on.
    constexpr double kCostOfGap = 0.01;
    std::vector<Range> lines;
    uint32_t current = output.text().lineOf(position);
    forEachLine(position, [&](uint32_t number, Range line) {
      // The rest of a line has a type or an operand in common with most patterns.
      if (number > current || position == 0 ||
          (kind != Kind::Next && kind != Kind::Label && likenessOf(0, line) >= kLikenessOfRest))
        lines.push_back(line);
      return lines.size() < kLinesAhead || kind == Kind::Label;
    });
    size_t width = lines.size() + 1;
    std::vector<double> table((statements.size() + 1) * width);
    auto at = [&](size_t i, size_t j) -> double & { return table[(i * width) + j]; };
    auto ifPlaced = [&](size_t i, size_t j) {
      double likeness = i > 0 && statements[i].kind == Kind::Dag ? 0 : likenessOf(i, lines[j]);
      return likeness < kLeastLikeness ? -1 : (likeness * likeness) + at(i + 1, j + 1);
    };
    auto ifPassed = [&](size_t i, size_t j) {
      return at(i, j + 1) - (statements[i].kind == Kind::Next ? kCostOfGap : 0);
    };
    for (size_t i = statements.size(); i-- > 0;)
      for (size_t j = lines.size(); j-- > 0;)
        at(i, j) = std::max({ifPlaced(i, j), ifPassed(i, j), at(i + 1, j)});
    placed.resize(statements.size());
    for (size_t i = 0, j = 0; i < statements.size() && j < lines.size();) {
      if (at(i, j) == ifPlaced(i, j))
        placed[i++] = lines[j++];
      else
        ++(at(i, j) == at(i + 1, j) ? i : j);
    }
  }

  /// The line that defines the value which a later directive takes for this one's result.
  std::optional<Range> lineOfUsedResult() const {
    ArrayRef<Term> own = statements[0].firstTerms;
    StringRef result = own.empty() ? "" : own[0].defines;
    for (size_t i = 1; !result.empty() && i < statements.size(); ++i) {
      if (!placed[i] || likenessOf(i, *placed[i]) < kLikenessToMove)
        continue;
      std::vector<Term> terms = statements[i].firstTerms;
      for (Term &term : terms)
        term.isUnbound = false;
      if (std::optional<Range> use =
              PatternDiff(*statements[i].first, std::move(terms), output, *placed[i])
                  .placeOfUse(result))
        if (ArrayRef<ListedName> names = output.namesIn(*use); names.size() == 1)
          return output.line(output.text().lineOf(names[0].definition));
    }
    return std::nullopt;
  }

  /// The best of the lines that no directive has, and that no later one is more like.
  Candidate bestFreeLine() const {
    Candidate best;
    forEachLine(region.begin, [&](uint32_t number, Range line) {
      double likeness = matched.isClaimed(number) ? -1 : likenessOf(0, line);
      bool isWanted = false;
      for (size_t i = 1; likeness > best.likeness && i < statements.size(); ++i)
        isWanted |= (placed.empty() || !placed[i] ? likenessOf(i, line) > likeness + kGainToMove
                                                  : placed[i] == line);
      if (likeness > best.likeness && !isWanted)
        best = {line, likeness};
      return true;
    });
    return best;
  }

  /// An operation that is gone may have been replaced by one that is quite unlike it.
  Candidate bestReplacement(Offset nextStart) const {
    Candidate best;
    if (!output.functionAt(position))
      return best;
    forEachLine(position, [&](uint32_t number, Range line) {
      double likeness = likenessOf(0, line);
      if (line.begin < nextStart && !matched.isClaimed(number) && likeness > best.likeness &&
          llvm::any_of(output.view(line), llvm::isAlnum))
        best = {line, likeness};
      return line.begin < nextStart;
    });
    return best;
  }

  Whereabouts locateInGroup() const {
    Candidate best = bestFreeLine();
    // Several of a group may match on one line, as on the arguments of a function.
    forEachLine(position, [&](uint32_t, Range line) {
      if (double likeness = likenessOf(0, line);
          line.begin > output.line(output.text().lineOf(line.begin)).begin &&
          likeness > best.likeness)
        best = {line, likeness};
      return false;
    });
    if (best.likeness < kLeastLikeness)
      return {};
    return {best.segment.begin < position ? Whereabouts::Kind::Earlier : Whereabouts::Kind::InOrder,
            best.segment};
  }

  const MatchedCall &matched;
  const Listing &output;
  size_t index;
  Kind kind;
  Offset position;
  Range region;
  /// The first is that of the failing directive.
  std::vector<CheckedLine> statements;
  std::vector<std::optional<Range>> placed;
};

} // namespace

Offset endOfMatchesBefore(const MatchedCall &matched, size_t index) {
  ArrayRef<Directive> directives = matched.directives;
  // Each directive of a `-DAG` group is sought from where the group starts.
  while (index > 0 && directives[index].kind == Directive::Kind::Dag &&
         directives[index - 1].kind == Directive::Kind::Dag)
    --index;
  Offset end = 0;
  for (size_t i = std::max<size_t>(matched.blockOf(index).first, 1) - 1; i < index; ++i)
    end = std::max(end, matched.matchOf(i).value_or(Range()).end);
  return end;
}

size_t endOfStatement(ArrayRef<Directive> directives, size_t index) {
  do
    ++index;
  while (index < directives.size() && directives[index].kind == Directive::Kind::Same);
  return index;
}

std::optional<size_t> findStrayDirective(const MatchedCall &matched, size_t index) {
  Offset end = regionOfFunction(matched, index, index).end;
  for (size_t i = matched.blockOf(index).first; i < index; ++i)
    if (std::optional<Range> match = matched.matchOf(i);
        match && match->begin >= end && matched.directives[i].kind != Directive::Kind::Count)
      return i;
  return std::nullopt;
}

Whereabouts locate(const MatchedCall &matched, size_t index, const VariableValues &values,
                   ArrayRef<NamedFunction> sourceFunctions) {
  return Locator(matched, index, values, sourceFunctions).locate();
}

} // namespace alsp::ide
