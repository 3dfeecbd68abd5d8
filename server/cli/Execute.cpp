// The `run` and `compare` subcommands.

#include "execution/Run.h"
#include "ide/dumps/Comparisons.h"
#include "server/cli/Commands.h"
#include "server/cli/Report.h"
#include "server/workspace/Config.h"
#include "server/workspace/Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <nlohmann/json.hpp>

namespace alsp::server {

using execution::Verdict;
using ir::say;

namespace {

Status runFunction();
Status compareVersions();

Subcommand runCommand("run", "Execute a function, and print its results", runFunction);
Subcommand
    compareCommand("compare",
                   "Say whether two files compute the same, or which pass of a dump changes that",
                   compareVersions);
cl::SubCommandGroup executingCommands{&runCommand, &compareCommand};

cl::list<std::string> runWords(cl::Positional, cl::desc("FILE [ARG...]"), cl::sub(runCommand),
                               cl::cat(ownFlags()));
/// A negative argument looks like a flag, and so arrives here.
cl::list<std::string> dashedWords(cl::Sink, cl::ReallyHidden, cl::sub(runCommand),
                                  cl::cat(ownFlags()));
cl::opt<uint64_t> dataSeed("seed", cl::value_desc("N"),
                           cl::desc("Fill the buffers from this seed (default 0)"),
                           cl::sub(runCommand), cl::cat(ownFlags()));
cl::opt<uint64_t> mostSteps("max-steps", cl::value_desc("N"), cl::init(execution::kDefaultSteps),
                            cl::desc("Stop after about N operations (default 10000000000)"),
                            cl::sub(runCommand), cl::cat(ownFlags()));

enum class VerdictFormat : uint8_t { Text, Json };
cl::list<std::string> comparedPaths(cl::Positional, cl::desc("BEFORE AFTER | DUMP"),
                                    cl::sub(compareCommand), cl::cat(ownFlags()));
cl::opt<VerdictFormat>
    verdictFormat("format", cl::desc("How to write the verdicts"),
                  cl::values(clEnumValN(VerdictFormat::Text, "text", "for people (the default)"),
                             clEnumValN(VerdictFormat::Json, "json", "for scripts")),
                  cl::sub(compareCommand), cl::cat(ownFlags()));
cl::opt<unsigned> mostSeconds("timeout", cl::value_desc("SECONDS"),
                              cl::init(execution::kDefaultComparisonTime.count()),
                              cl::desc("Answer within this time (default 10)"),
                              cl::sub(compareCommand), cl::cat(ownFlags()));

cl::opt<std::string> entryName("entry", cl::value_desc("NAME"),
                               cl::desc("The function to run (default main), or to compare"),
                               cl::sub(executingCommands), cl::cat(ownFlags()));
cl::list<std::string> sizeWords("size", cl::value_desc("NAME=N"),
                                cl::desc("Fix an integer argument, or a memref's dynamic sizes"),
                                cl::sub(executingCommands), cl::cat(ownFlags()));
cl::opt<uint64_t> mostMegabytes("max-memory", cl::value_desc("MB"),
                                cl::init(execution::kDefaultMegabytes),
                                cl::desc("The memory that one execution may use (default 1024)"),
                                cl::sub(executingCommands), cl::cat(ownFlags()));

struct LoadedFile {
  std::string path;
  document::Snapshot snapshot;
};

llvm::Expected<LoadedFile> loadFile(const std::string &path) {
  Configs configs;
  const auto &[config, configError] = configs.forFile(path);
  if (!configError.empty())
    return llvm::createStringError(configError);
  llvm::Expected<Source> source = readSource(path);
  if (!source)
    return source.takeError();
  return LoadedFile{path, document::Snapshot(source->text, config->options)};
}

llvm::Expected<std::vector<execution::SizeChoice>> chosenSizes() {
  std::vector<execution::SizeChoice> sizes;
  for (const std::string &word : sizeWords) {
    auto [name, number] = StringRef(word).split('=');
    if (name.empty() || number.getAsInteger(10, sizes.emplace_back(name.str()).value))
      return llvm::createStringError(say("--size takes NAME=N, as in %N=16, and not `", word, "`"));
  }
  return sizes;
}

void writePlace(llvm::raw_ostream &out, const LoadedFile &file, StringRef label, Range range,
                const std::string &message) {
  using Colors = llvm::raw_ostream::Colors;
  writeRemark(out, file.path,
              recordOf(file.snapshot.text(), {{.range = range, .message = message}}), label,
              label == "error" ? Colors::RED : Colors::CYAN, "");
}

bool hasError(const LoadedFile &file) {
  return execution::Source(file.snapshot).errorIn({0, file.snapshot.text().size()}) != nullptr;
}

/// Text that has an error may hide a function, so it is no ground for saying that there is none.
bool writeFirstError(const LoadedFile &file) {
  execution::Source source(file.snapshot);
  const ir::Diagnostic *error = source.errorIn({0, file.snapshot.text().size()});
  if (error)
    writePlace(llvm::errs(), file, "error", error->range, error->message);
  return error != nullptr;
}

/// The file and the arguments, in the order in which they were given.
llvm::Expected<std::vector<std::string>> wordsOfRun() {
  std::map<unsigned, std::string> words;
  for (auto [i, word] : llvm::enumerate(runWords))
    words[runWords.getPosition(i)] = word;
  for (auto [i, word] : llvm::enumerate(dashedWords)) {
    if (word != "-inf" && !llvm::isDigit(word[1]) && word[1] != '.')
      return llvm::createStringError(say("`run` has no option `", word, "`"));
    words[dashedWords.getPosition(i)] = word;
  }
  if (words.empty())
    return llvm::createStringError("`run` takes a file, or `-` for standard input");
  auto values = llvm::make_second_range(words);
  return std::vector<std::string>(values.begin(), values.end());
}

Status runEntry(const LoadedFile &file, const execution::RunOptions &options) {
  std::vector<ide::FunctionStatement> functions = ide::functionStatementsOf(file.snapshot);
  std::string wanted = say("@", entryName.empty() ? "main" : StringRef(entryName).ltrim('@'));
  auto entry = std::ranges::find(functions, wanted, &ide::FunctionStatement::name);
  if (entry == functions.end())
    entry = llvm::find_if(functions,
                          [&](const auto &each) { return each.name.ends_with("::" + wanted); });
  if (entry == functions.end()) {
    if (writeFirstError(file))
      return Status::BadInput;
    SmallVector<std::string> names;
    for (const ide::FunctionStatement &each : functions)
      names.push_back(each.name);
    return complain(
        say("there is no function ", wanted, " with a body",
            names.empty() ? "" : say("; choose ", ir::listed(names, "or"), " with --entry")));
  }
  execution::Source source(file.snapshot);
  std::optional<ide::Dump> dump;
  execution::Version version =
      ide::isDump(file.snapshot) ? versionIn(dump.emplace(file.snapshot), source, entry->statement)
                                 : execution::Version{&source, entry->statement};
  llvm::Expected<execution::RunResult> result =
      execution::run(version, options, [](StringRef text) { llvm::outs() << text; });
  if (!result)
    return complain(toString(result.takeError()));
  if (!result->failure)
    return Status::Fine;
  llvm::outs().flush();
  using enum execution::Stop::Kind;
  writePlace(llvm::errs(), file, "error", result->failure->range,
             say(result->failure->message, result->cause == MemoryLimit ? "; see --max-memory"
                                           : result->steps >= mostSteps ? "; see --max-steps"
                                                                        : ""));
  for (const ir::Note &note : result->failure->notes)
    writePlace(llvm::errs(), file, "note", note.range, note.message);
  return Status::BadInput;
}

Status runFunction() {
  std::vector<std::string> words;
  execution::RunOptions options{.seed = dataSeed, .limits = {mostSteps, mostMegabytes}};
  if (llvm::Error error = wordsOfRun().moveInto(words))
    return complain(toString(std::move(error)));
  if (llvm::Error error = chosenSizes().moveInto(options.sizes))
    return complain(toString(std::move(error)));
  options.arguments.assign(words.begin() + 1, words.end());
  llvm::Expected<LoadedFile> file = loadFile(words[0]);
  return file ? runEntry(*file, options) : complain(toString(file.takeError()));
}

/// Compares files in turn, and writes what it finds.
class ComparisonWriter {
public:
  explicit ComparisonWriter(ide::ComparisonPlan plan) : plan(std::move(plan)) {}

