#include "ide/actions/Actions.h"
#include "server/lsp/Handlers.h"
#include "server/lsp/Transforming.h"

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

/// After typing a slip the cursor is at the end of its line, so the line's fixes are offered if
/// there are none at the cursor.
std::vector<ide::QuickFix> quickFixesNear(const View &view, Range range) {
  std::vector<ide::QuickFix> fixes = ide::quickFixes(view.snapshot, view.problems, range);
  if (!fixes.empty() || !range.empty())
    return fixes;
  const text::Text &text = view.snapshot.text();
  return ide::quickFixes(view.snapshot, view.problems, text.lineRange(text.lineOf(range.begin)));
}

/// Sorts the refactorings at one position into those that work and those that are refused.
class RefactoringMenu {
public:
  RefactoringMenu(const View &view, Json position, Json &actions)
      : view(view), position(std::move(position)), actions(actions) {}

  void add(const ide::Refactoring &refactoring) {
    using Cost = ide::Refactoring::Cost;
    if (view.client.previewsTransforms && !refactoring.name.empty())
      return addPreviewed(refactoring);
    // Editors ask for actions at each move of the cursor.
    if (refactoring.cost == Cost::Huge && !view.client.resolvesActionEdits)
      return;
    Json action{{"title", refactoring.title}, {"kind", kRewriteKind}};
    if (refactoring.cost != Cost::Low && view.client.resolvesActionEdits) {
      action["data"] = {{"uri", view.uri}, {"version", view.version}, {"position", position}};
      if (!refactoring.name.empty())
        action["data"]["name"] = refactoring.name;
    } else {
      transforms::Rewrite rewrite = refactoring.build
                                        ? refactoring.build()
                                        : transforms::Rewrite{.refusal = refactoring.refusal};
      if (!rewrite.refusal.empty()) {
        refusals.push_back({{"title", refactoring.title}, {"reason", rewrite.refusal}});
        return;
      }
      action["edit"] = view.toLsp(rewrite.edits);
    }
    actions.push_back(std::move(action));
  }

  /// Many editors hide a disabled action or its reason, so one action that any editor lists shows
  /// all the reasons. It comes after the actions that work.
  void addRefusals() {
    if (refusals.empty())
      return;
    std::string title = refusals.size() == 1
                            ? ir::say("Why not: ", refusals[0]["title"].get<std::string>())
                            : ir::say("Why ", refusals.size(), " transforms are refused");
    addCommand(title, kShowRefusalsCommand, {{"refusals", refusals}});
    if (view.client.showsDisabledActions)
      for (const Json &refusal : refusals)
        actions.push_back({{"title", refusal["title"]},
                           {"kind", kRewriteKind},
                           {"disabled", {{"reason", refusal["reason"]}}}});
  }

private:
  /// The client asks for any values, and then gets the edit with `affine.transform`. A transform
  /// that is refused with its usual values is offered too, since others may do.
  void addPreviewed(const ide::Refactoring &transform) {
    if (!transform.build)
      refusals.push_back({{"title", transform.title}, {"reason", transform.refusal}});
    if (!transform.build && !transform.question)
      return;
    Json argument = describeTransform(view, position, transform);
    std::string title = argument["title"];
    addCommand(title, "affine.startTransform", std::move(argument));
  }

  void addCommand(const std::string &title, const char *name, Json argument) {
    Json command{
        {"title", title}, {"command", name}, {"arguments", Json::array({std::move(argument)})}};
    actions.push_back({{"title", title}, {"kind", kRewriteKind}, {"command", std::move(command)}});
  }

  const View &view;
  Json position;
  Json &actions;
  Json refusals = Json::array();
};

} // namespace

Json codeActions(const View &view, const Json &params) {
  Range range = view.rangeOf(params.at("range"));
  Json actions = Json::array();
  if (wantsKind(params, kQuickFixKind))
    for (const auto &[fix, problem] : quickFixesNear(view, range))
      actions.push_back({{"title", fix.title},
                         {"kind", kQuickFixKind},
                         {"diagnostics", Json::array({view.toLsp(*problem)})},
                         {"isPreferred", fix.isSafe},
                         {"edit", view.toLsp(fix.edits)}});
  if (wantsKind(params, kRewriteKind)) {
    RefactoringMenu menu(view, view.toLsp(range).start, actions);
    ide::forEachRefactoring(view.snapshot, range.begin,
                            [&](const ide::Refactoring &each) { menu.add(each); });
    menu.addRefusals();
  }
  return actions;
}

Json resolveAction(const View &view, const Json &params) {
  const Json &data = params.at("data");
  if (data.at("version") != view.version)
    throw RpcError(ErrorCode::ContentModified, "the document has changed since this was offered");
  std::string title = params.at("title");
  transforms::Rewrite rewrite{.refusal = "it is not on offer here"};
  std::optional<ide::TransformRequest> request;
  if (data.contains("name"))
    request = {data["name"].get<std::string>()};
  ide::forEachRefactoring(
      view.snapshot, view.offsetOf(data.at("position")),
      [&](const ide::Refactoring &each) {
        if (each.title == title && each.build)
          rewrite = each.build();
      },
      request);
  if (!rewrite.refusal.empty())
    throw RpcError(ErrorCode::RequestFailed, ir::say(title, ": ", rewrite.refusal));
  return {{"title", title}, {"kind", kRewriteKind}, {"edit", view.toLsp(rewrite.edits)}};
}

Json refusalsMessage(const Json &params) {
  constexpr int kInformationMessage = 3;
  std::string message;
  for (const Json &refusal : params.at("arguments").at(0).at("refusals"))
    message += ir::say(message.empty() ? "" : "\n", refusal.at("title").get<std::string>(), ": ",
                       refusal.at("reason").get<std::string>());
  return {{"type", kInformationMessage}, {"message", std::move(message)}};
}

Json codeActionOptions() {
  return {{"codeActionKinds", Json::array({kQuickFixKind, kRewriteKind})},
          {"resolveProvider", true}};
}

} // namespace alsp::server
