#include "ide/format/Formatter.h"
#include "server/cli/Commands.h"
#include "server/workspace/Config.h"
#include "server/workspace/Files.h"

namespace alsp::server {

using ir::say;

namespace {

Status formatFiles();

Subcommand formatCommand("format", "Indent and space files as mlir-opt prints them", formatFiles);
cl::list<std::string> formatPaths(cl::Positional, cl::OneOrMore, cl::desc("PATH..."),
                                  cl::sub(formatCommand), cl::cat(ownFlags()));
cl::opt<bool> onlyChecks("check", cl::desc("Change nothing; name each file that differs, and fail"),
                         cl::sub(formatCommand), cl::cat(ownFlags()));
cl::opt<bool> inPlace("i", cl::desc("Replace each file that differs"), cl::sub(formatCommand),
                      cl::cat(ownFlags()));

std::string placeOf(StringRef path, const text::Text &text, Offset offset) {
  text::Position position = text.positionOf(offset, text::Encoding::CodePoints);
  return say(path == "-" ? "<stdin>" : path, ":", position.line + 1, ":", position.column + 1,
             ": ");
}

/// Says why some of the file stays as it is. False if it is no text at all.
bool reportObstacle(StringRef path, const document::Snapshot &snapshot) {
  for (const ir::Diagnostic &diagnostic : snapshot.diagnostics(document::FileFixes::Omit)) {
    bool isText = diagnostic.code != ir::Code::NotText;
    if (isText && diagnostic.code != ir::Code::UnbalancedBrace)
      continue;
    llvm::errs() << placeOf(path, snapshot.text(), diagnostic.range.begin)
                 << (isText ? "warning: this section stays as it is: " : "error: ")
                 << diagnostic.message << "\n";
    return isText;
  }
  return true;
}

Status formatFile(const std::string &path, const Config &config) {
  llvm::Expected<Source> source = readSource(path);
  if (!source)
    return complain(toString(source.takeError()));
  document::Snapshot snapshot(source->text, config.options);
  if (!reportObstacle(path, snapshot))
    return Status::BadInput;
  std::vector<text::Edit> edits = ide::format(snapshot, {0, source->text.size()});
  if (onlyChecks) {
    if (!edits.empty())
      llvm::outs() << placeOf(path, source->text, edits[0].range.begin) << "not formatted\n";
    return edits.empty() ? Status::Fine : Status::BadInput;
  }
  std::string formatted = say(source->hasByteOrderMark ? StringRef(text::kByteOrderMark) : "",
                              source->text.apply(edits).str());
  if (!inPlace)
    llvm::outs() << formatted;
  else if (llvm::Error error = edits.empty() ? llvm::Error::success() : writeFile(path, formatted))
    return complain(toString(std::move(error)));
  return Status::Fine;
}

Status formatFiles() {
  if (inPlace && onlyChecks)
    return complain("-i changes files and --check does not, so give only one of them");
  if (inPlace && llvm::is_contained(formatPaths, "-"))
    return complain("-i changes files, so it cannot take standard input");
  FoundFiles found = findFiles(formatPaths);
  if (found.paths.empty())
    found.failures.push_back(
        say("found no .mlir file in ", ir::listed(ArrayRef<std::string>(formatPaths))));
  Status status = Status::Fine;
  Configs configs;
  for (const std::string &path : found.paths) {
    const auto &[config, error] = configs.forFile(path);
    // To print nothing for an excluded file would empty it in an editor that filters through us.
    bool isSkipped = (inPlace || onlyChecks) && path != "-" && config->excludes(path);
    if (!error.empty() && !llvm::is_contained(found.failures, error))
      found.failures.push_back(error);
    if (error.empty() && !isSkipped)
      status = std::max(status, formatFile(path, *config));
  }
  llvm::outs().flush();
  for (const std::string &failure : found.failures)
    status = complain(failure);
  return status;
}

} // namespace
} // namespace alsp::server
