#include "server/lsp/Transforming.h"

#include "dialects/Views.h"
#include "document/Walk.h"
#include "ide/navigation/Functions.h"
#include "ide/query/SymbolTables.h"
#include "server/lsp/Debugging.h"

#include "llvm/ADT/MapVector.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace alsp::server {

using ir::say;
using protocol::ErrorCode;
using protocol::RpcError;

namespace {

constexpr const char *kNothingToTransform =
    "the cursor is in no affine loop or structured operation";

} // namespace

Json describeTransform(const View &view, const Json &position, const ide::Refactoring &transform) {
  Json json{{"uri", view.uri},
            {"version", view.version},
            {"position", position},
            {"name", transform.name},
            {"title", transform.title}};
  if (const std::optional<ide::Question> &question = transform.question) {
    json["title"] = question->title + "…";
    json["question"] = {{"prompt", question->prompt}, {"usual", question->usual}};
  }
  if (transform.isRemedy)
    json["isRemedy"] = true;
  if (!transform.refusal.empty())
    json["refusal"] = transform.refusal;
  return json;
}

Json listTransformsCommand(const View &view, const Json &argument) {
  const Json &position = argument.at("position");
  Json::array_t list;
  ide::forEachRefactoring(
      view.snapshot, view.offsetOf(position),
      [&](const ide::Refactoring &each) {
        // A refusal that has no name is that of all transforms.
        if (each.name.empty())
          throw RpcError(ErrorCode::RequestFailed, each.refusal);
        list.push_back(describeTransform(view, position, each));
      },
      ide::TransformRequest());
  if (list.empty())
    throw RpcError(ErrorCode::RequestFailed, kNothingToTransform);
  std::ranges::stable_partition(list, [](const Json &each) { return !each.contains("refusal"); });
  Json result;
  result["transforms"] = std::move(list);
  return result;
}

Json transformCommand(const View &view, const Json &argument) {
  if (isGiven(argument, "version") && argument["version"] != view.version)
    throw RpcError(ErrorCode::RequestFailed, "the file has changed since this was offered");
  ide::TransformRequest request{argument.at("name").get<std::string>()};
  if (request.name.empty())
    throw RpcError(ErrorCode::InvalidParams, "the name of the transform is empty");
  if (isGiven(argument, "input"))
    request.input = argument["input"].get<std::string>();
  Json result;
  ide::forEachRefactoring(
      view.snapshot, view.offsetOf(argument.at("position")),
      [&](const ide::Refactoring &each) {
        transforms::Rewrite rewrite =
            each.build ? each.build() : transforms::Rewrite{.refusal = each.refusal};
        Json json{{"title", each.title}};
        if (!rewrite.refusal.empty())
          json["refusal"] = rewrite.refusal;
        else
          json["edits"] = view.textEditsOf(rewrite.edits);
        if (rewrite.refusal.empty() && !each.remark.empty())
          json["remark"] = each.remark;
        if (!each.isRemedy)
          result = std::move(json);
        else if (rewrite.refusal.empty())
          result["remedy"] = std::move(json);
      },
      request);
  if (result.is_null())
    throw RpcError(ErrorCode::RequestFailed,
                   say("there is no transform `", request.name, "` here"));
  return result;
}

Json listPlacesCommand(const View &view, const Json &argument) {
  constexpr size_t kMostPlaces = 200;
  Range range{0, view.snapshot.text().size()};
  if (isGiven(argument, "function"))
    for (const ide::NamedFunction &function : ide::functionsOf(view.snapshot))
      if (argument["function"] == function.name)
        range = function.range;
  llvm::MapVector<StringRef, size_t> loops;
  llvm::MapVector<StringRef, size_t> functions;
  document::inspectAll(view.snapshot, range, [&](const document::Visit &visit) {
    const ir::Operation &op = *visit.op;
    if (!op.isOperation() || op.regions.empty() || !range.contains(visit.range()))
      return;
    if (std::optional<dialects::Loop> loop = dialects::asLoop(op))
      for (const ir::Value &variable : loop->variables)
        ++loops[variable.name.text()];
    else if (op.symbol && ide::isCallable(op) && op.regions[0].blockCount > 0)
      ++functions[op.symbol.text()];
  });
  Json places = Json::array();
  for (auto [names, noun] : {std::pair{&loops, "loop"}, {&functions, "function"}})
    for (auto [name, count] : names->getArrayRef().take_front(kMostPlaces))
      places.push_back({{"name", name.str()},
                        {"description", ir::counted(count, noun)},
                        {"example", name.str()}});
  return {{"places", std::move(places)}};
}

} // namespace alsp::server