  /// A dump is given as both files.
  llvm::Error add(const std::string &beforePath, const std::string &afterPath, bool isDump) {
    llvm::Expected<LoadedFile> before = loadFile(beforePath);
    if (!before)
      return before.takeError();
    llvm::Expected<LoadedFile> after = isDump ? *before : loadFile(afterPath);
    if (!after)
      return after.takeError();
    if (isDump && !ide::isDump(before->snapshot))
      return llvm::createStringError(
          say(beforePath, " has no heading of a pass; give two files, or the output of "
                          "--mlir-print-ir-after-all"));
    noteUsedSizes(*before);
    noteUsedSizes(*after);
    ide::FunctionPairs pairs =
        isDump ? ide::FunctionPairs{comparePasses(ide::Dump(before->snapshot), plan)}
               : compareFiles(before->snapshot, after->snapshot, plan);
    if (!isDump &&
        (pairs.comparisons.empty() || !pairs.onlyBefore.empty() || !pairs.onlyAfter.empty()))
      hasFinding |= writeFirstError(*before) || writeFirstError(*after);
    auto hasVerdict = [&](Verdict wanted) {
      return llvm::any_of(pairs.comparisons,
                          [&](const auto &each) { return each.verdict == wanted; });
    };
    hasFinding |= hasVerdict(Verdict::Differs) || (!isDump && hasVerdict(Verdict::Unknown) &&
                                                   (hasError(*before) || hasError(*after)));
    comparisonCount += pairs.comparisons.size();
    hasUnpaired |= !pairs.onlyBefore.empty();
    for (const ide::FunctionComparison &each : pairs.comparisons) {
      if (verdictFormat == VerdictFormat::Json)
        addJson(each, *before, *after);
      else
        addText(each, *before, *after);
    }
    if (verdictFormat == VerdictFormat::Json)
      return llvm::Error::success();
    for (auto [names, file] : {std::pair(&pairs.onlyBefore, &*before), {&pairs.onlyAfter, &*after}})
      if (!names->empty())
        llvm::outs() << printable(say("Only ", file->path, " has ", ir::listed(*names), "."))
                     << "\n";
    // Only a verdict's line names its file.
    if (pairs.comparisons.empty() && !llvm::is_contained(comparedPaths, afterPath))
      llvm::outs() << printable(afterPath) << ": ";
    llvm::outs() << printable(ide::summarize(pairs.comparisons, after->snapshot.text())) << "\n";
    return llvm::Error::success();
  }

