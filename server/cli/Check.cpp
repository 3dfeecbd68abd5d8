// The `check` subcommand.

#include "diagnostics/Lints.h"
#include "ide/actions/Actions.h"
#include "server/cli/Commands.h"
#include "server/cli/ProgressLine.h"
#include "server/cli/Report.h"
#include "server/workspace/Files.h"
#include "server/workspace/Sources.h"

#include "llvm/Support/BuryPointer.h"

namespace alsp::server {

using namespace ir;

namespace {

Status check();

Subcommand command("check", "Report the mistakes in files, or in the .mlir files below folders",
                   check);
cl::list<std::string> paths(cl::Positional, cl::OneOrMore, cl::desc("PATH..."), cl::sub(command),
                            cl::cat(ownFlags()));
FormatFlag format(command);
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
                          cl::desc("Use N threads (default: one for each core)"), cl::sub(command),
                          cl::cat(ownFlags()));

struct Job {
  std::shared_ptr<const Config> config;
  FileReport report;
  std::string failure;
  size_t hintsLeftOut = 0;
  bool wasFixed = false;
  bool wasRead = false;
  /// The process ends after this file, which frees its memory far more quickly than we would.
  bool isOnly = false;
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
  if (format == ReportFormat::Json || format == ReportFormat::Sarif)
    ide::prepareFixes(snapshot, problems);
  ide::addRepairs(snapshot, problems);
  for (const diagnostics::Problem &problem : problems) {
    if (problem.severity == Severity::Hint && !listsHints && format != ReportFormat::Json)
      ++job.hintsLeftOut;
    else
      job.report.records.push_back(recordOf(snapshot.text(), problem));
  }
  if (job.isOnly)
    llvm::BuryPointer(std::make_unique<document::Snapshot>(std::move(snapshot)));
}

std::string closingLine(ArrayRef<Job> jobs, ArrayRef<FileReport> reports, size_t excluded) {
  auto aside = [](size_t count, StringRef what) {
    return count == 0 ? "" : say("; ", count, " ", what);
  };
  size_t read = llvm::count_if(jobs, [](const Job &job) { return job.wasRead; });
  size_t hints = 0;
  for (const Job &job : jobs)
    hints += job.hintsLeftOut;
  return say("checked ", counted(read, "file"), ": ",
             counted(countOf(reports, Severity::Error), "error"), ", ",
             counted(countOf(reports, Severity::Warning), "warning"),
             hints == 0 ? "" : say(", ", counted(hints, "hint"), " (listed with --hints)"),
             aside(llvm::count_if(jobs, [](const Job &job) { return job.wasFixed; }), "fixed"),
             aside(excluded, "excluded"), aside(jobs.size() - read, "unreadable"),
             whatIsCut(reports, format));
}

Status check() {
  if (fix && llvm::is_contained(paths, "-"))
    return complain("--fix changes files, so it cannot take standard input");
  FoundSources found = findSources(paths);
  std::vector<Job> jobs;
  jobs.reserve(found.files.size());
  for (FoundSources::File &file : found.files)
    jobs.push_back({std::move(file.config), {std::move(file.path)}});
  if (jobs.size() == 1)
    jobs[0].isOnly = true;
  forEachWithProgress(jobs.size(), threads, "checked", [&](size_t i) { checkFile(jobs[i]); });

  std::vector<FileReport> reports;
  for (Job &job : jobs) {
    reports.push_back(std::move(job.report));
    if (!job.failure.empty())
      found.failures.push_back(job.failure);
  }
  writeReport(llvm::outs(), reports, format);
  llvm::outs().flush();
  for (const std::string &failure : found.failures)
    complain(failure);
  (format == ReportFormat::Text ? llvm::outs() : llvm::errs())
      << closingLine(jobs, reports, found.excluded) << "\n";
  return !found.failures.empty()                 ? Status::BadCall
         : countOf(reports, Severity::Error) > 0 ? Status::BadInput
                                                 : Status::Fine;
}

} // namespace
} // namespace alsp::server
