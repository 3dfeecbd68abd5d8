#include "server/lsp/Features.h"

#include "ide/Actions.h"
#include "ide/Hover.h"
#include "server/lsp/Handlers.h"
#include "transforms/Passes.h"

#include "llvm/ADT/StringExtras.h"

#include <nlohmann/json.hpp>

namespace alsp::server {

using namespace ir;
using protocol::ErrorCode;
using protocol::RpcError;

namespace {

constexpr const char *kLowerCommand = "affine.lower";
constexpr const char *kQuickFixKind = "quickfix";
constexpr const char *kRewriteKind = "refactor.rewrite";

std::string toMarkdown(const ide::Paragraph &paragraph) {
  if (paragraph.style == ide::Paragraph::Style::Code)
    return protocol::fenceMarkdown(paragraph.text, "mlir");
  std::string text = protocol::escapeMarkdown(paragraph.text);
  return paragraph.style == ide::Paragraph::Style::Heading ? say("**", text, "**") : text;
}

Json hover(const View &view, const Json &params) {
  std::optional<ide::Hover> found = ide::hover(view.snapshot, view.offsetOf(params.at("position")));
  if (!found)
    return nullptr;
  bool isMarkdown = view.client.showsMarkdown;
  SmallVector<std::string> paragraphs;
  for (const ide::Paragraph &paragraph : found->paragraphs)
    paragraphs.push_back(isMarkdown ? toMarkdown(paragraph) : paragraph.text);
  return {{"range", view.toLsp(found->range)},
          {"contents",
           {{"kind", isMarkdown ? "markdown" : "plaintext"},
            {"value", llvm::join(paragraphs, isMarkdown ? "\n\n" : "\n")}}}};
}

RpcError refusal(const View &view, ArrayRef<Diagnostic> errors) {
  return {ErrorCode::RequestFailed,
          say("cannot lower: line ", view.snapshot.text().lineOf(errors[0].range.begin) + 1, ": ",
              errors[0].message,
              errors.size() > 1 ? say(" (and ", errors.size() - 1, " more)") : "")};
}

bool wantsKind(const Json &params, StringRef kind) {
  Json::json_pointer only("/context/only");
  if (!params.contains(only) || !params.at(only).is_array())
    return true;
  return llvm::any_of(params.at(only), [&](const Json &prefix) {
    return kind.starts_with(prefix.get<std::string>());
  });
}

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
  if (!wantsKind(params, kRewriteKind))
    return actions;
  for (const Fix &rewrite : ide::mapActions(view.snapshot, range.begin))
    actions.push_back(
        {{"title", rewrite.title}, {"kind", kRewriteKind}, {"edit", view.toLsp(rewrite.edits)}});
  for (const ide::Lowerable &target : ide::lowerablesAt(view.snapshot, range.begin)) {
    Json action{{"title", target.title}, {"kind", kRewriteKind}};
    if (view.client.resolvesActionEdits && target.hasRegions) {
      action["data"] = {
          {"uri", view.uri}, {"version", view.version}, {"range", view.toLsp(target.operation)}};
    } else {
      transforms::InPlace lowered = transforms::lowerInPlace(view.snapshot, target.operation);
      if (lowered.edits.empty())
        continue;
      action["edit"] = view.toLsp(lowered.edits);
    }
    actions.push_back(std::move(action));
  }
  return actions;
}

Json resolveAction(const View &view, const Json &params) {
  const Json &data = params.at("data");
  if (data.at("version") != view.version)
    throw RpcError(ErrorCode::ContentModified, "the document has changed since this was offered");
  transforms::InPlace lowered =
      transforms::lowerInPlace(view.snapshot, view.rangeOf(data.at("range")));
  if (!lowered.errors.empty())
    throw refusal(view, lowered.errors);
  return {{"title", params.at("title").get<std::string>()},
          {"kind", kRewriteKind},
          {"edit", view.toLsp(lowered.edits)}};
}

SmallVector<const transforms::Pass *> passesOf(const Json &argument) {
  if (!argument.contains("passes") || argument["passes"].is_null())
    return {transforms::findPass("lower-affine")};
  SmallVector<const transforms::Pass *> passes;
  for (const std::string &name : argument["passes"].get<std::vector<std::string>>())
    if (!passes.emplace_back(transforms::findPass(StringRef(name).ltrim('-'))))
      throw RpcError(ErrorCode::InvalidParams, say("there is no pass `", name, "`"));
  return passes;
}

Json executeCommand(const View &view, const Json &params) {
  if (std::string command = params.at("command"); command != kLowerCommand)
    throw RpcError(ErrorCode::InvalidParams, say("there is no command `", command, "`"));
  const Json &argument = params.at("arguments").at(0);
  std::optional<Range> selection;
  if (argument.contains("range") && !argument["range"].is_null())
    selection = view.rangeOf(argument["range"]);
  transforms::Outcome outcome = transforms::runPasses(view.snapshot, passesOf(argument), selection);
  if (!outcome.errors.empty())
    throw refusal(view, outcome.errors);

  text::Text output(outcome.printed.text);
  Json mappings = Json::array();
  for (Mapping mapping : outcome.printed.mappings)
    mappings.push_back({{"source", view.toLsp(mapping.source)},
                        {"output", toLsp(output, mapping.output, encodingOf(view.client))}});
  Json result{{"text", std::move(outcome.printed.text)}};
  result["mappings"] = std::move(mappings);
  return result;
}

constexpr Feature kFeatures[] = {
    {"textDocument/hover", "/textDocument/uri", hover},
    {"textDocument/definition", "/textDocument/uri", definition},
    {"textDocument/declaration", "/textDocument/uri", definition},
    {"textDocument/references", "/textDocument/uri", references},
    {"textDocument/documentHighlight", "/textDocument/uri", highlights},
    {"textDocument/prepareRename", "/textDocument/uri", prepareRename},
    {"textDocument/rename", "/textDocument/uri", rename},
    {"textDocument/documentLink", "/textDocument/uri", documentLinks},
    {"textDocument/documentSymbol", "/textDocument/uri", documentSymbols},
    {"textDocument/foldingRange", "/textDocument/uri", foldingRanges},
    {"textDocument/selectionRange", "/textDocument/uri", selectionRanges},
    {"textDocument/prepareCallHierarchy", "/textDocument/uri", prepareCallHierarchy},
    {"textDocument/completion", "/textDocument/uri", completion},
    {"textDocument/signatureHelp", "/textDocument/uri", signatureHelp},
    {"textDocument/formatting", "/textDocument/uri", formatting},
    {"textDocument/rangeFormatting", "/textDocument/uri", formatting},
    {"textDocument/semanticTokens/full", "/textDocument/uri", semanticTokens},
    {"textDocument/semanticTokens/range", "/textDocument/uri", semanticTokens},
    {"callHierarchy/incomingCalls", "/item/uri", incomingCalls},
    {"callHierarchy/outgoingCalls", "/item/uri", outgoingCalls},
    {"textDocument/codeAction", "/textDocument/uri", codeActions},
    {"codeAction/resolve", "/data/uri", resolveAction},
    {"workspace/executeCommand", "/arguments/0/uri", executeCommand},
};

} // namespace