  Status finish() {
    if (verdictFormat == VerdictFormat::Json)
      llvm::outs() << Json{{"comparisons", entries}}.dump(2, ' ', false,
                                                          Json::error_handler_t::replace)
                   << "\n";
    else
      llvm::outs() << "Every verdict is for memref arguments that do not overlap.\n";
    for (const execution::SizeChoice &choice : plan.sizes)
      if (!usedSizes.contains(choice.name))
        return complain(
            say("no function has a size `", choice.name, "` that can be ", choice.value));
    if (!plan.function.empty() && comparisonCount == 0 && !hasFinding)
      return complain(say("there are no two versions of `", plan.function, "` to compare"));
    if (hasUnpaired && comparisonCount == 0 && !hasFinding)
      return complain("the two have no function in common");
    return hasFinding ? Status::BadInput : Status::Fine;
  }

private:
  using Json = nlohmann::ordered_json;

  void noteUsedSizes(const LoadedFile &file) {
    for (const execution::SizeChoice &choice : plan.sizes)
      for (const ide::FunctionStatement &each : ide::functionStatementsOf(file.snapshot))
        if (execution::Inputs inputs;
            applyChoice(choice, execution::parametersOf(each.statement), inputs))
          usedSizes.insert(choice.name);
  }

  void addJson(const ide::FunctionComparison &each, const LoadedFile &before,
               const LoadedFile &after) {
    Json entry{{"function", each.plainName()}, {"verdict", spellingOf(each.verdict)}};
    if (!each.pass.empty())
      entry["pass"] = each.pass;
    if (each.isOfDump)
      entry["line"] = after.snapshot.text().lineOf(each.range.begin) + 1;
    entry["message"] = each.message;
    entry["path"] = after.path;
    for (const execution::Comparison::Note &note : each.notes) {
      const LoadedFile &file = note.side == execution::Side::Before ? before : after;
      text::Position at =
          file.snapshot.text().positionOf(note.range.begin, text::Encoding::CodePoints);
      entry["notes"].push_back({{"path", file.path},
                                {"line", at.line + 1},
                                {"column", at.column + 1},
                                {"message", note.message}});
    }
    entries.push_back(std::move(entry));
  }

