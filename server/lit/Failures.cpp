#include "server/lit/Failures.h"

#include "lit/directives/CheckFile.h"
#include "lit/directives/Pattern.h"
#include "text/Lines.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

#include <csignal>
#include <cstring>

namespace alsp::server {

using namespace ir;

namespace {

/// The shell gives a program that a signal ended this status plus the signal's number.
constexpr int kSignalStatus = 128;

std::string quotedOutput(const text::Text &input, Range range) {
  return say("`", abbreviate(input.slice({range.begin, std::min(range.end, range.begin + 1000)})),
             "`");
}

/// The first line that has an error, from that word on, or else the first line.
std::string gistOf(StringRef errors) {
  constexpr StringRef kMark = "error: ";
  size_t at = errors.find(kMark);
  StringRef rest = at == StringRef::npos ? errors.ltrim() : errors.drop_front(at + kMark.size());
  return abbreviate(rest.split('\n').first.trim());
}

std::vector<const FileCheckRecord *> failedCalls(const Execution &execution) {
  std::vector<const FileCheckRecord *> failed;
  for (const FileCheckRecord &call : execution.calls)
    if (call.step + 1 == execution.steps.size() && !call.result.passed && !call.isNegated)
      failed.push_back(&call);
  return failed;
}

Diagnostic explainTool(const Test &test, const lit::RunLine &line, const Execution &execution) {
  const Execution::Step &step = execution.steps.back();
  Diagnostic failure{Code::RunFailed, line.range()};
  if (step.statuses.empty()) {
    failure.message = step.errors.empty() ? "the shell ended within this command"
                                          : say("the shell ended: ", gistOf(step.errors));
    return failure;
  }
  // A program that only lost its reader is not the cause.
  ArrayRef<int> statuses = ArrayRef(step.statuses).drop_front();
  const int *first = llvm::find_if(
      statuses, [](int each) { return each != 0 && each != kSignalStatus + SIGPIPE; });
  int status = first == statuses.end() ? step.statuses[0] : *first;
  std::vector<lit::Words> programs = lit::splitCommand(line.command);
  std::string name = "the command";
  if (programs.size() == statuses.size() && first != statuses.end()) {
    ArrayRef<std::string> words = programs[first - statuses.begin()];
    name = say("`", llvm::join(words.take_front(words[0] == "not" ? 2 : 1), " "), "`");
  }
  int signal = status - kSignalStatus;
  failure.message = signal == SIGXFSZ
                        ? say(name, " wrote more than ", kMostOutputInMegabytes, " MB")
                    : signal > 0 && signal < NSIG
                        ? say(name, " was ended by signal ", signal, " (", strsignal(signal), ")")
                        : say(name, " failed with status ", status, step.errors.empty() ? "" : ": ",
                              gistOf(step.errors));
  failure.notes = errorsAbout(execution.sourcePath, test.text, step.errors);
  return failure;
}

/// Notes what each variable of the directive held, at the definition that it came from.
void noteValues(const text::Text &text, const FileCheckRecord &call,
                const lit::Directive &directive, Diagnostic &failure) {
  lit::FileCheckOptions options = call.options();
  llvm::StringSet<> wanted;
  for (const lit::Variable &variable : lit::parsePattern(directive).variables)
    if (!variable.isDefinition)
      wanted.insert(variable.name);
  for (const lit::Match &match : llvm::reverse(call.result.matches))
    for (const lit::Capture &capture : llvm::reverse(match.captures))
      if (match.line < directive.line && wanted.erase(capture.name))
        failure.note(
            directiveRange(text, match.line, options),
            say(capture.name, " is `",
                abbreviate(StringRef(call.input).slice(capture.range.begin, capture.range.end)),
                "`"));
  std::ranges::reverse(failure.notes);
}

std::string describeMismatch(StringRef subject, const text::Text &input,
                             const lit::Mismatch &mismatch) {
  Range shown = outputAtFault(input, mismatch);
  std::string place =
      say("line ", input.lineOf(shown.begin) + 1, " of the output: ", quotedOutput(input, shown));
  switch (mismatch.kind) {
  case lit::Mismatch::Kind::Invalid:
    return say(subject, " cannot be matched: ", mismatch.reason);
  case lit::Mismatch::Kind::Excluded:
    return say(subject, " forbids what is on ", place);
  case lit::Mismatch::Kind::WrongLine:
    return say(subject, " matches too late, on ", place);
  case lit::Mismatch::Kind::NotFound:
    break;
  }
  return say(subject, " finds no match; ",
             shown.empty()      ? "no output is left"
             : mismatch.nearest ? say("the nearest is ", place)
                                : say("the search began at ", place));
}

void explainCall(const Test &test, const lit::RunLine &line, const FileCheckRecord &call,
                 std::vector<Diagnostic> &failures) {
  lit::FileCheckOptions options = call.options();
  text::Text input(call.input);
  for (const lit::Mismatch &mismatch : call.result.mismatches) {
    std::optional<lit::Directive> directive;
    if (call.readsTest && mismatch.line)
      directive = lit::directiveOnLine(test.text, *mismatch.line,
                                       {options.prefixes, options.commentPrefixes});
    std::string subject = directive ? say("`", *test.text.view(directive->head), "`")
                          : !mismatch.line
                              ? "`--implicit-check-not`"
                              : say("line ", *mismatch.line + 1, " of ", options.checkFile);
    Diagnostic &failure = failures.emplace_back(
        Diagnostic{Code::CheckFailed, directive ? directive->range() : line.range(),
                   describeMismatch(subject, input, mismatch)});
    if (directive)
      noteValues(test.text, call, *directive, failure);
  }
  if (!call.result.mismatches.empty())
    return;
  std::vector<Note> rejected = errorsAbout(lit::kCheckFileName, test.text, call.errors);
  failures.push_back({Code::CheckFailed,
                      call.readsTest && !rejected.empty() ? rejected[0].range : line.range(),
                      call.errors.empty() ? "FileCheck ended without a result"
                                          : say("FileCheck fails: ", gistOf(call.errors))});
}

} // namespace

bool hasToolFailed(const Execution &execution) {
  const std::vector<int> &statuses = execution.steps.back().statuses;
  if (statuses.empty() || execution.ending == Ending::TimedOut || !execution.missingTool.empty())
    return true;
  size_t calls = failedCalls(execution).size();
  size_t programs = llvm::count_if(llvm::drop_begin(statuses), [](int status) {
    return status != 0 && status != kSignalStatus + SIGPIPE;
  });
  return calls == 0 || programs > calls;
}

std::vector<Diagnostic> explainFailure(const Test &test, const lit::Script &script,
                                       const Execution &execution) {
  const lit::RunLine &line = script.runLines[execution.steps.size() - 1];
  if (execution.ending == Ending::TimedOut)
    return {{Code::RunFailed, line.range(),
             say("the test was stopped here after ", counted(test.timeLimit.count(), "second"))}};
  if (!execution.missingTool.empty())
    return {{Code::MissingTool, line.range(),
             say("`", abbreviate(execution.missingTool), "` was not found; add its folder to ",
                 "\"tools\" in .affine-lsp.json, or pass it to `test --tools`")}};
  if (hasToolFailed(execution))
    return {explainTool(test, line, execution)};
  std::vector<Diagnostic> failures;
  for (const FileCheckRecord *call : failedCalls(execution))
    explainCall(test, line, *call, failures);
  if (script.runLines.size() > 1)
    for (Diagnostic &failure : failures)
      if (failure.range != line.range())
        failure.note(line.range(), "the output is that of this command");
  return failures;
}

std::vector<Note> errorsAbout(StringRef file, const text::Text &text, StringRef output) {
  constexpr size_t kMostNotes = 20;
  std::vector<Note> notes;
  for (StringRef rest : llvm::split(output, '\n')) {
    uint32_t line = 0;
    // With `--split-input-file`, mlir-opt says `within split at FILE:LINE offset :LINE:COLUMN`.
    uint32_t offset = 1;
    bool isInSplit = rest.consume_front("within split at ");
    if (!rest.consume_front(file) || !rest.consume_front(":") || rest.consumeInteger(10, line) ||
        (isInSplit && (!rest.consume_front(" offset :") || rest.consumeInteger(10, offset))))
      continue;
    rest = rest.ltrim(":0123456789");
    if (line > 0 && rest.consume_front(" error: ") && notes.size() < kMostNotes)
      notes.push_back({text::trimmed(text, text.lineRange(line + offset - 2)), abbreviate(rest)});
  }
  return notes;
}

Range outputAtFault(const text::Text &input, const lit::Mismatch &mismatch) {
  Offset place = mismatch.nearest.value_or(mismatch.range.begin);
  if (!mismatch.nearest && mismatch.kind == lit::Mismatch::Kind::NotFound)
    place = text::trimmed(input, mismatch.range).begin;
  return text::trimmed(input, input.lineRange(input.lineOf(place)));
}

Range directiveRange(const text::Text &text, uint32_t line, const lit::FileCheckOptions &options) {
  std::optional<lit::Directive> directive =
      lit::directiveOnLine(text, line, {options.prefixes, options.commentPrefixes});
  return directive ? directive->range() : text.lineRange(line);
}

} // namespace alsp::server
