// The `opt` and `lower` subcommands.

#include "server/cli/Commands.h"
#include "server/cli/PassFlags.h"
#include "server/cli/Report.h"
#include "server/cli/SplitInput.h"
#include "server/workspace/Config.h"
#include "server/workspace/Files.h"
#include "transforms/Pipeline.h"

#include "llvm/Support/BuryPointer.h"

namespace alsp::server {

using namespace ir;

namespace {

Status transform();
std::string noSuchFlag(StringRef flag);

Subcommand lowerCommand("lower", "Print a file with its affine operations lowered", transform,
                        noSuchFlag);
Subcommand optCommand("opt", "Print a file after the passes, which run in the order given",
                      transform, noSuchFlag);
cl::SubCommandGroup bothCommands{&lowerCommand, &optCommand};

cl::opt<std::string> inputPath(cl::Positional, cl::init("-"), cl::desc("[FILE]"),
                               cl::sub(bothCommands), cl::cat(ownFlags()));
cl::opt<std::string> output("o", cl::value_desc("FILE"), cl::init("-"), cl::desc("Write to FILE"),
                            cl::sub(bothCommands), cl::cat(ownFlags()));
cl::opt<bool>
    changesInPlace("i", cl::desc("Change the file, and keep its comments, locations and layout"),
                   cl::sub(bothCommands), cl::cat(ownFlags()));
cl::opt<bool> printsLocations("mlir-print-debuginfo", cl::desc("Print locations"),
                              cl::sub(bothCommands), cl::cat(ownFlags()));
cl::opt<std::string> splitMarker("split-input-file", cl::ValueOptional, cl::value_desc("MARKER"),
                                 cl::desc("Go on after a `// -----` section that has an error"),
                                 cl::sub(bothCommands), cl::cat(ownFlags()));
cl::opt<std::string> outputMarker("output-split-marker", cl::value_desc("MARKER"),
                                  cl::init(kSplitMarker.str()),
                                  cl::desc("With --split-input-file, the line between two outputs"),
                                  cl::sub(bothCommands), cl::cat(ownFlags()));
cl::opt<bool>
    verifiesComments("verify-diagnostics",
                     cl::desc("Succeed only if the errors are those that the comments expect"),
                     cl::sub(bothCommands), cl::cat(ownFlags()));
cl::opt<bool> distinctArguments(
    "distinct-arguments",
    cl::desc("Take it that callers outside the file pass no buffers that overlap"),
    cl::sub(bothCommands), cl::cat(ownFlags()));

// RUN lines are full of these, and we always behave as they ask.
cl::opt<bool> allowsUnregistered("allow-unregistered-dialect", cl::desc("Always on"),
                                 cl::sub(bothCommands), cl::cat(ownFlags()));
cl::opt<bool> verifiesEach("verify-each", cl::Hidden, cl::desc("Always on"), cl::sub(bothCommands),
                           cl::cat(ownFlags()));
cl::opt<bool> hasOneThread("mlir-disable-threading", cl::Hidden, cl::desc("Always on"),
                           cl::sub(bothCommands), cl::cat(ownFlags()));

PassFlags chosenPasses(optCommand, lowerCommand);

std::string noSuchFlag(StringRef flag) {
  SmallVector<StringRef> known;
  for (const auto &[name, option] : optCommand.OptionsMap)
    if (option->getOptionHiddenFlag() != cl::ReallyHidden && name.size() > 1)
      known.push_back(name);
  StringRef meant = closestSpelling(flag, known);
  return say("there is no pass or option `--", flag, "`",
             meant.empty() ? ". " : say("; did you mean `--", meant, "`? "), listPasses());
}

bool splitsInput() { return splitMarker.getNumOccurrences() > 0; }

void writeErrors(const text::Text &text, ArrayRef<diagnostics::Problem> errors) {
  FileReport report{inputPath};
  for (const diagnostics::Problem &error : errors)
    report.records.push_back(recordOf(text, error));
  writeText(llvm::errs(), report);
}

void writeErrors(const text::Text &text, ArrayRef<Diagnostic> errors) {
  std::vector<diagnostics::Problem> problems;
  problems.reserve(errors.size());
  for (const Diagnostic &error : errors)
    problems.push_back({error});
  writeErrors(text, problems);
}

void writeRemarks(const text::Text &text, ArrayRef<Note> remarks) {
  StringRef path = inputPath.getValue();
  for (const Note &remark : remarks) {
    text::Position at = text.positionOf(remark.range.begin, text::Encoding::CodePoints);
    llvm::errs() << printable(say(path == "-" ? "<stdin>" : path, ":", at.line + 1, ":",
                                  at.column + 1, ": remark: ", remark.message))
                 << "\n";
  }
}

/// An operation that may be another release's is copied as it is, though it may be a mistake.
void warnOfCopiedText(const document::Snapshot &snapshot) {
  std::vector<diagnostics::Problem> warnings;
  for (Diagnostic &each : snapshot.diagnostics(document::FileFixes::Omit))
    if (each.code == Code::OtherRelease)
      warnings.push_back({std::move(each), Severity::Warning});
  writeErrors(snapshot.text(), warnings);
}

Status writeOutput(StringRef printed, Status status) {
  // As with mlir-opt, a run that fails leaves no file behind.
  if (output == "-")
    llvm::outs() << printed;
  else if (status == Status::Fine)
    if (llvm::Error error = writeFile(output, printed))
      return complain(toString(std::move(error)));
  return status;
}

Status runOn(document::Snapshot snapshot, ArrayRef<transforms::Pass> passes) {
  Status status = Status::Fine;
  FailedSections failed;
  if (verifiesComments) {
    std::vector<diagnostics::Problem> problems =
        diagnostics::review(snapshot, {.verifiesExpectations = true, .checksDirectives = false});
    llvm::erase_if(problems, [](const diagnostics::Problem &each) {
      return each.severity != Severity::Error;
    });
    writeErrors(snapshot.text(), problems);
    status = problems.empty() ? Status::Fine : Status::BadInput;
    std::vector<Diagnostic> errors = transforms::errorsIn(snapshot, {0, snapshot.text().size()});
    if (!errors.empty() && !splitsInput())
      return writeOutput("", status);
    snapshot = failed.leaveOut(snapshot, errors);
  }
  transforms::OutputOptions options;
  if (printsLocations)
    options.fileForLocations = inputPath == "-" ? "<stdin>" : inputPath.getValue();
  if (output == "-" && !splitsInput())
    options.stream = &llvm::outs();
  while (true) {
    transforms::Outcome outcome = transforms::runPasses(snapshot, passes, std::nullopt, options);
    if (outcome.isWrongCall)
      return complain(outcome.errors[0].message);
    if (outcome.errors.empty()) {
      if (!verifiesComments)
        warnOfCopiedText(snapshot);
      writeRemarks(snapshot.text(), outcome.remarks);
      return writeOutput(splitsInput() ? failed.joinOutputs(outcome.printed.text, outputMarker)
                                       : outcome.printed.text,
                         status);
    }
    writeErrors(snapshot.text(), outcome.errors);
    status = Status::BadInput;
    size_t failedBefore = failed.count();
    if (splitsInput())
      snapshot = failed.leaveOut(snapshot, outcome.errors);
    if (failed.count() == failedBefore)
      return status;
  }
}

/// Returns why `-i` cannot go with the rest of the command, or an empty string.
StringRef whyNotInPlace(ArrayRef<transforms::Pass> passes) {
  if (inputPath == "-")
    return "-i changes a file, so it cannot take standard input";
  if (output.getNumOccurrences() > 0)
    return "-i and -o each say where the result goes, so give only one of them";
  if (verifiesComments || printsLocations || !splitMarker.empty() ||
      llvm::any_of(passes, std::mem_fn(&transforms::Pass::numbersValues)))
    return "-i keeps the file's own text, so it cannot go with --canonical-names, "
           "--mlir-print-debuginfo, --verify-diagnostics or a split marker";
  return {};
}

Status runInPlace(const document::Snapshot &snapshot, bool hasByteOrderMark,
                  ArrayRef<transforms::Pass> passes) {
  transforms::Outcome outcome =
      transforms::runPasses(snapshot, passes, std::nullopt, {.keepsSource = true});
  if (outcome.isWrongCall)
    return complain(outcome.errors[0].message);
  if (!outcome.errors.empty()) {
    writeErrors(snapshot.text(), outcome.errors);
    return Status::BadInput;
  }
  warnOfCopiedText(snapshot);
  writeRemarks(snapshot.text(), outcome.remarks);
  if (outcome.printed.text != snapshot.text().str())
    if (llvm::Error error =
            writeFile(inputPath, say(hasByteOrderMark ? StringRef(text::kByteOrderMark) : "",
                                     outcome.printed.text)))
      return complain(toString(std::move(error)));
  return Status::Fine;
}

Status transform() {
  std::vector<transforms::Pass> passes;
  if (llvm::Error error = chosenPasses.passes(/*lowersFirst=*/bool(lowerCommand)).moveInto(passes))
    return complain(toString(std::move(error)));
  if (StringRef reason = changesInPlace ? whyNotInPlace(passes) : ""; !reason.empty())
    return complain(reason.str());
  Configs configs;
  const auto &[config, configError] = configs.forFile(inputPath);
  if (!configError.empty())
    return complain(configError);
  llvm::Expected<Source> source = readSource(inputPath);
  if (!source)
    return complain(toString(source.takeError()));
  document::Options options = config->options;
  options.distinctArguments |= distinctArguments;
  if (changesInPlace)
    return runInPlace(document::Snapshot(source->text, options), source->hasByteOrderMark, passes);
  auto snapshot =
      std::make_unique<document::Snapshot>(withUsualMarker(source->text, splitMarker), options);
  Status status = runOn(*snapshot, passes);
  // The process ends next, which frees it sooner.
  llvm::BuryPointer(std::move(snapshot));
  return status;
}

} // namespace
} // namespace alsp::server
