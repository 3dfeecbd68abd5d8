#include "server/lsp/Features.h"
#include "server/lsp/Handlers.h"
#include "support/Support.h"

#include <nlohmann/json.hpp>

namespace alsp::test {
namespace {

using protocol::Json;

constexpr std::array kBrokenFiles{
    R"(#m = affine_map<(d0)[s0] -> (d0 + 4, s0)>
func.func @f(%A: memref<8xf32>, %n: index) {
  affine.parallel (%i, %j) = (0, 0) to (min(4, %n)) {
    %v = affine.load %A[%i +
  }
  affine.for %k = 0 to min #m(%n)[%n] {
    func.call @f(%A, %gone
  }
)",
    R"(func.func @g(%x: f32, %B: memref<4xf32>) -> f32 {
  %r:2 = acme.op "é😀" %x { ^bb0(%y: !t): cf.br ^no } loc("a.py":1:2)
  affine.for %i = 0 to 5 { affine.store %r#1, %B[%i] : memref<4xf32> }
    %s = call @g(%x, %B) : (f32, memref<4xf32>) -> f32
   return %s : memref<4x
})",
    "// ----- \r\n!t = vector<[4]x\r\n#s = affine_set<(i) : (i >= \r\n// expected-error@+9 {{\r\n"
    "\"affine.for\"() <{step = 0}> ({^bb0(%i: index):}) : (\r\n%0 = addi %0, @\"a\r\n{-# x: ",
};

constexpr std::array kMethods{"textDocument/hover",
                              "textDocument/definition",
                              "textDocument/references",
                              "textDocument/documentHighlight",
                              "textDocument/prepareRename",
                              "textDocument/rename",
                              "textDocument/documentLink",
                              "textDocument/documentSymbol",
                              "textDocument/foldingRange",
                              "textDocument/selectionRange",
                              "textDocument/prepareCallHierarchy",
                              "textDocument/completion",
                              "textDocument/signatureHelp",
                              "textDocument/formatting",
                              "textDocument/semanticTokens/range",
                              "textDocument/codeAction",
                              "callHierarchy/incomingCalls",
                              "callHierarchy/outgoingCalls",
                              "workspace/executeCommand"};

/// Whether each range in an answer runs forwards between places that the text has.
bool hasSoundRanges(const server::View &view, const Json &answer) {
  // The definition of an operation is in a .td file.
  if (answer.is_object() && answer.value("uri", view.uri) != view.uri)
    return true;
  if (answer.is_object() && answer.contains("start")) {
    protocol::Range range = answer;
    return Json(view.toLsp(view.rangeOf(range))) == answer;
  }
  // A completion's items share one range, and there are hundreds.
  if (answer.is_object() && answer.contains("items") && !answer["items"].empty())
    return hasSoundRanges(view, answer["items"][0]);
  return !answer.is_structured() ||
         llvm::all_of(answer, [&](const Json &each) { return hasSoundRanges(view, each); });
}

} // namespace

TEST_CASE("every request has a sound answer at every position of a broken file") {
  std::map<std::string, size_t> answered;
  for (const char *text : kBrokenFiles) {
    document::Snapshot snapshot(text::Text(text), {.pieceSize = 32});
    server::View view{"file:///broken.mlir", 1, snapshot, diagnostics::review(snapshot)};
    view.client.expandsSnippets = view.client.showsDisabledActions = true;
    for (Offset offset = 0; offset <= snapshot.text().size(); ++offset) {
      protocol::Range range = view.toLsp(Range::at(offset));
      Json params{{"position", range.start},
                  {"positions", Json::array({range.start})},
                  {"range", range},
                  {"newName", "other"},
                  {"item", {{"name", "@g"}, {"selectionRange", range}}},
                  {"command", "affine.plot"},
                  {"arguments", Json::array({{{"position", range.start}}})}};
      auto ask = [&](const std::string &method, llvm::function_ref<Json()> answer) {
        try {
          Json result = answer();
          answered[method] += result.empty() ? 0 : 1;
          if (!hasSoundRanges(view, result))
            FAIL_CHECK(method, " at ", offset, " gives ", result.dump(), " in ", std::string(text));
        } catch (const protocol::RpcError &refusal) {
          CHECK(refusal.code == protocol::ErrorCode::RequestFailed);
        }
      };
      for (const char *method : kMethods)
        ask(method, [&] { return server::findFeature(method)->answer(view, params); });
      ask("textDocument/inlayHint", [&] { return server::inlayHints(view, params, {}); });
    }
  }
  for (const char *method : kMethods)
    CHECK_MESSAGE(answered[method] > 0, std::string(method));
}

} // namespace alsp::test
