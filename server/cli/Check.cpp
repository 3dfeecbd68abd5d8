// The `check` subcommand.

#include "diagnostics/Lints.h"
#include "ide/actions/Actions.h"
#include "server/cli/Commands.h"
#include "server/cli/Report.h"
#include "server/workspace/Config.h"
#include "server/workspace/Files.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/ThreadPool.h"

#include <chrono>
#include <condition_variable>
#include <mutex>

namespace alsp::server {

using namespace ir;

namespace {

enum class Format : uint8_t { Text, Json, Sarif, Github };

Status check();

Subcommand command("check", "Report the mistakes in files, or in the .mlir files below folders",
                   check);
cl::list<std::string> paths(cl::Positional, cl::OneOrMore, cl::desc("PATH..."), cl::sub(command),
                            cl::cat(ownFlags()));
cl::opt<Format>
    format("format", cl::desc("How to write the diagnostics"), cl::init(Format::Text),
           cl::values(clEnumValN(Format::Text, "text", "with source lines (the default)"),
                      clEnumValN(Format::Json, "json", "one JSON object"),
                      clEnumValN(Format::Sarif, "sarif", "SARIF 2.1.0, for code scanning"),
                      clEnumValN(Format::Github, "github", "GitHub workflow commands")),
           cl::sub(command), cl::cat(ownFlags()));
cl::opt<bool> noLints("no-lints", cl::desc("Only parse and verify"), cl::sub(command),
                      cl::cat(ownFlags()));
cl::opt<bool> listsHints("hints", cl::desc("List the hints too, which only JSON does otherwise"),
                         cl::sub(command), cl::cat(ownFlags()));
cl::opt<bool> warningsAsErrors("warnings-as-errors", cl::desc("Report each warning as an error"),
                               cl::sub(command), cl::cat(ownFlags()));
cl::opt<bool> verifyDiagnostics(
    "verify-diagnostics",
    cl::desc("Fail where mlir-opt would on the expected-error comments and the like"),
    cl::sub(command), cl::cat(ownFlags()));
cl::opt<bool> fix("fix", cl::desc("Apply the safe fixes, and report what is left"),
                  cl::sub(command), cl::cat(ownFlags()));
cl::opt<unsigned> threads("j", cl::Prefix, cl::value_desc("N"),
                          cl::desc("Check N files at once (default: one for each core)"),
                          cl::sub(command), cl::cat(ownFlags()));

struct Job {
  std::shared_ptr<const Config> config;
  FileReport report;
  std::string failure;
  size_t hintsLeftOut = 0;
  bool wasFixed = false;
  bool wasRead = false;
};

void checkFile(Job &job) {
  llvm::Expected<Source> source = readSource(job.report.path);
  if (!source) {
    job.failure = toString(source.takeError());
    return;
  }
  job.wasRead = true;
  diagnostics::Policy policy = job.config->policy;
  policy.warningsAreErrors = warningsAsErrors;
  policy.verifiesExpectations = verifyDiagnostics;
  document::Snapshot snapshot(std::move(source->text), job.config->options);
  auto [fixed, refusal] = fix ? ide::applySafeFixes(snapshot, policy) : ide::FixedDocument();
  if (fixed) {
    std::string contents =
        say(source->hasByteOrderMark ? StringRef(text::kByteOrderMark) : "", fixed->text().str());
    job.failure = toString(writeFile(job.report.path, contents));
    job.wasFixed = job.failure.empty();
    if (job.wasFixed)
      snapshot = std::move(*fixed);
  }
  if (job.failure.empty() && !refusal.empty())
    job.failure = say("some fixes of ", job.report.path, " were left out: ", refusal);
  diagnostics::Linter::Result lints =
      noLints ? diagnostics::Linter::Result() : diagnostics::Linter().lint(snapshot);
  std::vector<diagnostics::Problem> problems =
      diagnostics::review(snapshot, policy, lints.diagnostics);
  if (format == Format::Json || format == Format::Sarif)
    ide::prepareFixes(snapshot, problems);
  for (const diagnostics::Problem &problem : problems) {
    if (problem.severity == Severity::Hint && !listsHints && format != Format::Json)
      ++job.hintsLeftOut;
    else
      job.report.records.push_back(recordOf(snapshot.text(), problem));
  }
}

/// Counts the finished files on a line of the terminal. The thread pool's futures are deferred, so
/// they cannot be waited for with a timeout.
class ProgressLine {
public:
  explicit ProgressLine(size_t total) : total(total) {}

  void finishOne() {
    std::lock_guard lock(mutex);
    if (++done == total)
      allDone.notify_one();
  }

