#include "server/lit/Helper.h"

#include "ide/update/Update.h"
#include "server/lit/Bash.h"
#include "server/lit/FileCheckRecord.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/raw_ostream.h"

#include <cstdio>

namespace alsp::server {

using ir::say;

namespace {

constexpr size_t kMostInputInMegabytes = 64;

/// Returns nothing if the file cannot be opened. It stops once the limit has been passed.
std::optional<std::string> readFileCheckInput(const std::string &path) {
  std::FILE *file = path == "-" ? stdin : std::fopen(path.c_str(), "rb");
  if (!file)
    return std::nullopt;
  std::string input;
  std::vector<char> block(size_t{64} << 10);
  while (input.size() <= kMostInputInMegabytes << 20 && !std::feof(file) && !std::ferror(file))
    input.append(block.data(), std::fread(block.data(), 1, block.size(), file));
  if (file != stdin)
    std::fclose(file);
  return input;
}

bool standInForFileCheck(ArrayRef<std::string> given) {
  const std::string &scratch = given[0];
  FileCheckRecord record{.step = std::stoul(given[2]), .isNegated = !given[3].empty()};
  SmallVector<StringRef> fromEnvironment;
  if (const char *options = std::getenv("FILECHECK_OPTS"))
    llvm::SplitString(options, fromEnvironment);
  for (StringRef option : fromEnvironment)
    record.arguments.emplace_back(option);
  llvm::append_range(record.arguments, given.drop_front(4));

  lit::FileCheckOptions options = record.options();
  record.readsTest = llvm::sys::fs::equivalent(options.checkFile, given[1]);
  std::optional<std::string> input = readFileCheckInput(options.inputFile);
  std::optional<std::string> checks = readScratchFile(options.checkFile);
  std::string refusal = !options.unknownArgument.empty()
                            ? say("FileCheck has no option ", options.unknownArgument)
                        : !checks ? say("cannot read the check file `", options.checkFile, "`")
                        : !input  ? say("cannot read the input `", options.inputFile, "`")
                        : input->size() > kMostInputInMegabytes << 20
                            ? say("the input is larger than ", kMostInputInMegabytes, " MB")
                        : input->empty() && !options.allowEmpty ? "the input is empty"
                                                                : "";
  if (refusal.empty())
    record.input = std::move(*input);
  std::string folder = startRecord(scratch, record);
  if (!std::freopen(errorsFileOf(folder).c_str(), "w", stderr))
    return false;
  if (!refusal.empty()) {
    llvm::errs() << "error: " << refusal << "\n";
    return false;
  }
  lit::MatchResult result = lit::matchDirectives(text::Text(*checks), record.input, options);
  finishRecord(folder, result);
  return result.passed;
}

bool updateFromRecords(ArrayRef<std::string> given) {
  const std::string &scratch = given[0];
  std::vector<ide::CheckedOutput> outputs;
  for (FileCheckRecord &record : readRecords(scratch))
    if (record.readsTest && !record.isNegated)
      outputs.push_back({record.options(), std::move(record.input)});
  document::Snapshot test{text::Text(readScratchFile(given[1]).value_or(""))};
  llvm::Expected<text::Text> updated = ide::updateDirectives(test, outputs, given.drop_front(2));
  if (!updated) {
    writeScratchFile(say(scratch, "/", kRefusalFile), toString(updated.takeError()));
    return false;
  }
  // Under its final name, the file is always whole.
  std::string partial = say(scratch, "/", kUpdatedFile, ".part");
  writeScratchFile(partial, updated->str());
  return !llvm::sys::fs::rename(partial, say(scratch, "/", kUpdatedFile));
}

} // namespace

bool runHelper(ArrayRef<std::string> arguments) try {
  if (arguments.size() >= 5 && arguments[0] == "filecheck")
    return standInForFileCheck(arguments.drop_front());
  return arguments.size() >= 3 && arguments[0] == "update" &&
         updateFromRecords(arguments.drop_front());
} catch (const std::exception &error) {
  llvm::errs() << "error: " << error.what() << "\n";
  return false;
}

std::string helperCommand(StringRef job) {
  return say(ownProgram(), " test --", kHelperFlag, " -- ", job);
}

} // namespace alsp::server
