#include "ide/actions/Actions.h"
#include "server/lsp/Handlers.h"

#include <nlohmann/json.hpp>

namespace alsp::server {

using protocol::ErrorCode;
using protocol::RpcError;

namespace {

constexpr const char *kQuickFixKind = "quickfix";
constexpr const char *kRewriteKind = "refactor.rewrite";

bool wantsKind(const Json &params, StringRef kind) {
  Json::json_pointer only("/context/only");
  if (!params.contains(only) || !params.at(only).is_array())
    return true;
  return llvm::any_of(params.at(only), [&](const Json &prefix) {
    return kind.starts_with(prefix.get<std::string>());
  });
}

void addRefactoring(const View &view, const Json &position, const ide::Refactoring &refactoring,
                    Json &actions) {
  using Cost = ide::Refactoring::Cost;
  // Editors ask for actions at each move of the cursor.
  if (refactoring.cost == Cost::Huge && !view.client.resolvesActionEdits)
    return;
  Json action{{"title", refactoring.title}, {"kind", kRewriteKind}};
  if (refactoring.cost != Cost::Low && view.client.resolvesActionEdits) {
    action["data"] = {{"uri", view.uri}, {"version", view.version}, {"position", position}};
  } else {
    transforms::Rewrite rewrite = refactoring.build
                                      ? refactoring.build()
                                      : transforms::Rewrite{.refusal = refactoring.refusal};
    if (rewrite.refusal.empty())
      action["edit"] = view.toLsp(rewrite.edits);
    else if (view.client.showsDisabledActions)
      action["disabled"] = {{"reason", rewrite.refusal}};
    else
      return;
  }
  actions.push_back(std::move(action));
}

} // namespace

Json codeActions(const View &view, const Json &params) {
  Range range = view.rangeOf(params.at("range"));
  Json actions = Json::array();
  if (wantsKind(params, kQuickFixKind))
    for (const auto &[fix, problem] : ide::quickFixes(view.snapshot, view.problems, range))
      actions.push_back({{"title", fix.title},
                         {"kind", kQuickFixKind},
                         {"diagnostics", Json::array({view.toLsp(*problem)})},
                         {"isPreferred", fix.isSafe},
                         {"edit", view.toLsp(fix.edits)}});
  if (wantsKind(params, kRewriteKind))
    ide::forEachRefactoring(view.snapshot, range.begin, [&](const ide::Refactoring &each) {
      addRefactoring(view, view.toLsp(range).start, each, actions);
    });
  return actions;
}

Json resolveAction(const View &view, const Json &params) {
  const Json &data = params.at("data");
  if (data.at("version") != view.version)
    throw RpcError(ErrorCode::ContentModified, "the document has changed since this was offered");
  std::string title = params.at("title");
  transforms::Rewrite rewrite{.refusal = "it is not on offer here"};
  ide::forEachRefactoring(view.snapshot, view.offsetOf(data.at("position")),
                          [&](const ide::Refactoring &each) {
                            if (each.title == title && each.build)
                              rewrite = each.build();
                          });
  if (!rewrite.refusal.empty())
    throw RpcError(ErrorCode::RequestFailed, ir::say(title, ": ", rewrite.refusal));
  return {{"title", title}, {"kind", kRewriteKind}, {"edit", view.toLsp(rewrite.edits)}};
}

Json codeActionOptions() {
  return {{"codeActionKinds", Json::array({kQuickFixKind, kRewriteKind})},
          {"resolveProvider", true}};
}

} // namespace alsp::server
