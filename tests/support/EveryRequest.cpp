#include "support/EveryRequest.h"

#include "fuzz/RandomEdit.h"

#include <fstream>

namespace alsp::test {
namespace {

constexpr const char *kEveryCapability = R"("capabilities": {
  "general": {"positionEncodings": ["utf-8"]},
  "experimental": {"showLowering": true},
  "textDocument": {
    "hover": {"contentFormat": ["markdown"]},
    "completion": {"completionItem": {"snippetSupport": true}},
    "documentSymbol": {"hierarchicalDocumentSymbolSupport": true},
    "codeAction": {"disabledSupport": true, "resolveSupport": {"properties": ["edit"]}}}})";

} // namespace

EveryRequest::EveryRequest() { start(); }

void EveryRequest::start() {
  server = std::make_unique<Server>();
  editor = std::make_unique<Editor>(*server);
  passes = editor->initialize(kEveryCapability)["capabilities"]["experimental"]["affinePasses"];
}

Json EveryRequest::ask(const std::string &method, Json params) {
  params["textDocument"]["uri"] = editor->uri;
  lastRequest = say(method, " ", params.dump(-1, ' ', false, Json::error_handler_t::replace));
  Json reply = editor->reply(editor->request(method, params));
  // A request may be refused, but never fail in another way.
  if ((reply.contains("error") && reply["error"]["code"] != protocol::ErrorCode::RequestFailed) ||
      (mentionsInternalError(reply.dump()) && !mentionsInternalError(text.str())))
    throw std::runtime_error(ir::abbreviate(reply.dump(), 2000));
  answers[method] += reply["result"].empty() ? 0 : 1;
  return reply["result"];
}

Json EveryRequest::rangeOf(Range range) const {
  auto positionOf = [&](Offset offset) {
    text::Position position = text.positionOf(offset, text::Encoding::Utf8);
    return Json{{"line", position.line}, {"character", position.column}};
  };
  return {{"start", positionOf(range.begin)}, {"end", positionOf(range.end)}};
}

void EveryRequest::askAboutDocument() {
  // The reply to the first of these waits for the lints.
  for (const char *method : {"diagnostic", "documentSymbol", "documentLink", "foldingRange",
                             "codeLens", "formatting", "inlayHint", "semanticTokens/full"})
    ask(say("textDocument/", method), {{"range", rangeOf({0, text.size()})}});
  ask("workspace/symbol", {{"query", ""}});
  ask("workspace/executeCommand",
      {{"command", "affine.lower"}, {"arguments", Json::array({{{"uri", editor->uri}}})}});
}

void EveryRequest::askAt(Offset offset, std::mt19937 &random) {
  Json range = rangeOf(Range::at(offset));
  Json params{{"uri", editor->uri},
              {"position", range["start"]},
              {"positions", Json::array({range["start"]})},
              {"range", range},
              {"newName", "other"},
              {"context", {{"includeDeclaration", true}, {"diagnostics", Json::array()}}}};
  for (const char *method :
       {"hover", "definition", "declaration", "references", "documentHighlight", "prepareRename",
        "rename", "selectionRange", "completion", "signatureHelp"})
    ask(say("textDocument/", method), params);
  for (const Json &item : ask("textDocument/prepareCallHierarchy", params))
    for (const char *method : {"callHierarchy/incomingCalls", "callHierarchy/outgoingCalls"})
      ask(method, {{"item", item}});
  for (const Json &action : ask("textDocument/codeAction", params))
    if (action.contains("data"))
      ask("codeAction/resolve", action);

  params["range"] = rangeOf(text.lineRange(text.lineOf(offset)));
  params["passes"] = Json::array({passes.at(random() % passes.size())["example"]});
  for (const char *method : {"rangeFormatting", "semanticTokens/range"})
    ask(say("textDocument/", method), params);
  for (const char *command : {"affine.plot", "affine.lower"})
    ask("workspace/executeCommand", {{"command", command}, {"arguments", Json::array({params})}});
}

void EveryRequest::explore(const std::string &name, const std::string &contents,
                           std::mt19937 &random, int places, int slips) {
  const text::Text original(contents);
  text = original;
  try {
    editor->write(editor->opening(contents));
    askAboutDocument();
    for (int i = 0; i < places; ++i)
      askAt(randomToken(random, original).begin, random);
    for (int i = 0; i < slips; ++i) {
      text::Edit slip = i % 4 == 3 ? randomEdit(random, original) : randomSlip(random, original);
      text = original.apply(slip);
      editor->write(editor->replacing(text.str()));
      askAboutDocument();
      askAt(slip.range.begin, random);
      askAt(randomToken(random, text).begin, random);
    }
  } catch (const std::runtime_error &error) {
    std::string kept = say(server->path(), ".mlir");
    std::ofstream(kept, std::ios::binary) << text.str();
    FAIL_CHECK(say(name, ", kept as ", kept, ": ", error.what(), "\nafter ", lastRequest, "\n",
                   server->log()));
    start();
  }
}

void EveryRequest::checkAllAnswered() const {
  for (const char *method : {"codeAction/resolve", "callHierarchy/incomingCalls"})
    CHECK_MESSAGE(answers.contains(method), std::string(method));
  for (const auto &entry : answers)
    CHECK_MESSAGE(entry.second > 0, entry.first);
}

} // namespace alsp::test
