#include "diagnostics/LitMatcher.h"

#include "document/Checked.h"
#include "lit/Expectations.h"
#include "lit/MlirErrors.h"

namespace alsp::diagnostics {

using namespace ir;
using lit::Expectation;
using lit::MlirError;
using lit::MlirMessage;

namespace {

/// mlir-opt takes a directive or a RUN line for a plain comment, whatever is wrong with it.
bool isAboutComment(const Diagnostic &diagnostic) {
  return llvm::is_contained({Code::DeadDirective, Code::MalformedDirective, Code::UndefinedVariable,
                             Code::CheckFailed, Code::RunFailed, Code::MissingTool},
                            diagnostic.code);
}

bool hasErrorCode(const Diagnostic &diagnostic) {
  return infoOf(diagnostic.code).severity == Severity::Error && !isAboutComment(diagnostic);
}

/// Matches the problems and the expectations of one section.
class SectionMatcher {
public:
  SectionMatcher(const document::Snapshot &snapshot, bool verifies,
                 ArrayRef<Expectation> expectations, MutableArrayRef<Problem> problems)
      : snapshot(snapshot), text(snapshot.text()), verifies(verifies), expectations(expectations),
        problems(problems), isMet(expectations.size()) {
    for (auto [i, expectation] : llvm::enumerate(expectations))
      byLine[expectation.line].push_back(i);
  }

  /// Appends the differences from mlir-opt that are no problems yet to `added`.
  void match(std::vector<Problem> &added) {
    for (Problem &problem : problems) {
      if (hasErrorCode(problem))
        errors.push_back(&problem);
      else if (problem.code == Code::OtherRelease)
        problem.isExpected = meetsAsErrorOfRelease(problem);
      else if (infoOf(problem.code).severity == Severity::Warning && !verifies &&
               !isAboutComment(problem))
        problem.isExpected = meetsInOurWords(problem, Expectation::Kind::Warning);
    }
    predicted =
        lit::predictErrors(snapshot, std::vector<const Diagnostic *>(errors.begin(), errors.end()),
                           verifies ? lit::Doubts::Judge : lit::Doubts::Skip);
    for (auto [error, mlir] : llvm::zip(errors, predicted))
      error->isExpected =
          verifies ? meetsAsInMlir(*error, mlir, added) : meetsLoosely(*error, mlir);

    // A test that expects an error is written for mlir-opt, which never gets to some of the others.
    if (llvm::any_of(errors, [](const Problem *error) { return error->isExpected; }))
      for (auto [error, mlir] : llvm::zip(errors, predicted))
        error->isExpected |= !mlir.isReported();
    for (Problem &problem : problems)
      if (problem.isExpected)
        problem.severity = Severity::Information;
    for (auto [i, expectation] : llvm::enumerate(expectations))
      if (verifies && !isMet[i])
        added.push_back({{Code::UnmetExpectation, expectation.range, whyUnmet(i)}});
  }

private:
  /// Holding each of thousands of expectations against each problem would take quadratic time, so
  /// only those nearest to the problem are tried.
  ArrayRef<uint32_t> candidatesFor(const Problem &problem, std::optional<uint32_t> line) const {
    constexpr size_t kMostOnEachSide = 50;
    auto found = byLine.find(line);
    if (found == byLine.end())
      return {};
    ArrayRef<uint32_t> all = found->second;
    auto isBefore = [&](uint32_t i) { return expectations[i].range.begin < problem.range.begin; };
    size_t next = llvm::partition_point(all, isBefore) - all.begin();
    return all.take_front(next + kMostOnEachSide)
        .drop_front(next - std::min(next, kMostOnEachSide));
  }

  /// A message meets only the first expectation that suits it.
  std::optional<uint32_t> findFor(const Problem &problem, Expectation::Kind kind,
                                  const MlirMessage &message) const {
    if (message.isInOtherFile)
      return std::nullopt;
    for (uint32_t index : candidatesFor(problem, message.line))
      if (expectations[index].kind == kind && llvm::any_of(message.wordings, [&](StringRef words) {
            return expectations[index].isFoundIn(words);
          }))
        return index;
    return std::nullopt;
  }

