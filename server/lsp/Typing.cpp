#include "ide/completion/Completion.h"
#include "ide/completion/Signatures.h"
#include "ide/format/Formatter.h"
#include "ide/lit/CheckVariables.h"
#include "server/lsp/Handlers.h"

#include <nlohmann/json.hpp>

namespace alsp::server {

using ir::say;

namespace {

std::string spell(const ide::Snippet &snippet) {
  using Kind = ide::Snippet::Piece::Kind;
  std::string text;
  size_t fieldCount = 0;
  for (const auto &[kind, words] : snippet.pieces)
    text += kind == Kind::Text  ? protocol::escapeSnippet(words, /*isInField=*/false)
            : kind == Kind::End ? "$0"
                                : say("${", ++fieldCount, ":",
                                      protocol::escapeSnippet(words, /*isInField=*/true), "}");
  return text;
}

Json documentationOf(const ir::OpDefinition &definition, bool isMarkdown) {
  std::string syntax = ide::synopsesOf(definition);
  if (!isMarkdown)
    return say(definition.summary, "\n\n", syntax);
  Json content;
  content["kind"] = "markdown";
  content["value"] = say(protocol::escapeMarkdown(definition.summary), "\n\n",
                         protocol::fenceMarkdown(syntax, "mlir"));
  return content;
}

int lspKindOf(ide::Completion::Kind kind) {
  // Method, variable, value, function, field, reference, property, class, keyword, enum and
  // keyword: all that any client shows.
  constexpr std::array kKinds{2, 6, 12, 3, 5, 18, 10, 7, 14, 13, 14};
  return kKinds[static_cast<size_t>(kind)];
}

} // namespace

Json completion(const View &view, const Json &params) {
  constexpr int kSnippetFormat = 2;
  /// Editors sort by text, so each rank has as many digits.
  constexpr size_t kFirstRank = 10'000;
  Offset offset = view.offsetOf(params.at("position"));
  Json::json_pointer trigger("/context/triggerCharacter");
  Json typed = params.contains(trigger) ? params.at(trigger) : Json();
  std::optional<ide::Completions> variables =
      ide::completeCheckVariable(view.snapshot.text(), offset);
  // A bracket asks only for the variables of a directive.
  ide::Completions found = variables      ? std::move(*variables)
                           : typed == "[" ? ide::Completions{Range::at(offset)}
                           : typed == " " ? ide::completeAfterBlank(view.snapshot, offset)
                                          : ide::complete(view.snapshot, offset);
  Json range = view.toLsp(found.range);
  Json list;
  list["isIncomplete"] = found.isIncomplete;
  Json &items = list["items"] = Json::array();
  for (const ide::Completion &each : found.items) {
    bool isSnippet = view.client.expandsSnippets && !each.snippet.pieces.empty();
    Json &item = items.emplace_back();
    item["label"] = each.label;
    item["kind"] = lspKindOf(each.kind);
    item["sortText"] = std::to_string(kFirstRank + items.size());
    item["filterText"] = each.label;
    item["textEdit"]["range"] = range;
    item["textEdit"]["newText"] = isSnippet ? spell(each.snippet) : each.label;
    if (isSnippet)
      item["insertTextFormat"] = kSnippetFormat;
    if (!each.detail.empty())
      item["detail"] = each.detail;
    if (each.definition)
      item["documentation"] = documentationOf(*each.definition, view.client.completesWithMarkdown);
  }
  return list;
}

Json signatureHelp(const View &view, const Json &params) {
  std::optional<ide::Signature> found =
      ide::signatureAt(view.snapshot, view.offsetOf(params.at("position")));
  if (!found)
    return nullptr;
  text::Text label(found->label);
  Json parameters = Json::array();
  for (Range range : found->parameters) {
    auto [start, end] = toLsp(label, range, encodingOf(view.client));
    parameters.emplace_back()["label"] = view.client.takesLabelOffsets
                                             ? Json::array({start.character, end.character})
                                             : Json(label.slice(range));
  }
  Json signature{{"label", found->label}, {"parameters", std::move(parameters)}};
  return {{"signatures", Json::array({std::move(signature)})},
          {"activeSignature", 0},
          {"activeParameter", found->active}};
}

Json formatting(const View &view, const Json &params) {
  return view.textEditsOf(ide::format(view.snapshot, view.rangeOrAll(params)));
}

} // namespace alsp::server