  /// A short run shows nothing, and a long one erases its line at the end.
  void showUntilDone() {
    constexpr std::chrono::milliseconds kInterval(100);
    constexpr StringRef kClearLine = "\r\x1B[K";
    bool hasShown = false;
    std::unique_lock lock(mutex);
    while (!allDone.wait_for(lock, kInterval, [&] { return done == total; })) {
      llvm::errs() << say(kClearLine, "checked ", done, " of ", total, " files");
      hasShown = true;
    }
    if (hasShown)
      llvm::errs() << kClearLine;
  }

private:
  size_t total;
  /// Guards `done`.
  std::mutex mutex;
  std::condition_variable allDone;
  size_t done = 0;
};

void checkAll(MutableArrayRef<Job> jobs) {
  if (jobs.size() == 1) {
    checkFile(jobs[0]);
    return;
  }
  ProgressLine progress(jobs.size());
  llvm::DefaultThreadPool pool(llvm::hardware_concurrency(threads));
  for (Job &job : jobs)
    pool.async([&] {
      checkFile(job);
      progress.finishOne();
    });
  if (llvm::errs().is_displayed())
    progress.showUntilDone();
  pool.wait();
}

size_t countOf(ArrayRef<FileReport> reports, Severity severity) {
  size_t count = 0;
  for (const FileReport &report : reports)
    count += llvm::count_if(report.records,
                            [&](const Record &each) { return each.severity == severity; });
  return count;
}

/// Says what GitHub will not show of the report, if anything.
std::string whatIsCut(ArrayRef<FileReport> reports) {
  std::array counts{countOf(reports, Severity::Error), countOf(reports, Severity::Warning),
                    countOf(reports, Severity::Information) + countOf(reports, Severity::Hint)};
  bool isSarif = format == Format::Sarif;
  if (!isSarif && format != Format::Github)
    return {};
  std::array<StringRef, 3> nouns{"error", "warning", isSarif ? "note" : "notice"};
  SmallVector<std::string> cut;
  size_t room = isSarif ? kMostSarifResults : kMostAnnotationsOfAKind;
  for (auto [count, noun] : llvm::zip(counts, nouns)) {
    if (count > room)
      cut.push_back(counted(count - room, noun));
    if (isSarif)
      room -= std::min(room, count);
  }
  if (cut.empty())
    return {};
  return say("; ", listed(cut), " cut, as GitHub ",
             isSarif ? say("takes ", kMostSarifResults, " results")
                     : say("annotates ", kMostAnnotationsOfAKind, " of a kind"));
}

std::string closingLine(ArrayRef<Job> jobs, ArrayRef<FileReport> reports, size_t excluded) {
  auto aside = [](size_t count, StringRef what) {
    return count == 0 ? "" : say("; ", count, " ", what);
  };
  size_t read = llvm::count_if(jobs, [](const Job &job) { return job.wasRead; });
  size_t hints = 0;
  for (const Job &job : jobs)
    hints += job.hintsLeftOut;
  return say(
      "checked ", counted(read, "file"), ": ", counted(countOf(reports, Severity::Error), "error"),
      ", ", counted(countOf(reports, Severity::Warning), "warning"),
      hints == 0 ? "" : say(", ", counted(hints, "hint"), " (listed with --hints)"),
      aside(llvm::count_if(jobs, [](const Job &job) { return job.wasFixed; }), "fixed"),
      aside(excluded, "excluded"), aside(jobs.size() - read, "unreadable"), whatIsCut(reports));
}

Status check() {
  if (fix && llvm::is_contained(paths, "-"))
    return complain("--fix changes files, so it cannot take standard input");
  FoundFiles found = findFiles(paths);
  if (found.paths.empty())
    found.failures.push_back(say("found no .mlir file in ", listed(ArrayRef<std::string>(paths))));

  Configs configs;
  llvm::StringSet<> badConfigs;
  std::vector<Job> jobs;
  size_t excluded = 0;
  for (const std::string &path : found.paths) {
    const auto &[config, error] = configs.forFile(path);
    if (!error.empty() && badConfigs.insert(error).second)
      found.failures.push_back(error);
    if (path != "-" && config->excludes(path))
      ++excluded;
    else if (error.empty())
      jobs.push_back({config, {path}});
  }
  checkAll(jobs);

  std::vector<FileReport> reports;
  for (Job &job : jobs) {
    reports.push_back(std::move(job.report));
    if (!job.failure.empty())
      found.failures.push_back(job.failure);
  }
  constexpr std::array kWriters{writeText, writeJson, writeSarif, writeGithub};
  kWriters[static_cast<size_t>(format.getValue())](llvm::outs(), reports);
  llvm::outs().flush();
  for (const std::string &failure : found.failures)
    complain(failure);
  (format == Format::Text ? llvm::outs() : llvm::errs())
      << closingLine(jobs, reports, excluded) << "\n";
  return !found.failures.empty()                 ? Status::BadCall
         : countOf(reports, Severity::Error) > 0 ? Status::BadInput
                                                 : Status::Fine;
}

} // namespace
} // namespace alsp::server
