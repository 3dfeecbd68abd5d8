#include "server/lsp/Features.h"

#include "ide/hover/Hover.h"
#include "server/lsp/Handlers.h"
#include "server/lsp/Testing.h"

#include "llvm/ADT/StringExtras.h"

#include <nlohmann/json.hpp>

namespace alsp::server {

using namespace ir;

namespace {

std::string toMarkdown(const ide::Paragraph &paragraph) {
  if (paragraph.style == ide::Paragraph::Style::Code)
    return protocol::fenceMarkdown(paragraph.text, "mlir");
  std::string text = protocol::escapeMarkdown(paragraph.text);
  return paragraph.style == ide::Paragraph::Style::Heading ? say("**", text, "**") : text;
}

Json hover(const View &view, const Json &params) {
  Offset offset = view.offsetOf(params.at("position"));
  std::optional<ide::Hover> found = hoverInTest(view, offset);
  if (!found)
    found = ide::hover(view.snapshot, offset);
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
  return {
      {"positionEncoding", client.prefersUtf8 ? "utf-8" : "utf-16"},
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
      {"completionProvider",
       {{"triggerCharacters", Json::array({"%", "@", "#", "!", "^", ".", "\"", " ", "["})}}},
      {"signatureHelpProvider",
       {{"triggerCharacters", Json::array({"(", "[", ","})},
        {"retriggerCharacters", Json::array({")", "]"})}}},
      {"documentFormattingProvider", true},
      {"documentRangeFormattingProvider", true},
      {"semanticTokensProvider",
       {{"legend", semanticTokensLegend(client)}, {"full", true}, {"range", true}}},
      {"inlayHintProvider", true},
      {"codeActionProvider", codeActionOptions()},
      {"executeCommandProvider", commandOptions()},
      {"experimental", {{"affinePasses", passList()}}}};
}

} // namespace alsp::server
