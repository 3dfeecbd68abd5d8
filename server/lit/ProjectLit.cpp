#include "server/lit/ProjectLit.h"

#include "server/lit/Execution.h"
#include "server/lit/Failures.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Program.h"

namespace alsp::server {

using ir::say;

namespace {

/// A build's `llvm-lit` knows where that build's configuration is. A `lit` on `PATH` does not.
std::string findProjectLit(const Test &test) {
  SmallVector<StringRef> folders(test.tools.begin(), test.tools.end());
  llvm::ErrorOr<std::string> found = llvm::sys::findProgramByName("llvm-lit", folders);
  if (!found)
    found = llvm::sys::findProgramByName("llvm-lit");
  return found ? *found : "";
}

/// The word with which lit starts its line about the test, such as `PASS`.
StringRef verdictIn(StringRef output) {
  for (StringRef line : llvm::split(output, '\n'))
    if (auto [verdict, rest] = line.split(": ");
        !verdict.empty() && llvm::all_of(verdict, llvm::isUpper) && rest.contains(" :: "))
      return verdict;
  return {};
}

} // namespace

bool hasProjectLit(const Test &test) { return !findProjectLit(test).empty(); }

TestResult runWithProjectLit(const Test &test, const lit::Script &script, const std::string &need) {
  using Status = TestResult::Status;
  constexpr size_t kMostLog = size_t{1} << 20;
  std::string program = findProjectLit(test);
  if (program.empty())
    return {Status::Skipped, say(need, "; add the folder of the project's llvm-lit to \"tools\"")};
  if (!isSaved(test))
    return {Status::Skipped, say(need, "; save it, so that llvm-lit can run it")};

  ScratchFolder scratch;
  std::string log = scratch.pathOf("log");
  Ending ending = runBash(scratch,
                          say(enterFolderOf(test), quoteForBash(program), " --verbose ",
                              quoteForBash(test.path), " >", quoteForBash(log), " 2>&1\n"),
                          test.timeLimit);
  TestResult result{.log = readScratchFile(log, kMostLog).value_or("")};
  StringRef verdict = verdictIn(result.log);
  result.message =
      ending == Ending::TimedOut
          ? say("llvm-lit was stopped after ", ir::counted(test.timeLimit.count(), "second"))
          : say("llvm-lit reports ", verdict.empty() ? "no result" : verdict);
  result.status = verdict == "PASS" || verdict == "FLAKYPASS" ? Status::Passed
                  : verdict == "XFAIL"                        ? Status::ExpectedFailure
                  : verdict == "UNSUPPORTED"                  ? Status::Skipped
                                                              : Status::Failed;
  if (result.status != Status::Failed)
    return result;

  // lit's own shell quotes a command's output after `# | `.
  std::string unquoted = llvm::join(llvm::split(result.log, "\n# | "), "\n");
  for (ir::Note &error : errorsAbout(test.path, test.text, unquoted))
    result.failures.push_back({ir::Code::CheckFailed, error.range, std::move(error.message)});
  if (result.failures.empty()) {
    result.failures.push_back({ir::Code::RunFailed, script.runLines[0].range(), result.message});
    result.toolErrors = result.log;
  }
  return result;
}

} // namespace alsp::server