const Feature *findFeature(StringRef method) {
  const Feature *found =
      llvm::find_if(kFeatures, [&](const Feature &each) { return each.method == method; });
  return found == std::end(kFeatures) ? nullptr : found;
}

Json capabilitiesFor(const protocol::ClientCapabilities &client) {
  constexpr int kIncremental = 2;
  return {{"positionEncoding", client.prefersUtf8 ? "utf-8" : "utf-16"},
          {"textDocumentSync", {{"openClose", true}, {"change", kIncremental}, {"save", true}}},
          {"hoverProvider", true},
          {"definitionProvider", true},
          {"declarationProvider", true},
          {"referencesProvider", true},
          {"documentHighlightProvider", true},
          {"renameProvider", client.preparesRename ? Json{{"prepareProvider", true}} : Json(true)},
          {"documentLinkProvider", {{"resolveProvider", false}}},
          {"documentSymbolProvider", true},
          {"workspaceSymbolProvider", true},
          {"workspace", {{"workspaceFolders", {{"supported", true}, {"changeNotifications", true}}}}},
          {"foldingRangeProvider", true},
          {"selectionRangeProvider", true},
          {"callHierarchyProvider", true},
          {"completionProvider", {{"triggerCharacters", Json::array({"%", "@", "#", "!", "^", ".", "\""})}}},
          {"signatureHelpProvider", {{"triggerCharacters", Json::array({"(", "[", ","})}, {"retriggerCharacters", Json::array({")", "]"})}}},
          {"documentFormattingProvider", true},
          {"documentRangeFormattingProvider", true},
          {"semanticTokensProvider", {{"legend", semanticTokensLegend(client)}, {"full", true}, {"range", true}}},
          {"inlayHintProvider", true},
          {"codeActionProvider",
           {{"codeActionKinds", Json::array({kQuickFixKind, kRewriteKind})},
            {"resolveProvider", true}}},
          {"executeCommandProvider", {{"commands", Json::array({kLowerCommand})}}}};
}

} // namespace alsp::server
