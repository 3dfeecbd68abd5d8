#include "ide/decorations/Colours.h"
#include "ide/navigation/Functions.h"
#include "lit/script/Script.h"
#include "server/lsp/Debugging.h"
#include "server/lsp/Handlers.h"

#include <nlohmann/json.hpp>

namespace alsp::server {

namespace {

/// There is a type for each `SemanticToken::Kind`, and then one for each `Role` but the first. A
/// role has a type of its own so that it shows in a theme that knows none of our modifiers.
constexpr std::array kTokenTypes{"comment",  "string",        "number",    "keyword",
                                 "operator", "type",          "property",  "macro",
                                 "method",   "function",      "namespace", "label",
                                 "variable", "typeParameter", "parameter", "enumMember"};
/// After the first, one for each `Role` but the first.
constexpr std::array kTokenModifiers{"definition", "inductionVariable", "dimension", "symbol"};

} // namespace

Json semanticTokensLegend(const protocol::ClientCapabilities &client) {
  Json types = kTokenTypes;
  // LSP 3.17 has no type for labels.
  if (!client.coloursLabels)
    types[static_cast<size_t>(ide::SemanticToken::Kind::Label)] = "event";
  return {{"tokenTypes", std::move(types)}, {"tokenModifiers", kTokenModifiers}};
}

Json semanticTokens(const View &view, const Json &params) {
  Json::array_t data;
  protocol::Position previous;
  ide::forEachSemanticToken(
      view.snapshot, view.rangeOrAll(params), [&](const ide::SemanticToken &span) {
        auto [start, end] = view.toLsp(span.range);
        auto role = static_cast<uint32_t>(span.role);
        for (uint32_t number :
             {start.line - previous.line,
              start.character - (start.line == previous.line ? previous.character : 0),
              end.character - start.character, static_cast<uint32_t>(span.kind) + role,
              (span.isDefinition ? 1U : 0U) | (role == 0 ? 0U : 1U << role)})
          data.emplace_back(number);
        previous = start;
      });
  Json tokens;
  tokens["data"] = std::move(data);
  return tokens;
}

Json inlayHints(const View &view, const Json &params, const Settings &settings) {
  constexpr int kParameterKind = 2;
  Json list = Json::array();
  for (const ide::InlayHint &hint :
       ide::inlayHints(view.snapshot, view.rangeOf(params.at("range")), settings.inlayHints)) {
    Json &json = list.emplace_back();
    json["position"] = view.toLsp(Range::at(hint.offset)).start;
    json["label"] = hint.label;
    json[hint.isParameter ? "paddingRight" : "paddingLeft"] = true;
    if (hint.isParameter)
      json["kind"] = kParameterKind;
  }
  return list;
}

Json diagnosticsNear(const View &view, const Json &params) {
  if (!isGiven(params, "hintRanges"))
    return view.diagnostics();
  std::vector<Range> ranges;
  for (protocol::Range each : params["hintRanges"].get<std::vector<protocol::Range>>())
    ranges.push_back(view.rangeOf(each));
  View near = view;
  std::erase_if(near.problems, [&](const diagnostics::Problem &problem) {
    return problem.severity == ir::Severity::Hint &&
           llvm::none_of(ranges, [&](Range each) { return each.touches(problem.range); });
  });
  return near.diagnostics();
}

Json codeLenses(const View &view, const Settings &settings) {
  Json lenses = debuggingLenses(view, settings);
  auto addLens = [&](Range range, const char *title, const char *name, Json argument) {
    Json &lens = lenses.emplace_back();
    lens["range"] = view.toLsp(range);
    Json &command = lens["command"];
    command["title"] = title;
    command["command"] = name;
    command["arguments"].push_back(std::move(argument));
  };
  if (view.client.runsTests && settings.showsTestLenses)
    if (std::optional<Range> line = lit::findFirstRunLine(view.snapshot.text())) {
      addLens(*line, "Run", "affine.runTest", {{"uri", view.uri}});
      addLens(*line, "Update", "affine.runTestAndUpdate", {{"uri", view.uri}});
    }
  if (!view.client.showsLowering || !settings.showsLoweringLens)
    return lenses;
  for (const ide::NamedFunction &function : ide::functionsOf(view.snapshot)) {
    if (!function.hasBody)
      continue;
    Json target = view.locationOf(function.range);
    target["function"] = function.name;
    addLens(function.nameRange, "Show lowering", "affine.showLowering", std::move(target));
  }
  return lenses;
}

} // namespace alsp::server