  bool meetsInOurWords(const Problem &problem, Expectation::Kind kind,
                       const MlirMessage &mlir = {}) const {
    MlirMessage message{mlir.wordings};
    message.wordings.push_back(problem.message);
    std::array lines{
        text.lineOf(problem.range.begin),
        text.lineOf(problem.operation ? problem.operationOffset : problem.range.begin)};
    return llvm::any_of(lines, [&](uint32_t line) {
      message.line = line;
      return findFor(problem, kind, message).has_value();
    });
  }

  /// What another release may accept is an error to mlir-opt 22.
  bool meetsAsErrorOfRelease(const Problem &problem) {
    MlirMessage message{{say("'", problem.operation, "' op ", problem.mlirMessage)}};
    if (!verifies)
      return meetsInOurWords(problem, Expectation::Kind::Error, message);
    message.line = text.lineOf(problem.operationOffset);
    std::optional<uint32_t> index = findFor(problem, Expectation::Kind::Error, message);
    if (index)
      isMet[*index] = true;
    return index.has_value();
  }

  bool meetsLoosely(const Problem &error, const MlirError &mlir) const {
    return findFor(error, Expectation::Kind::Error, mlir) ||
           meetsInOurWords(error, Expectation::Kind::Error, mlir);
  }

  bool meetsAsInMlir(const Problem &error, const MlirError &mlir, std::vector<Problem> &added) {
    std::optional<uint32_t> index = findFor(error, Expectation::Kind::Error, mlir);
    if (!index || !mlir.isReported()) {
      noteNearMisses(error, mlir, index);
      return false;
    }
    if (isMet[*index])
      return true;
    isMet[*index] = true;
    for (const MlirMessage &note : mlir.notes) {
      if (std::optional<uint32_t> noted = findFor(error, Expectation::Kind::Note, note))
        isMet[*noted] = true;
      else
        added.push_back({{Code::UnmetExpectation, expectations[*index].range,
                          say("mlir-opt adds the note `", note.wordings[0], "`", whereIs(note),
                              ", and no `expected-note` expects it")}});
    }
    return true;
  }

  static std::string whereIs(const MlirMessage &message) {
    return message.isInOtherFile ? " in the file that the `loc` names"
           : message.line        ? say(" on line ", *message.line + 1)
                                 : " at an unknown location";
  }

  /// Remembers why the expectations that seem to be meant for this error are not met by it.
  void noteNearMisses(const Problem &error, const MlirError &mlir,
                      std::optional<uint32_t> matching) {
    std::string reason;
    if (mlir.certainty == lit::Certainty::Guess)
      reason = "we cannot tell where and in which words mlir-opt reports this mistake";
    else if (!mlir.isError)
      reason = "mlir-opt reports no error for this fault";
    else if (mlir.hiddenBy)
      reason = say("mlir-opt stops at the error on line ",
                   text.lineOf(mlir.hiddenBy->range.begin) + 1, ", and never reports this one");
    else if (mlir.wordings[0].empty() || mlir.certainty != lit::Certainty::OfWords)
      reason = say("mlir-opt reports an error", whereIs(mlir),
                   ", but we do not know its words; `{{}}` expects any");
    else
      reason = say("mlir-opt says `", mlir.wordings[0], "`", whereIs(mlir));
    if (matching)
      reasons.insert_or_assign(*matching, reason);
    for (std::optional<uint32_t> line : {mlir.line, std::optional(text.lineOf(error.range.begin))})
      for (uint32_t index : candidatesFor(error, line))
        if (expectations[index].kind == Expectation::Kind::Error)
          reasons.emplace(index, reason);
  }

  std::string whyUnmet(uint32_t index) const {
    if (auto found = reasons.find(index); found != reasons.end())
      return found->second;
    std::optional<uint32_t> line = expectations[index].line;
    return say("nothing with these words is left for this to expect",
               line ? say(" on line ", *line + 1) : " at an unknown location");
  }

