#include "server/lit/Test.h"

#include "ide/update/Update.h"
#include "lit/script/Conditions.h"
#include "server/lit/Failures.h"
#include "server/lit/Helper.h"
#include "server/lit/ProjectLit.h"

#include "llvm/Support/Path.h"

namespace alsp::server {

using namespace ir;

namespace {

using TestStatus = TestResult::Status;

TestResult failedAt(Range range, std::string message) {
  return {TestStatus::Failed, message, {{Code::RunFailed, range, message}}};
}

const lit::Condition *findCondition(ArrayRef<lit::Condition> conditions, Proof value) {
  const lit::Condition *found = llvm::find_if(conditions, [&](const lit::Condition &each) {
    return lit::evaluateCondition(each.expression) == value;
  });
  return found == conditions.end() ? nullptr : found;
}

/// What the test uses that only a project's lit configuration defines, if anything.
std::string configurationNeeded(const lit::Script &script) {
  for (const lit::RunLine &line : script.runLines)
    if (std::string name = lit::toBash(line.command).unknownSubstitution; !name.empty())
      return say("only lit's configuration defines `", abbreviate(name), "`");
  for (const auto *conditions : {&script.required, &script.unsupported})
    if (const lit::Condition *unknown = findCondition(*conditions, Proof::Unknown))
      return say("only lit's configuration knows whether `", abbreviate(unknown->expression),
                 "` holds");
  return {};
}

/// A second shell would read the path as a command, and no quoting of ours survives that.
bool wouldReadPathAgain(const Test &test, const lit::RunLine &line) {
  if (StringRef(test.path).find_first_of("\"'`$\\;&|<>(){}[]*?!# \t\r\n") == StringRef::npos)
    return false;
  return llvm::any_of(lit::splitCommand(line.command), [](const lit::Words &words) {
    auto shell = llvm::find_if(words, [](StringRef word) {
      return llvm::is_contained({"eval", "sh", "bash"}, llvm::sys::path::filename(word));
    });
    return shell != words.end() && (*shell == "eval" || llvm::is_contained(words, "-c")) &&
           std::any_of(shell, words.end(), [](StringRef word) { return word.contains('%'); });
  });
}

/// The result of a test that is not to be executed at all.
std::optional<TestResult> verdictBeforehand(const Test &test, const lit::Script &script) {
  if (script.mistake)
    return failedAt(script.mistake->range, script.mistake->message);
  if (script.runLines.empty())
    return TestResult{TestStatus::Skipped, "it has no RUN line"};
  if (const lit::Condition *unmet = findCondition(script.required, Proof::No))
    return TestResult{TestStatus::Skipped, say("it requires `", unmet->expression, "`")};
  if (const lit::Condition *met = findCondition(script.unsupported, Proof::Yes))
    return TestResult{TestStatus::Skipped, say("it is unsupported on `", met->expression, "`")};
  for (const lit::RunLine &line : script.runLines) {
    if (lit::toBash(line.command).hasOpenQuote)
      return failedAt(line.range(), "a quote in this command is not closed");
    if (wouldReadPathAgain(test, line))
      return TestResult{TestStatus::Skipped,
                        "it hands its path to a second shell, which would not take it as text"};
  }
  return std::nullopt;
}

TestResult resultOf(const Test &test, const lit::Script &script, Execution execution) {
  if (execution.steps.empty())
    return failedAt(script.runLines[0].range(), "bash could not start in the test's folder");
  TestResult result{.message = "passed"};
  for (auto [line, step] : llvm::zip(script.runLines, execution.steps))
    result.log += say("$ ", StringRef(line.command).trim(), "\n", step.errors);
  if (execution.steps.back().hasFailed() || execution.ending == Ending::TimedOut) {
    result.status = TestStatus::Failed;
    result.failures = explainFailure(test, script, execution);
    result.message = result.failures[0].message;
    if (hasToolFailed(execution))
      result.toolErrors = execution.steps.back().errors;
  }
  for (FileCheckRecord &call : execution.calls)
    if (call.readsTest && call.step < script.runLines.size())
      result.calls.push_back(std::move(call));
  return result;
}

TestResult runScript(const Test &test, const lit::Script &script) {
  ScratchFolder scratch;
  Execution execution = execute(test, script, scratch, OnMismatch::Stop);
  // A test that could not be carried out has not failed in the way that it expects.
  bool wasCarriedOut = execution.ending == Ending::Finished && execution.missingTool.empty();
  TestResult result = resultOf(test, script, std::move(execution));
  const lit::Condition *expected = findCondition(script.expectedFailures, Proof::Yes);
  if (expected && result.status == TestStatus::Passed) {
    result.status = TestStatus::Failed;
    result.message = "the test passes, but is expected to fail";
    result.failures = {{Code::RunFailed, expected->range, result.message}};
  } else if (expected && wasCarriedOut) {
    result.status = TestStatus::ExpectedFailure;
    result.message = "failed as expected";
    result.failures.clear();
    result.toolErrors.clear();
  } else if (const lit::Condition *open = findCondition(script.expectedFailures, Proof::Unknown);
             open && wasCarriedOut && !result.failures.empty()) {
    result.failures[0].note(open->range,
                            say("lit expects a failure if `", abbreviate(open->expression),
                                "` holds, which only its configuration knows"));
  }
  return result;
}

/// Runs the tools, and has a child fit the directives to their output.
llvm::Expected<text::Text> fitDirectives(const Test &test, const lit::Script &script) {
  ScratchFolder scratch;
  Execution execution = execute(test, script, scratch, OnMismatch::GoOn);
  if (execution.steps.empty() || execution.steps.back().hasFailed() ||
      execution.ending == Ending::TimedOut)
    return llvm::createStringError("a command fails");
  std::string draft = scratch.pathOf("draft");
  writeScratchFile(draft, test.text.str());
  std::string command = helperCommand("update");
  for (StringRef argument :
       {StringRef(scratch.path()), StringRef(draft), llvm::sys::path::parent_path(test.path),
        llvm::sys::path::parent_path(execution.sourcePath)})
    command += " " + quoteForBash(argument);
  if (runBash(scratch, command, test.timeLimit) == Ending::TimedOut)
    return llvm::createStringError(
        say("its directives were not mended within ", counted(test.timeLimit.count(), "second")));
  if (std::optional<std::string> updated = readScratchFile(scratch.pathOf(kUpdatedFile)))
    return text::Text(*updated);
  return llvm::createStringError(
      readScratchFile(scratch.pathOf(kRefusalFile)).value_or("FileCheck rejects its directives"));
}

/// Returns a text that passes, which may be the test's own.
llvm::Expected<TestUpdate> findUpdate(const Test &test) {
  // New lines change the line numbers in the output, so that it may need a second update.
  constexpr int kMostRounds = 3;
  Test draft = test;
  for (int round = 0; round < kMostRounds; ++round) {
    llvm::Expected<text::Text> updated = fitDirectives(draft, lit::readScript(draft.text));
    if (!updated && round == 0)
      return updated.takeError();
    if (!updated) {
      consumeError(updated.takeError());
      break;
    }
    if (updated->str() == draft.text.str()) {
      if (round == 0)
        return TestUpdate();
      break;
    }
    if (!ide::differOnlyInDirectives(test.text, *updated))
      return llvm::createStringError("the update would change more than directives");
    draft.text = *updated;
    if (TestResult result = runTest(draft); result.status == TestStatus::Passed) {
      result.message = ide::describeUpdate(test.text, draft.text);
      return TestUpdate{draft.text, std::move(result)};
    }
  }
  return llvm::createStringError("the updated test fails when it is run");
}

} // namespace

TestResult runTest(const Test &test) {
  lit::Script script = lit::readScript(test.text);
  if (std::optional<TestResult> verdict = verdictBeforehand(test, script))
    return std::move(*verdict);
  try {
    std::string need = configurationNeeded(script);
    bool mayExpectFailure = findCondition(script.expectedFailures, Proof::Unknown);
    if (!need.empty() || (mayExpectFailure && hasProjectLit(test) && isSaved(test)))
      return runWithProjectLit(test, script, need);
    return runScript(test, script);
  } catch (const std::system_error &error) {
    return failedAt(script.runLines[0].range(), error.what());
  }
}

TestUpdate updateTest(const Test &test) {
  lit::Script script = lit::readScript(test.text);
  if (std::optional<TestResult> verdict = verdictBeforehand(test, script))
    return {.result = std::move(*verdict)};
  std::string refusal = findCondition(script.expectedFailures, Proof::Yes)
                            ? "it is expected to fail"
                            : configurationNeeded(script);
  try {
    TestUpdate update;
    if (refusal.empty())
      refusal = toString(findUpdate(test).moveInto(update));
    if (update.text)
      return update;
  } catch (const std::system_error &error) {
    refusal = error.what();
  }
  TestResult result = runTest(test);
  if (result.status == TestStatus::Passed && refusal.empty())
    result.message = "up to date";
  else if (result.status != TestStatus::Skipped)
    result.message = say(kNotUpdated, refusal.empty() ? "no change of a directive helps" : refusal);
  return {.result = std::move(result)};
}

} // namespace alsp::server
