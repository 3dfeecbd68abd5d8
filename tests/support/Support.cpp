#include "support/Support.h"

#include "client/Process.h"
#include "ide/actions/Actions.h"
#include "ide/hover/Hover.h"
#include "transforms/Pipeline.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

#include <filesystem>
#include <fstream>

namespace alsp::test {

namespace fs = std::filesystem;

std::string readFile(const std::string &path) {
  std::ifstream file(path, std::ios::binary);
  REQUIRE_MESSAGE(file.good(), path);
  return {std::istreambuf_iterator<char>(file), {}};
}

bool mentionsInternalError(StringRef text) {
  return text.contains("internal-error") || text.contains("this is a bug in affine-lsp");
}

std::string readProjectFile(const std::string &path) {
  return readFile(fs::path(ALSP_SOURCE_DIR) / path);
}

std::vector<std::string> projectFiles(const std::string &folder) {
  std::vector<std::string> paths;
  for (const fs::directory_entry &entry :
       fs::recursive_directory_iterator(fs::path(ALSP_SOURCE_DIR) / folder))
    if (entry.path().extension() == ".mlir")
      paths.push_back(entry.path().lexically_relative(ALSP_SOURCE_DIR));
  REQUIRE(!paths.empty());
  llvm::sort(paths);
  return paths;
}

std::vector<std::string> sectionsOf(const std::string &text) {
  SmallVector<StringRef> parts;
  StringRef(text).split(parts, "// -----\n");
  return {parts.begin(), parts.end()};
}

document::Snapshot snapshotOf(const std::string &text) {
  return document::Snapshot(text::Text(text));
}

Offset takeCursor(std::string &text) {
  size_t cursor = text.find("$0");
  REQUIRE(cursor != std::string::npos);
  text.erase(cursor, 2);
  return cursor;
}

std::string summary(const std::string &text, const diagnostics::Policy &policy) {
  document::Snapshot snapshot = snapshotOf(text);
  std::vector<std::string> entries;
  for (const diagnostics::Problem &problem : diagnostics::review(snapshot, policy))
    if (problem.severity != ir::Severity::Hint)
      entries.push_back(say(snapshot.text().lineOf(problem.range.begin) + 1, ": ",
                            spellingOf(problem.severity), " ", infoOf(problem.code).spelling));
  return llvm::join(entries, "; ");
}

std::string afterPasses(const std::string &text, const std::vector<std::string> &passes) {
  std::vector<transforms::Pass> pipeline;
  pipeline.reserve(passes.size());
  for (const std::string &name : passes)
    pipeline.push_back(llvm::cantFail(transforms::parsePass(name)));
  transforms::Outcome outcome = transforms::runPasses(snapshotOf(text), pipeline);
  for (const ir::Diagnostic &error : outcome.errors)
    CHECK_MESSAGE(!mentionsInternalError(infoOf(error.code).spelling), error.message, text);
  return outcome.errors.empty() ? outcome.printed.text
                                : say("error: ", infoOf(outcome.errors[0].code).spelling);
}

std::string hoverOver(std::string source) {
  Offset cursor = takeCursor(source);
  std::string shown;
  for (const ide::Paragraph &paragraph :
       ide::hover(snapshotOf(source), cursor).value_or(ide::Hover()).paragraphs)
    shown += paragraph.text + "\n";
  return shown;
}

std::string afterAction(std::string source, StringRef title) {
  Offset cursor = takeCursor(source);
  document::Snapshot snapshot = snapshotOf(source);
  std::string result = "not offered";
  ide::forEachRefactoring(snapshot, cursor, [&](const ide::Refactoring &each) {
    if (!StringRef(each.title).starts_with(title))
      return;
    transforms::Rewrite rewrite =
        each.build ? each.build() : transforms::Rewrite{.refusal = each.refusal};
    result = rewrite.refusal.empty() ? snapshot.text().apply(rewrite.edits).str()
                                     : "refused: " + rewrite.refusal;
  });
  CHECK_MESSAGE(!mentionsInternalError(result), result);
  return result;
}

Sandbox::Sandbox() {
  llvm::SmallString<128> made;
  REQUIRE(!llvm::sys::fs::createUniqueDirectory("affine-lsp-test", made));
  root = made.str();
}

Sandbox::~Sandbox() { fs::remove_all(root); }

void Sandbox::write(const std::string &name, const std::string &contents) const {
  fs::path path = fs::path(root) / name;
  fs::create_directories(path.parent_path());
  std::ofstream(path, std::ios::binary) << contents;
}

std::string Sandbox::read(const std::string &name) const { return readFile(fs::path(root) / name); }

Finished Sandbox::run(const std::string &command, const std::string &input) const {
  write(".in", input);
  std::string script =
      say("cd \"$1\" && PATH=\"$2:$PATH\" && { ", command, "; } <.in >.out 2>.err");
  int status =
      Process({"sh", "-c", script, "sh", root, fs::path(ALSP_BINARY).parent_path()}).wait();
  Finished finished{status, read(".out"), read(".err")};
  CHECK_MESSAGE(!has(finished.errors, "[internal-error]"), command, "\n", finished.errors);
  return finished;
}

} // namespace alsp::test
