// What an editor that previews transforms asks of the server.

#include "client/Editor.h"
#include "support/Support.h"

#include <nlohmann/json.hpp>

namespace alsp::test {
namespace {

constexpr const char *kCubeKernel = R"(func.func @fill(%A: memref<64x64x64xi32>, %x: i32) {
  affine.for %i = 0 to 64 {
    affine.for %j = 0 to 64 {
      affine.for %k = 0 to 64 {
        affine.store %x, %A[%i, %j, %k] : memref<64x64x64xi32>
      }
    }
  }
  return
}
)";

class PreviewingEditor {
public:
  explicit PreviewingEditor(const std::string &source = kCubeKernel) : text(source) {
    editor.initialize(R"("capabilities": {"experimental": {"transforms": true}})");
    editor.write(editor.opening(source));
  }

  Json ask(const char *method, Json params) {
    params["textDocument"]["uri"] = editor.uri;
    Json reply = editor.reply(editor.request(method, params));
    return reply[reply.contains("error") ? "error" : "result"];
  }

  Json execute(const char *command, Json argument) {
    argument["uri"] = editor.uri;
    return ask("workspace/executeCommand",
               {{"command", command}, {"arguments", Json::array({std::move(argument)})}});
  }

  /// Returns the text after a transform of the outermost loop, or its refusal.
  std::string transformed(const char *name, const char *input) {
    Json result =
        execute("affine.transform", {{"position", at(1)}, {"name", name}, {"input", input}});
    if (!result.contains("edits"))
      return result.value("refusal", result.dump());
    auto offsetOf = [&](const Json &place) {
      return text.offsetOf({place["line"], place["character"]}, text::Encoding::Utf16);
    };
    std::vector<text::Edit> edits;
    for (const Json &edit : result["edits"])
      edits.push_back({{offsetOf(edit["range"]["start"]), offsetOf(edit["range"]["end"])},
                       edit["newText"].get<std::string>()});
    return text.apply(edits).str();
  }

  static Json at(int line) { return {{"line", line}, {"character", 10}}; }

  text::Text text;
  Process server{{ALSP_BINARY}};
  Editor editor{server};
};

} // namespace

TEST_CASE("a transform's action runs the client's command, and holds for one version") {
  PreviewingEditor client;
  Json position = PreviewingEditor::at(1);
  Json actions =
      client.ask("textDocument/codeAction", {{"range", {{"start", position}, {"end", position}}}});
  auto tile = llvm::find_if(actions, [](const Json &each) { return each["title"] == "Tile…"; });
  REQUIRE(tile != actions.end());
  CHECK((*tile)["kind"] == "refactor.rewrite");
  CHECK((*tile)["command"]["command"] == "affine.startTransform");
  Json transform = (*tile)["command"]["arguments"][0];
  CHECK(transform["question"]["usual"] == "32");
  CHECK(client.execute("affine.transform", transform)["title"] == "Tile by 32");
  client.editor.write(client.editor.typing({0, 0}, 0, "\n"));
  CHECK(client.execute("affine.transform", transform)["message"] ==
        "the file has changed since this was offered");
}

TEST_CASE("a transform takes the user's values") {
  PreviewingEditor client;
  std::string tiled = client.transformed("tile", "16 0,4");
  CHECK_HAS(tiled, "%i_tile = 0 to 64 step 16");
  CHECK_HAS(tiled, "%k_tile = 0 to 64 step 4");
  CHECK(!has(tiled, "%j_tile"));
  CHECK(!has(client.transformed("tile", "16, 8"), "%k_tile"));
  CHECK_HAS(client.transformed("interchange", "k, %i j"),
            "  affine.for %k = 0 to 64 {\n    affine.for %i = 0 to 64 {\n      affine.for %j");
  CHECK_HAS(client.transformed("unroll", " 2 "), "%i = 0 to 64 step 2");
  CHECK_HAS(client.transformed("unroll-jam", "8"), "%i = 0 to 64 step 8");
}

TEST_CASE("a wrong value of a transform is refused with the reason") {
  PreviewingEditor client;
  CHECK(client.transformed("tile", "") == "no number is given");
  CHECK(client.transformed("tile", "8, -1") == "`-1` is not an integer of 0 or more");
  CHECK(client.transformed("unroll", "99999999999999999999") ==
        "`99999999999999999999` is not an integer of 2 or more");
  CHECK(client.transformed("unroll", "2, 2") == "it takes 1 number, not 2");
  CHECK(client.transformed("interchange", "%i, %i, %k") ==
        "the order must name each of %i, %j and %k once");
  CHECK_HAS(client.transformed("tile", "9223372036854775807"), "overflow");
  CHECK_HAS(client.transformed("twist", "1"), "there is no transform `twist` here");
}

TEST_CASE("transforms are listed for the innermost loop around the cursor") {
  PreviewingEditor client;
  Json list = client.execute("affine.listTransforms", {{"position", PreviewingEditor::at(4)}});
  CHECK_HAS(list.dump(), "Tile size of %k");
  CHECK(!list["transforms"].front().contains("refusal"));
  CHECK(list["transforms"].back().contains("refusal"));
  CHECK_HAS(client.execute("affine.listTransforms", {{"position", PreviewingEditor::at(8)}}).dump(),
            "the cursor is in no affine loop");
}

TEST_CASE("an option of a pass may be a word of its own") {
  Json result = PreviewingEditor().execute(
      "affine.lower",
      {{"passes", {"--at", "%j", "affine-loop-tile", "tile-sizes=4", "tile-size=8"}}});
  CHECK_HAS(result.dump(), "%j_tile = 0 to 64 step 4");
  CHECK_HAS(result.dump(), "%k_tile = 0 to 64 step 8");
}

TEST_CASE("a client that names some ranges gets their hints, and every error") {
  std::string source = "func.func @f() {\n";
  for (int number = 0; number < 1100; ++number)
    source += say("  %c", number, " = arith.constant 0 : index\n");
  PreviewingEditor client(source + "  return\n}\nfunc.func @g() -> f32 {\n  return %no : f32\n}\n");
  Json range{{"start", PreviewingEditor::at(1098)}, {"end", PreviewingEditor::at(1100)}};
  Json report = client.ask("textDocument/diagnostic", {{"hintRanges", Json::array({range})}});
  std::vector<int> lines;
  for (const Json &item : report["items"])
    lines.push_back(item["range"]["start"]["line"]);
  CHECK(lines == std::vector{1099, 1100, 1104});
}

} // namespace alsp::test
