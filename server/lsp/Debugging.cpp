#include "server/lsp/Debugging.h"

#include "execution/Run.h"
#include "ide/dumps/Comparisons.h"
#include "ide/dumps/PassChanges.h"
#include "ide/query/SymbolTables.h"
#include "server/lsp/Progress.h"
#include "server/workspace/Files.h"

#include <nlohmann/json.hpp>

namespace alsp::server {

using execution::Verdict;
using ir::say;
using protocol::ErrorCode;
using protocol::RpcError;

namespace {

/// What a program prints beyond this is dropped, so that it cannot flood the editor.
constexpr size_t kMostPrintedBytes = 1 << 20;

std::optional<ide::FunctionStatement> chosenFunction(const View &view, const Json &argument,
                                                     StringRef fallback = {}) {
  bool isNamed = isGiven(argument, "function");
  if (!isNamed && !isGiven(argument, "position") && fallback.empty())
    return std::nullopt;
  std::vector<ide::FunctionStatement> functions = ide::functionStatementsOf(view.snapshot);
  if (!isNamed && isGiven(argument, "position")) {
    Range cursor = Range::at(view.offsetOf(argument["position"]));
    for (ide::FunctionStatement &each : functions)
      if (each.statement.range().touches(cursor))
        return std::move(each);
    if (fallback.empty())
      return std::nullopt;
  }
  std::string name = isNamed ? argument["function"].get<std::string>() : fallback.str();
  auto found = std::ranges::find(functions, name, &ide::FunctionStatement::name);
  if (found == functions.end())
    throw RpcError(ErrorCode::RequestFailed,
                   say("the file has no function `", name, "` with a body"));
  return std::move(*found);
}

Json findingToLsp(const View &view, const execution::Finding &finding) {
  Json json = view.toLsp(diagnostics::Problem{
      {.range = finding.range, .message = finding.message, .notes = finding.notes}});
  // The codes are those of `check`.
  json.erase("code");
  return json;
}

std::string locatedLine(const text::Text &text, Range range, const std::string &message) {
  return say("line ", text.lineOf(range.begin) + 1, ": ", message, "\n");
}

/// Notes in the first version can be related to the diagnostic only if that is in this document.
Json comparisonToLsp(const View &view, const ide::FunctionComparison &each) {
  Json json{{"function", each.plainName()},
            {"verdict", spellingOf(each.verdict)},
            {"message", each.message},
            {"range", view.toLsp(each.range)}};
  if (!each.pass.empty())
    json["pass"] = each.pass;
  if (each.isOfDump)
    json["line"] = view.snapshot.text().lineOf(each.range.begin) + 1;
  if (each.verdict != Verdict::Differs)
    return json;
  execution::Finding finding{each.range,
                             say(each.isOfDump ? "this pass" : "the edit", " changes what ",
                                 each.function, " computes: ", each.message)};
  for (const execution::Comparison::Note &note : each.notes)
    if (each.isOfDump || note.side == execution::Side::After)
      finding.notes.push_back({note.range, note.message});
  json["diagnostic"] = findingToLsp(view, finding);
  return json;
}

ide::ComparisonPlan planWithProgress() {
  return {.timesEach = true,
          .onProgress = [](const ide::FunctionComparison &next, size_t done, size_t total) {
            reportProgress(say(next.function, next.pass.empty() ? "" : " after ", next.pass),
                           100 * done / total);
          }};
}

text::Text savedTextOf(const View &view, const Json &argument) {
  if (isGiven(argument, "before"))
    return text::Text(argument["before"].get<std::string>());
  std::optional<std::string> path = protocol::pathOfUri(view.uri);
  if (!path)
    throw RpcError(ErrorCode::RequestFailed, "this document has not been saved");
  llvm::Expected<Source> source = readSource(*path);
  if (!source)
    throw RpcError(ErrorCode::RequestFailed, llvm::toString(source.takeError()));
  return source->text;
}

void requireDump(const View &view) {
  if (!ide::isDump(view.snapshot))
    throw RpcError(ErrorCode::RequestFailed,
                   "this file has no heading of a pass, as --mlir-print-ir-after-all writes them");
}

void addLens(Json &lenses, const View &view, Range range, const std::string &title,
             const char *command = "", Json argument = {}) {
  Json &lens = lenses.emplace_back();
  lens["range"] = view.toLsp(range);
  lens["command"] = {{"title", title}, {"command", command}};
  if (*command == '\0')
    return;
  argument["uri"] = view.uri;
  lens["command"]["arguments"].push_back(std::move(argument));
}

void addHeadingLenses(const View &view, Json &lenses) {
  ide::Dump dump(view.snapshot);
  std::vector<std::optional<ide::ChangeSize>> sizes = ide::changeSizesOf(dump);
  size_t lastChange = 0;
  for (auto [i, size] : llvm::enumerate(sizes))
    lastChange = size && !size->isEmpty() ? i : lastChange;
  bool isFirstHeading = true;
  for (auto [i, section] : llvm::enumerate(dump.sections)) {
    if (section.kind == ide::DumpSection::Kind::NoHeading)
      continue;
    Range heading = section.heading();
    Json here{{"position", view.toLsp(heading).start}};
    if (sizes[i] && !sizes[i]->isEmpty())
      addLens(lenses, view, heading, say("Show changes (", sizes[i]->describe(), ")"),
              "affine.showChanges", here);
    else if (sizes[i] || section.isFirst)
      addLens(lenses, view, heading, sizes[i] ? "No change" : "First version");
    if (i < lastChange)
      addLens(lenses, view, heading, "Next change", "affine.goToChange", here);
    if (std::exchange(isFirstHeading, false))
      addLens(lenses, view, heading, "Find the pass that broke it", "affine.findBadPass");
  }
}

void addFunctionLenses(const View &view, bool hasSavedVersion, Json &lenses) {
  for (const auto &[name, statement] : ide::functionStatementsOf(view.snapshot)) {
    if (!ir::isFunction(*statement.op))
      continue;
    Range range = ide::symbolRangeOf(view.snapshot.text(), statement);
    Json parameters = Json::array();
    for (const execution::Parameter &each : execution::scalarParametersOf(statement))
      parameters.push_back({{"name", each.name}, {"type", say(each.type)}});
    addLens(lenses, view, range, "Run", "affine.runFunction",
            {{"function", name}, {"parameters", std::move(parameters)}});
    if (hasSavedVersion)
      addLens(lenses, view, range, "Compare with saved", "affine.compareWithSaved",
              {{"function", name}});
  }
}

} // namespace

bool isGiven(const Json &argument, const char *name) {
  return argument.contains(name) && !argument[name].is_null();
}

Json runFunctionCommand(const View &view, const Json &argument) {
  ide::FunctionStatement function =
      chosenFunction(view, argument, "@main").value_or(ide::FunctionStatement());
  execution::RunOptions options;
  if (isGiven(argument, "arguments"))
    for (const Json &each : argument["arguments"])
      options.arguments.push_back(each.is_string() ? each.get<std::string>() : each.dump());
  if (isGiven(argument, "seed"))
    options.seed = argument["seed"];
  if (isGiven(argument, "sizes"))
    for (const auto &entry : argument["sizes"].items())
      options.sizes.push_back({entry.key(), entry.value().get<int64_t>()});

  execution::Source source(view.snapshot);
  std::optional<ide::Dump> dump;
  execution::Version version =
      ide::isDump(view.snapshot)
          ? versionIn(dump.emplace(view.snapshot), source, function.statement)
          : execution::Version{&source, function.statement};
  std::string text;
  llvm::Expected<execution::RunResult> result =
      execution::run(version, options, [&](StringRef more) {
        if (text.size() >= kMostPrintedBytes)
          return;
        text += more;
        if (text.size() >= kMostPrintedBytes)
          text += "\n(the rest of the output is left out)\n";
      });
  if (!result)
    throw RpcError(ErrorCode::RequestFailed, llvm::toString(result.takeError()));
  Json json{{"function", function.name}};
  if (const std::optional<execution::Finding> &failure = result->failure) {
    text += locatedLine(view.snapshot.text(), failure->range, failure->message);
    for (const ir::Note &note : failure->notes)
      text += locatedLine(view.snapshot.text(), note.range, note.message);
    json["diagnostic"] = findingToLsp(view, *failure);
  }
  json["text"] = std::move(text);
  return json;
}

Json compareWithSavedCommand(const View &view, const Json &argument) {
  ide::ComparisonPlan plan = planWithProgress();
  if (std::optional<ide::FunctionStatement> function = chosenFunction(view, argument))
    plan.function = function->name;
  document::Snapshot saved(savedTextOf(view, argument), view.snapshot.options());
  ide::FunctionPairs pairs = ide::compareFiles(saved, view.snapshot, plan);
  Json list = Json::array();
  std::string text;
  for (const ide::FunctionComparison &each : pairs.comparisons) {
    list.push_back(comparisonToLsp(view, each));
    text += say(each.function, ": ", spellingOf(each.verdict), ": ", each.message, "\n");
    for (const execution::Comparison::Note &note : each.notes)
      text += note.side == execution::Side::Before
                  ? "  saved " + locatedLine(saved.text(), note.range, note.message)
                  : "  " + locatedLine(view.snapshot.text(), note.range, note.message);
  }
  if (!pairs.onlyBefore.empty())
    text += say("Only the saved file has ", ir::listed(pairs.onlyBefore), ".\n");
  if (!pairs.onlyAfter.empty())
    text += say("The saved file lacks ", ir::listed(pairs.onlyAfter), ".\n");
  return {{"text", text.empty() ? ide::summarize({}, saved.text()) : text},
          {"comparisons", std::move(list)}};
}

Json comparePassesCommand(const View &view, const Json &argument) {
  requireDump(view);
  ide::ComparisonPlan plan = planWithProgress();
  plan.stopsAtDifference = true;
  if (isGiven(argument, "function"))
    plan.function = StringRef(argument["function"].get<std::string>()).split('#').first;
  std::vector<ide::FunctionComparison> comparisons = comparePasses(ide::Dump(view.snapshot), plan);
  Json json{{"comparisons", Json::array()}};
  std::string text = ide::summarize(comparisons, view.snapshot.text());
  for (const ide::FunctionComparison &each : comparisons)
    json["comparisons"].push_back(comparisonToLsp(view, each));
  if (!comparisons.empty() && comparisons.back().verdict == Verdict::Differs) {
    json["culprit"] = json["comparisons"].back();
    text += say(" There, ", comparisons.back().message, ".");
  }
  json["text"] = std::move(text);
  return json;
}

Json passChangesCommand(const View &view, const Json &argument) {
  requireDump(view);
  ide::Dump dump(view.snapshot);
  size_t section = dump.sectionAt(view.offsetOf(argument.at("position")));
  std::optional<ide::PassChanges> changes = ide::changesOf(dump, section);
  if (!changes)
    throw RpcError(ErrorCode::RequestFailed, "the dump has no other version of this section's IR");
  auto side = [&](size_t index, std::string &text) {
    return Json{{"title", dump.sections[index].title}, {"text", std::move(text)}};
  };
  return {{"title", dump.sections[section].title},
          {"before", side(changes->beforeSection, changes->before)},
          {"after", side(changes->afterSection, changes->after)},
          {"added", changes->size.added},
          {"removed", changes->size.removed}};
}

Json nextChangeCommand(const View &view, const Json &argument) {
  requireDump(view);
  ide::Dump dump(view.snapshot);
  std::optional<size_t> next =
      ide::nextChange(dump, dump.sectionAt(view.offsetOf(argument.at("position"))),
                      isGiven(argument, "backwards") && argument["backwards"].get<bool>());
  return next ? Json{{"range", view.toLsp(dump.sections[*next].heading())}} : Json();
}

Json debuggingLenses(const View &view, const Settings &settings) {
  Json lenses = Json::array();
  if (!view.client.debugs)
    return lenses;
  bool isDump = ide::isDump(view.snapshot);
  if (isDump && settings.showsDumpLenses)
    addHeadingLenses(view, lenses);
  if (settings.showsRunLenses)
    addFunctionLenses(view, !isDump && protocol::pathOfUri(view.uri), lenses);
  return lenses;
}

} // namespace alsp::server