  static void addText(const ide::FunctionComparison &each, const LoadedFile &before,
                      const LoadedFile &after) {
    using Colors = llvm::raw_ostream::Colors;
    constexpr std::array kColors{Colors::GREEN, Colors::GREEN, Colors::BLUE, Colors::RED,
                                 Colors::MAGENTA};
    llvm::outs() << printable(say(after.path == "-" ? "<stdin>" : after.path, ":",
                                  after.snapshot.text().lineOf(each.range.begin) + 1, ": ",
                                  each.function, each.pass.empty() ? "" : " after ", each.pass,
                                  ": "));
    llvm::outs().changeColor(kColors[static_cast<size_t>(each.verdict)], /*Bold=*/true)
        << spellingOf(each.verdict);
    llvm::outs().resetColor() << ": " << printable(each.message) << "\n";
    for (const execution::Comparison::Note &note : each.notes)
      writePlace(llvm::outs(), note.side == execution::Side::Before ? before : after, "note",
                 note.range, note.message);
  }

  ide::ComparisonPlan plan;
  Json entries = Json::array();
  std::set<std::string> usedSizes;
  size_t comparisonCount = 0;
  bool hasUnpaired = false;
  bool hasFinding = false;
};

/// Two folders pair the files that have the same path within them. One folder holds dumps.
llvm::Error addPaths(ComparisonWriter &writer, const std::string &first, const std::string &last) {
  bool isDump = comparedPaths.size() == 1;
  if (!llvm::sys::fs::is_directory(first))
    return writer.add(first, last, isDump);
  if (!llvm::sys::fs::is_directory(last))
    return llvm::createStringError(say(first, " is a folder, and ", last, " is not"));
  FoundFiles found = findFiles(first);
  if (!found.failures.empty())
    return llvm::createStringError(found.failures[0]);
  for (const std::string &path : found.paths) {
    llvm::SmallString<128> partner(last);
    llvm::sys::path::append(partner, StringRef(path).drop_front(first.size()));
    if (llvm::Error error = writer.add(path, partner.str().str(), isDump))
      return error;
  }
  return llvm::Error::success();
}

Status compareVersions() {
  if (comparedPaths.empty() || comparedPaths.size() > 2)
    return complain("`compare` takes two files, or one dump");
  if (llvm::count(comparedPaths, "-") > 1)
    return complain("only one of the two files can be standard input");
  ide::ComparisonPlan plan{.megabytes = mostMegabytes,
                           .totalTime = std::chrono::seconds(mostSeconds),
                           .function = entryName};
  if (llvm::Error error = chosenSizes().moveInto(plan.sizes))
    return complain(toString(std::move(error)));
  ComparisonWriter writer(std::move(plan));
  if (llvm::Error error =
          addPaths(writer, comparedPaths[0], comparedPaths[comparedPaths.size() - 1]))
    return complain(toString(std::move(error)));
  return writer.finish();
}

} // namespace
} // namespace alsp::server
