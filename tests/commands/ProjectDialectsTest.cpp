// A project's own dialects, from its .td files, on the command line and in an editor.

#include "server/Messages.h"

#include "llvm/ADT/StringExtras.h"

namespace alsp::test {
namespace {

constexpr const char *kDialectsKey = R"({"dialects": {"files": ["*.td"], "include": ["include"]}})";
constexpr const char *kAcmeUse = R"(func.func @f(%q: !acme.queue<f32, 4>, %x: f32) {
  %r = acme.round up %x : f32
  %t = acme.push %r into %q : !acme.queue<f32, 4>
  return {mode = #acme<rounding up>, tile = #acme.tile<rows = 2, columns = 8>}
}
)";
constexpr const char *kOtherDialect = R"(include "mlir/IR/OpBase.td"
def Other_Dialect : Dialect { let name = "other"; }
def Other_NopOp : Op<Other_Dialect, "nop"> { let assemblyFormat = "attr-dict"; }
)";

/// A folder with the tests' dialect, and a cache of its own.
class AcmeProject : public Sandbox {
public:
  explicit AcmeProject(const std::string &config = kDialectsKey) {
    for (const char *name : {"AcmeBase.td", "AcmeOps.td", "AcmeQueueOps.td"})
      write(say("include/acme/", name), readProjectFile(say("tests/dialects/acme/", name)));
    if (!config.empty())
      write(".affine-lsp.json", config);
  }

  std::string cacheVariable() const { return say("XDG_CACHE_HOME=", path(), "/.cache"); }
  Finished call(const std::string &arguments, const std::string &input = {}) const {
    return run(say(cacheVariable(), " affine-lsp ", arguments), input);
  }
  bool accepts(const std::string &text) const { return call("check -", text).status == 0; }
  void append(const std::string &name, const std::string &text) const {
    write(name, read(name) + text);
  }
};

/// An editor with one document of the project open.
struct AcmeEditor {
  explicit AcmeEditor(const std::string &capabilities = "{}")
      : server({"env", project.cacheVariable(), ALSP_BINARY}), editor(server) {
    editor.initialize("\"capabilities\": " + capabilities);
    editor.uri = say("file://", project.path(), "/use.mlir");
  }

  std::string hoverText(text::Position position) {
    return hover(editor, position)["result"]["contents"]["value"];
  }
  std::string definitionAt(text::Position position) {
    Json place = editor.reply(editor.requestAt("textDocument/definition", position))["result"];
    return say(place["uri"].get<std::string>(), ":",
               place["range"]["start"]["line"].get<int>() + 1);
  }
  void awaitErrors(bool areWanted) {
    editor.take([&](const Json &each) {
      return each.value("method", "") == "textDocument/publishDiagnostics" &&
             has(each.dump(), "\"severity\":1") == areWanted;
    });
  }

  AcmeProject project;
  Process server;
  Editor editor;
};

} // namespace

TEST_CASE("a project's operations are checked against its .td files") {
  AcmeProject project;
  Finished valid = project.call("check -", kAcmeUse);
  CHECK(valid.output == "checked 1 file: no errors, no warnings\n");
  CHECK(valid.errors == "");
  CHECK_FALSE(project.accepts("acme.rounds"));
  CHECK_FALSE(project.accepts("func.func @f(%x: i32) {\n acme.round up %x : i32\n return\n}"));
  CHECK_FALSE(project.accepts("func.func @f(%q: !acme.token, %x: i32) {\n"
                              " acme.push %x into %q : !acme.token\n return\n}"));
  CHECK(project.accepts("acme.stage whatever [C++ takes] {\n done\n}"));
  CHECK(project.call("lower -", "acme.rounds").status == 1);
}

TEST_CASE("`dialects` lists what was loaded, and from where") {
  Finished listed = AcmeProject().call("dialects | tr -s ' '");
  CHECK_HAS(listed.output,
            "named by .affine-lsp.json.\ndialect operations syntax constraints types "
            "attributes from\nacme 5 4 5 2 2 include/acme/AcmeBase.td\n");
  CHECK_HAS(listed.output, "\ncf 4 4 4 0 0 built in\n");
  CHECK(AcmeProject().call("dialects nowhere").status == 2);
  CHECK_HAS(AcmeProject(R"({"dialects": {"files": ["lib"]}})").call("dialects").errors,
            "\"lib\" in \"dialects.files\" matches no .td file");
  Finished partly =
      AcmeProject(R"({"dialects": {"files": ["*.td", "/lib/Typo.td"], "include": ["include"]}})")
          .call("dialects");
  CHECK_HAS(partly.output, "\nacme ");
  CHECK_HAS(partly.errors, "\"/lib/Typo.td\" in \"dialects.files\" matches no .td file; a glob");
  CHECK_HAS(AcmeProject(R"({"dialects": {"includes": []}})").call("dialects").errors,
            "did you mean \"include\"?");
}