  const document::Snapshot &snapshot;
  const text::Text &text;
  bool verifies;
  ArrayRef<Expectation> expectations;
  MutableArrayRef<Problem> problems;
  std::map<std::optional<uint32_t>, SmallVector<uint32_t, 1>> byLine;
  std::vector<bool> isMet;
  std::vector<Problem *> errors;
  std::vector<MlirError> predicted;
  std::map<uint32_t, std::string> reasons;
};

/// The lines within `reach` of the places at which mlir-opt may report the problems.
std::vector<Range> linesNear(const text::Text &text, ArrayRef<Problem> problems, uint32_t reach) {
  std::vector<uint32_t> lines;
  for (const Problem &problem : problems) {
    if (infoOf(problem.code).severity > Severity::Warning)
      continue;
    lines.push_back(text.lineOf(problem.range.begin));
    if (problem.operation)
      lines.push_back(text.lineOf(problem.operationOffset));
    if (!problem.notes.empty())
      lines.push_back(text.lineOf(problem.notes[0].range.begin));
  }
  llvm::sort(lines);
  std::vector<Range> windows;
  for (size_t first = 0, last = 0; first < lines.size(); first = ++last) {
    while (last + 1 < lines.size() && lines[last + 1] - lines[last] <= 2 * reach)
      ++last;
    windows.push_back({text.lineRange(lines[first] - std::min(lines[first], reach)).begin,
                       text.lineRange(lines[last] + reach).end});
  }
  return windows;
}

/// The one of `Snapshot::sections` that holds `offset`, found without listing them all. The last
/// has no end.
Range sectionAround(const document::Snapshot &snapshot, Offset offset) {
  ArrayRef<document::CheckedSlot> slots = snapshot.root().slots;
  if (slots.empty())
    return {0, UINT32_MAX};
  const document::CheckedSlot *nextSlot = llvm::partition_point(
      slots.drop_front(), [&](const auto &each) { return each.range().begin <= offset; });
  const document::CheckedSlot &slot = nextSlot[-1];
  auto startOf = [&](const Operation *section) { return section->range.shifted(slot.shift).begin; };
  ArrayRef<Operation *> sections = slot.piece->statements;
  const auto *next = llvm::partition_point(
      sections.drop_front(), [&](const Operation *each) { return startOf(each) <= offset; });
  Range range{startOf(next[-1]), next != sections.end()    ? startOf(*next)
                                 : nextSlot != slots.end() ? nextSlot->range().begin
                                                           : UINT32_MAX};
  // The comments at the top belong to the first section, unless a break stands before that.
  if (&slot == slots.begin() && next == sections.begin() + 1 && sections[0]->nameRange.empty())
    range.begin = 0;
  return offset < range.begin ? Range{0, range.begin} : range;
}

/// The problems are in the order of the text.
template <typename Problems>
Problems problemsWithin(Problems problems, Range section) {
  auto countBefore = [&](Offset limit) {
    return llvm::partition_point(problems,
                                 [&](const Problem &each) { return each.range.begin < limit; }) -
           problems.begin();
  };
  return problems.take_front(countBefore(section.end)).drop_front(countBefore(section.begin));
}

} // namespace

size_t matchExpectations(const document::Snapshot &snapshot, bool verifies,
                         std::optional<uint32_t> reach, std::vector<Problem> &problems) {
  const text::Text &text = snapshot.text();
  std::vector<Expectation> all =
      reach ? lit::findExpectations(text, linesNear(text, problems, *reach))
            : lit::findExpectations(text);
  std::vector<Problem> added;
  for (ArrayRef<Expectation> rest = all; !rest.empty();) {
    Range section = sectionAround(snapshot, rest[0].range.begin);
    ArrayRef<Expectation> own =
        rest.take_while([&](const Expectation &each) { return each.range.begin < section.end; });
    rest = rest.drop_front(own.size());
    SectionMatcher(snapshot, verifies, own, problemsWithin(MutableArrayRef(problems), section))
        .match(added);
  }
  if (added.empty())
    return all.size();
  llvm::append_range(problems, added);
  std::ranges::stable_sort(problems, {}, [](const Problem &each) { return each.range.begin; });
  return all.size();
}

std::optional<Fix> expectationFix(const document::Snapshot &snapshot, ArrayRef<Problem> problems,
                                  const Problem &problem) {
  if (!hasErrorCode(problem) || problem.isExpected || !lit::isLitTest(snapshot.text()))
    return std::nullopt;
  std::vector<const Diagnostic *> errors;
  for (const Problem &each : problemsWithin(problems, sectionAround(snapshot, problem.range.begin)))
    if (hasErrorCode(each))
      errors.push_back(&each);
  MlirError mlir =
      lit::predictErrors(snapshot, errors)[llvm::find(errors, &problem) - errors.begin()];
  std::vector<text::Edit> edits = lit::expectationsFor(snapshot, problem, mlir);
  if (edits.empty())
    return std::nullopt;
  return Fix{"Expect this error in a lit test", std::move(edits)};
}

} // namespace alsp::diagnostics
