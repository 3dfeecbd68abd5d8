// The `test` subcommand.

#include "server/cli/Commands.h"
#include "server/cli/ProgressLine.h"
#include "server/cli/Report.h"
#include "server/lit/Helper.h"
#include "server/lit/Test.h"

#include "server/workspace/Files.h"
#include "server/workspace/Sources.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace alsp::server {

using namespace ir;

namespace {

Status runTests();

Subcommand testCommand("test", "Run the RUN lines of lit tests, or update their CHECK lines",
                       runTests);
cl::list<std::string> testPaths(cl::Positional, cl::OneOrMore, cl::desc("PATH..."),
                                cl::sub(testCommand), cl::cat(ownFlags()));
cl::list<std::string> toolFolders("tools", cl::value_desc("DIR"),
                                  cl::desc("Look for the tools here first (may be repeated)"),
                                  cl::sub(testCommand), cl::cat(ownFlags()));
cl::opt<bool>
    updatesTests("update",
                 cl::desc("Mend the directives that fail, and write those that are missing"),
                 cl::sub(testCommand), cl::cat(ownFlags()));
FormatFlag testFormat(testCommand);
cl::opt<unsigned> testTimeLimit("timeout", cl::value_desc("SECONDS"),
                                cl::init(kDefaultTimeLimitInSeconds),
                                cl::desc("Stop a test after this long (default: 60)"),
                                cl::sub(testCommand), cl::cat(ownFlags()));
cl::opt<unsigned> testThreads("j", cl::Prefix, cl::value_desc("N"),
                              cl::desc("Run N tests at once (default: one for each core)"),
                              cl::sub(testCommand), cl::cat(ownFlags()));
cl::opt<bool> isHelper(StringRef(kHelperFlag), cl::ReallyHidden, cl::sub(testCommand),
                       cl::cat(ownFlags()));

struct TestJob {
  std::shared_ptr<const Config> config;
  FileReport report;
  /// It has none if the file could not be read or written.
  std::optional<TestResult::Status> status;
  bool wasUpdated = false;
  /// What is said about the file apart from its diagnostics.
  std::string remark;
  std::string toolErrors;
};

std::string absolutePath(const std::string &path) {
  llvm::SmallString<256> absolute(path);
  if (llvm::sys::fs::make_absolute(absolute))
    return path;
  llvm::sys::path::remove_dots(absolute);
  return std::string(absolute);
}

/// A test can run for long, and what the user has saved meanwhile must not be lost.
llvm::Error replaceTest(const std::string &path, const Source &before, const text::Text &after) {
  llvm::Expected<Source> now = readSource(path);
  if (!now)
    return now.takeError();
  if (now->text.str() != before.text.str())
    return llvm::createStringError(say(path, " changed while it ran, and was not updated"));
  return writeFile(
      path, say(before.hasByteOrderMark ? StringRef(text::kByteOrderMark) : "", after.str()));
}

llvm::Error testFile(TestJob &job) {
  const std::string &path = job.report.path;
  llvm::Expected<Source> source = readSource(path);
  if (!source)
    return source.takeError();
  Test test{absolutePath(path == "-" ? "stdin.mlir" : path),
            source->text,
            {},
            std::chrono::seconds(testTimeLimit)};
  llvm::append_range(test.tools, llvm::map_range(toolFolders, absolutePath));
  llvm::append_range(test.tools, job.config->tools);

  auto [updated, result] = updatesTests ? updateTest(test) : TestUpdate{.result = runTest(test)};
  if (updated)
    if (llvm::Error error = replaceTest(path, *source, *updated))
      return error;
  job.status = result.status;
  job.wasUpdated = updated.has_value();
  if (updated || result.status == TestResult::Status::Skipped)
    job.remark = say(updated ? "updated: " : "skipped: ", result.message);
  else if (updatesTests && StringRef(result.message).starts_with(kNotUpdated))
    job.remark = result.message;
  job.toolErrors = std::move(result.toolErrors);
  for (Diagnostic &failure : result.failures)
    job.report.records.push_back(recordOf(test.text, {std::move(failure), Severity::Error}));
  return llvm::Error::success();
}

void writeRemarks(llvm::raw_ostream &out, const TestJob &job) {
  constexpr size_t kMostLines = 20;
  // The diagnostic already has the one line of a short error.
  SmallVector<StringRef> lines;
  StringRef(job.toolErrors).trim().split(lines, '\n', kMostLines);
  if (lines.size() > kMostLines)
    lines.back() = "...";
  if (lines.size() > 1 && testFormat == ReportFormat::Text)
    for (StringRef line : lines)
      out << "      > " << printable(abbreviate(line)) << "\n";
  if (!job.remark.empty())
    out << printable(say(job.report.path, ": ", job.remark)) << "\n";
}

std::string summaryOfTests(ArrayRef<TestJob> jobs, size_t excluded) {
  using Outcome = TestResult::Status;
  auto count = [&](std::optional<Outcome> status) -> size_t {
    return std::ranges::count(jobs, status, &TestJob::status);
  };
  auto part = [](size_t number, StringRef what) {
    return number == 0 ? "" : say(", ", number, " ", what);
  };
  return say("tested ", counted(jobs.size() - count(std::nullopt), "file"), ": ",
             count(Outcome::Passed), " passed", part(count(Outcome::Failed), "failed"),
             part(count(Outcome::ExpectedFailure), "failed as expected"),
             part(count(Outcome::Skipped), "skipped"),
             part(std::ranges::count(jobs, true, &TestJob::wasUpdated), "updated"),
             part(excluded, "excluded"));
}

Status runTests() {
  if (isHelper)
    return runHelper(testPaths) ? Status::Fine : Status::BadInput;
  if (updatesTests && llvm::is_contained(testPaths, "-"))
    return complain("--update changes files, so it cannot take standard input");
  if (testTimeLimit == 0)
    return complain("--timeout must be at least 1 second");
  for (const std::string &folder : toolFolders)
    if (!llvm::sys::fs::is_directory(folder))
      return complain(say("--tools: ", folder, " is no folder"));

  FoundSources found = findSources(testPaths);
  std::vector<TestJob> jobs;
  jobs.reserve(found.files.size());
  for (FoundSources::File &file : found.files)
    jobs.push_back({std::move(file.config), {std::move(file.path)}});
  std::vector<std::string> failures(jobs.size());
  forEachWithProgress(jobs.size(), testThreads, "tested",
                      [&](size_t i) { failures[i] = toString(testFile(jobs[i])); });
  llvm::erase(failures, "");
  llvm::append_range(found.failures, failures);

  bool isText = testFormat == ReportFormat::Text;
  llvm::raw_ostream &remarks = isText ? llvm::outs() : llvm::errs();
  std::vector<FileReport> reports;
  for (const TestJob &job : jobs) {
    reports.push_back(job.report);
    if (isText)
      writeText(llvm::outs(), job.report);
    writeRemarks(remarks, job);
  }
  if (!isText)
    writeReport(llvm::outs(), reports, testFormat);
  llvm::outs().flush();
  for (const std::string &failure : found.failures)
    complain(failure);
  remarks << summaryOfTests(jobs, found.excluded) << whatIsCut(reports, testFormat) << "\n";
  return !found.failures.empty()                 ? Status::BadCall
         : countOf(reports, Severity::Error) > 0 ? Status::BadInput
                                                 : Status::Fine;
}

} // namespace
} // namespace alsp::server