TEST_CASE("a glob may lead out of the configuration's folder") {
  AcmeProject project("");
  project.write("test/.affine-lsp.json",
                R"({"dialects": {"files": ["../include/**/*Ops.td"], "include": ["../include"]}})");
  CHECK_HAS(project.call("dialects test").output, "include/acme/AcmeBase.td\n");
}

TEST_CASE("with no configuration, a build folder's list of .td files is used") {
  AcmeProject project("");
  std::string entry =
      say("--- !FileInfo:\n  filepath: \"", project.path(),
          "/include/acme/AcmeOps.td\"\n  includes: \"/nowhere;", project.path(), "/include\"\n");
  project.write("CMakeLists.txt", "");
  project.write("build-debug/tablegen_compile_commands.yml",
                entry + entry + "--- !FileInfo:\n  filepath: \"/deleted.td\"\n  includes: \"\"\n");
  project.write("test/typo.mlir", "acme.rounds");
  Finished checked = project.call("check test");
  CHECK(checked.status == 1);
  CHECK(checked.errors == "");
  project.write(".affine-lsp.json", R"({"dialects": {}})");
  CHECK(project.call("check test").status == 0);
}

TEST_CASE("a file that cannot be read gives one message, and costs only its own operations") {
  AcmeProject project;
  project.write("include/acme/Other.td", kOtherDialect);
  project.write("include/acme/Patterns.td", "include \"acme/AcmeOps.td\"\n");
  project.write("include/acme/AcmeQueueOps.td",
                "\ninclude \"gone.td\"\n" + project.read("include/acme/AcmeQueueOps.td"));
  Finished checked = project.call("check -", kAcmeUse);
  CHECK(checked.status == 0);
  CHECK(checked.errors ==
        "affine-lsp: warning: include/acme/AcmeQueueOps.td:2: cannot find the include \"gone.td\"; "
        "if it exists, add its folder to \"dialects.include\"\n");
  CHECK_FALSE(project.accepts("func.func @f(%x: i32) {\n acme.round up %x : i32\n return\n}"));
  CHECK_FALSE(project.accepts("other.nope"));
  CHECK(project.call("dialects").status == 1);
}

TEST_CASE("TableGen's exits and crashes stay in the child") {
  AcmeProject project;
  project.write("bad/Exits.td", "class A;\ndef B { A a = !cast<A>(\"Nothing\"); }\n");
  project.write("bad/Itself.td", "include \"Itself.td\"\n");
  project.write("bad/Binary.td", std::string("\0\xFF\x1B[2J", 6));
  Finished listed = project.call("dialects");
  CHECK_HAS(listed.errors, "bad/Exits.td:2: ");
  CHECK_HAS(listed.errors, "bad/Itself.td:1: \"Itself.td\" includes itself");
  CHECK_HAS(listed.errors, "bad/Binary.td:1: ");
  CHECK(StringRef(listed.errors).count('\n') == 3);
  CHECK_HAS(listed.output, "include/acme/AcmeBase.td\n");
}

TEST_CASE("a .td file may have a byte order mark and CRLF") {
  AcmeProject project;
  project.write("Other.td", "\xEF\xBB\xBF" + llvm::join(llvm::split(kOtherDialect, '\n'), "\r\n"));
  CHECK(project.call("dialects").errors == "");
  CHECK(project.accepts("other.nop"));
  CHECK_FALSE(project.accepts("other.nope"));
}

TEST_CASE("the cache follows the contents of every include") {
  AcmeProject project;
  const char *entries = "ls -i .cache/affine-lsp/dialects/llvmcache-*";
  CHECK_FALSE(project.accepts("acme.halt"));
  std::string before = project.run(say(entries, "; touch include/acme/*")).output;
  CHECK(project.accepts(kAcmeUse));
  CHECK(project.run(entries).output == before);

  project.append("include/acme/AcmeQueueOps.td",
                 "def Acme_HaltOp : Acme_Op<\"halt\"> { let assemblyFormat = \"attr-dict\"; }\n");
  CHECK(project.accepts("acme.halt"));

  project.run("truncate -s 100 .cache/affine-lsp/dialects/llvmcache-*");
  CHECK(project.accepts("acme.halt"));
  CHECK(project.run("XDG_CACHE_HOME=/dev/null affine-lsp check -", "acme.halts").status == 1);
}

TEST_CASE("a project may add to one of MLIR's dialects, or have its own of the same name") {
  AcmeProject project;
  project.write("uses/Uses.td", R"(include "mlir/Dialect/Complex/IR/ComplexBase.td"
def Complex_HumOp : Op<Complex_Dialect, "hum"> { let assemblyFormat = "attr-dict"; }
)");
  project.write("copy/Shape.td", R"(include "mlir/IR/OpBase.td"
def Shape_Dialect : Dialect { let name = "shape"; }
def Shape_CircleOp : Op<Shape_Dialect, "circle"> { let assemblyFormat = "attr-dict"; }
)");
  const char *uses = "complex.hum\nshape.circle\n%c = complex.constant [1.0, 2.0] : complex<f64>";
  CHECK_HAS(project.call("check -", uses).output, "no errors, no warnings");
  std::string listed = project.call("dialects").output;
  CHECK_HAS(listed, " uses/Uses.td (added to the built-in ones)\n");
  CHECK_HAS(listed, " copy/Shape.td\n");
}

