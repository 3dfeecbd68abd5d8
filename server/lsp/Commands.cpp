#include "ide/navigation/Functions.h"
#include "ide/plot/Plot.h"
#include "server/lsp/Debugging.h"
#include "server/lsp/Handlers.h"
#include "server/lsp/Testing.h"
#include "server/lsp/Transforming.h"
#include "transforms/Pipeline.h"

#include <nlohmann/json.hpp>

namespace alsp::server {

using ir::say;
using protocol::ErrorCode;
using protocol::RpcError;

namespace {

bool isOptionOf(StringRef word, StringRef pass) {
  return llvm::any_of(transforms::allPasses(), [&](const transforms::PassInfo &each) {
    return each.name == pass.ltrim('-').split('=').first &&
           llvm::any_of(transforms::optionsOf(each), [&](const transforms::OptionInfo &option) {
             return option.name == word.split('=').first;
           });
  });
}

/// An editor splits what the user types at blanks, so an option may come as a word of its own.
std::vector<std::string> withOptionsJoined(ArrayRef<std::string> words) {
  std::vector<std::string> joined;
  for (const std::string &word : words)
    if (!joined.empty() && isOptionOf(word, joined.back()))
      joined.back() += say(StringRef(joined.back()).contains('=') ? " " : "=", word);
    else
      joined.push_back(word);
  return joined;
}

std::vector<transforms::Pass> passesOf(const Json &argument) {
  std::vector<std::string> names{"lower-affine"};
  if (isGiven(argument, "passes"))
    names = withOptionsJoined(argument["passes"].get<std::vector<std::string>>());
  llvm::Expected<std::vector<transforms::Pass>> passes = transforms::parsePasses(names);
  if (!passes)
    throw RpcError(ErrorCode::InvalidParams, llvm::toString(passes.takeError()));
  return std::move(*passes);
}

/// The part of the document to lower, and its name if it is one function.
struct LoweredPart {
  std::optional<Range> range;
  std::string function;
};

LoweredPart functionNamed(const View &view, const std::string &name) {
  for (const ide::NamedFunction &function : ide::functionsOf(view.snapshot))
    if (function.name == name)
      return {function.range, name};
  throw RpcError(ErrorCode::RequestFailed, say("the file has no function `", name, "`"));
}

/// Whole lines take in the blanks around a function, and so still select just that function.
LoweredPart partAt(const View &view, Range range) {
  auto isBlank = [&](Offset begin, Offset end) {
    return StringRef(view.snapshot.text().slice({begin, end})).trim().empty();
  };
  for (ide::NamedFunction &function : ide::functionsOf(view.snapshot))
    if (range.contains(function.range)) {
      if (isBlank(range.begin, function.range.begin) && isBlank(function.range.end, range.end))
        return {function.range, std::move(function.name)};
      break;
    }
  return {range, ""};
}

Json lower(const View &view, const Json &argument) {
  const text::Text &source = view.snapshot.text();
  LoweredPart part = isGiven(argument, "function") ? functionNamed(view, argument["function"])
                     : isGiven(argument, "range")  ? partAt(view, view.rangeOf(argument["range"]))
                                                   : LoweredPart();
  transforms::Outcome outcome =
      transforms::runPasses(view.snapshot, passesOf(argument), part.range);
  if (outcome.isWrongCall)
    throw RpcError(ErrorCode::InvalidParams, outcome.errors[0].message);
  if (!outcome.errors.empty())
    throw RpcError(ErrorCode::RequestFailed,
                   "cannot lower: " + transforms::summarize(source, outcome.errors));

  text::Text output(outcome.printed.text);
  Json result{{"text", std::move(outcome.printed.text)},
              {"mappings", Json::array()},
              {"remarks", Json::array()}};
  if (!part.function.empty())
    result["function"] = part.function;
  Json &mappings = result["mappings"];
  for (module::Mapping mapping : outcome.printed.mappings)
    mappings.push_back({{"source", view.toLsp(mapping.source)},
                        {"output", toLsp(output, mapping.output, encodingOf(view.client))}});
  for (const ir::Note &remark : outcome.remarks)
    result["remarks"].push_back(
        say("line ", source.lineOf(remark.range.begin) + 1, ": ", remark.message));
  return result;
}

Json plot(const View &view, const Json &argument) {
  llvm::Expected<std::string> svg =
      ide::plot(view.snapshot, view.offsetOf(argument.at("position")));
  if (!svg)
    throw RpcError(ErrorCode::RequestFailed, llvm::toString(svg.takeError()));
  return {{"svg", std::move(*svg)}};
}

struct ServerCommand {
  const char *name;
  Json (*answer)(const View &view, const Json &argument);
};

constexpr ServerCommand kServerCommands[] = {
    {"affine.lower", lower},
    {"affine.plot", plot},
    {"affine.listTransforms", listTransformsCommand},
    {"affine.transform", transformCommand},
    {"affine.listPlaces", listPlacesCommand},
    {"affine.run", runFunctionCommand},
    {"affine.compare", compareWithSavedCommand},
    {"affine.comparePasses", comparePassesCommand},
    {"affine.changes", passChangesCommand},
    {"affine.nextChange", nextChangeCommand},
};

} // namespace

Json executeCommand(const View &view, const Json &params) {
  std::string name = params.at("command");
  for (const ServerCommand &command : kServerCommands)
    if (name == command.name)
      return command.answer(view, params.at("arguments").at(0));
  throw RpcError(ErrorCode::InvalidParams, say("there is no command `", name, "`"));
}

Json commandOptions() {
  Json names = Json::array();
  for (const ServerCommand &command : kServerCommands)
    names.push_back(command.name);
  for (const char *name :
       {kShowRefusalsCommand, kFindTestsCommand, kTestCommand, kUpdateTestCommand})
    names.push_back(name);
  return {{"commands", std::move(names)}};
}

Json passList() {
  Json list = Json::array();
  for (const transforms::PassInfo &pass : transforms::allPasses()) {
    Json options = Json::array();
    for (const transforms::OptionInfo &option : transforms::optionsOf(pass))
      options.push_back({{"name", option.name.str()},
                         {"description", option.help.str()},
                         {"example", say(option.name, option.value.empty() ? "" : "=")}});
    list.push_back({{"name", pass.name.str()},
                    {"description", pass.summary.str()},
                    {"example", say(pass.name, pass.options.empty() ? "" : "=", pass.options)},
                    {"options", std::move(options)}});
  }
  return list;
}

} // namespace alsp::server