TEST_CASE("a dialect's own class may have the name of a builtin one") {
  AcmeProject project;
  project.append("include/acme/AcmeQueueOps.td", R"td(
def Acme_Float : TypeDef<Acme_Dialect, "Float"> { let mnemonic = "float"; }
def Acme_DropOp : Acme_Op<"drop"> {
  let arguments = (ins Type<CPred<"!isa<FloatType>($_self)">>:$value);
})td");
  CHECK(project.accepts("func.func @f(%x: f32) {\n \"acme.drop\"(%x) : (f32) -> ()\n return\n}"));
}

TEST_CASE("two definitions of a name that differ are both left out") {
  AcmeProject project;
  project.write("one/Other.td", kOtherDialect);
  project.write("two/Other.td",
                llvm::join(llvm::split(kOtherDialect, "attr-dict"), "`now` attr-dict"));
  CHECK(project.accepts("other.nop\nother.nop now"));
}

TEST_CASE("hover and go-to-definition show what the .td files say") {
  AcmeEditor session;
  // The requests are sent before the dialects can have been read.
  session.editor.write(session.editor.opening(kAcmeUse));
  std::string round = session.hoverText({1, 10});
  CHECK_HAS(round, "acme.round\nRounds a float\nThe result is a whole number.\n");
  CHECK_HAS(session.hoverText({2, 10}),
            "%q : !acme.queue<f32, 4>  // queue\n%r : f32  // item\n%t : !acme.token  // done");
  CHECK(session.hoverText({0, 20}) ==
        "!acme.queue\nA bounded queue\n!acme.queue<$element, $depth>\n"
        "$element  // ::mlir::Type\n$depth  // unsigned");
  CHECK(session.hoverText({3, 26}) ==
        "#acme.rounding\na way to round\n#acme<rounding $value>\n$value  // up | down");
  CHECK_HAS(session.hoverText({3, 48}), "#acme.tile<rows = $rows, columns = $columns>\n");

  std::string folder = say("file://", session.project.path());
  CHECK(session.definitionAt({2, 10}) == folder + "/include/acme/AcmeQueueOps.td:3");
  CHECK(session.definitionAt({0, 20}) == folder + "/include/acme/AcmeBase.td:16");
  const char *builtIn = "/.cache/affine-lsp/include/mlir/Dialect/Func/IR/FuncOps.td";
  CHECK_HAS(session.definitionAt({3, 4}), folder + builtIn);
  CHECK_HAS(session.project.read(builtIn + 1), "def ReturnOp");
}

TEST_CASE("the workspace's symbols are read with the project's dialects") {
  AcmeProject project;
  project.write("include/Cell.td",
                say(kOtherDialect, R"(def Other_CellOp : Op<Other_Dialect, "cell"> {
  let arguments = (ins StrAttr:$sym_name);
  let assemblyFormat = "$sym_name attr-dict";
})"));
  project.write("closed.mlir", "other.cell \"adder\"\n");
  Process server({"env", project.cacheVariable(), ALSP_BINARY});
  Editor editor(server);
  editor.initialize(say(R"("capabilities": {}, "rootUri": "file://)", project.path(), "\""));
  // An answer does not wait for long, so it may come before the dialects have been read.
  Json found;
  for (int attempt = 0; attempt < 50 && found.empty(); ++attempt)
    found = editor.reply(editor.request("workspace/symbol", {{"query", "adder"}}))["result"];
  REQUIRE(found.size() == 1);
  CHECK(found[0]["name"] == "@adder");
}

TEST_CASE("saving a .td file updates the open documents") {
  for (bool watches : {true, false}) {
    AcmeEditor session(say(R"({"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": )",
                           watches ? "true" : "false", "}}}"));
    const std::string file = "include/acme/AcmeQueueOps.td";
    auto save = [&](const std::string &text) {
      session.project.write(file, text);
      Json change{{"uri", say("file://", session.project.path(), "/", file)}, {"type", 2}};
      if (watches)
        session.editor.notify("workspace/didChangeWatchedFiles",
                              {{"changes", Json::array({change})}});
    };
    session.editor.write(session.editor.opening("acme.halt"));
    session.awaitErrors(true);
    save("def Acme_HaltOp : Acme_Op<\"halt\"> { let assemblyFormat = \"attr-dict\"; }\n");
    session.awaitErrors(false);
    save("\ndef Acme_HaltOp : Acme_Op<\"halt\" {}\n");
    CHECK_HAS(session.editor.take(isCall("window/showMessage")).dump(), "AcmeQueueOps.td:2: ");
    save("");
    session.editor.take(isCall("$/affine/withdrawMessage"));
    session.awaitErrors(true);
  }
}

} // namespace alsp::test
