#include "support/Support.h"

#include <nlohmann/json.hpp>

namespace alsp::test {
namespace {

using Json = nlohmann::json;

constexpr const char *kGood = "func.func @f() {\n  return\n}\n";
constexpr const char *kBad = "func.func @f() {\n\t\"é.x\"(%gone) : (i1) -> ()\n  return\n}\n";
constexpr const char *kOld =
    "\xEF\xBB\xBF// kept\r\nfunc @f() {\r\n  %c = constant 1 : i8\r\n  return\r\n}";

} // namespace

TEST_CASE("text output has the line, a caret and a summary") {
  Sandbox box;
  box.write("a.mlir", "func.func @f(%a: i1) {\n  return %a : i1\n}\n");
  Finished run = box.run("affine-lsp check a.mlir");
  CHECK(run.status == 1);
  CHECK(run.output ==
        R"(a.mlir:2:10: error: func.return gives 1 value, but @f expects none [yield-mismatch]
    2 |   return %a : i1
      |          ^~
a.mlir:1:1: note: the results of func.func are declared here
    1 | func.func @f(%a: i1) {
      | ^~~~~~~~~
checked 1 file: 1 error, no warnings
)");
}

TEST_CASE("JSON counts code points, and a folder's files come in order") {
  Sandbox box;
  for (const char *name : {"src/b.mlir", "src/a/größe.mlir", "src/c.mlir", "src/notes.txt"})
    box.write(name, kBad);
  Json all = Json::parse(box.run("affine-lsp check -j 2 --no-lints --format json src src/b.mlir")
                             .output)["diagnostics"];
  REQUIRE(all.size() == 6);
  CHECK(all[1] ==
        Json::parse(
            R"({"file": "src/a/größe.mlir", "line": 2, "column": 8, "endLine": 2, "endColumn": 13,
      "severity": "error", "code": "undefined-value", "message": "%gone is not defined here", "notes": [], "fixes": []})"));
  CHECK(all[3]["file"] == "src/b.mlir");
  CHECK(all[5]["file"] == "src/c.mlir");
}

TEST_CASE("SARIF has rules, relative URIs and fixes") {
  Sandbox box;
  box.write("a b/old.mlir", kOld);
  Json run = Json::parse(box.run("affine-lsp check --format sarif \"$PWD/a b\"").output)["runs"][0];
  const Json &result = run["results"][0];
  CHECK(run["tool"]["driver"]["rules"][result["ruleIndex"].get<size_t>()]["id"] == "legacy-syntax");
  CHECK(result["level"] == "warning");
  CHECK(result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] == "a%20b/old.mlir");
  CHECK(result["fixes"][0]["artifactChanges"][0]["replacements"][1]["insertedContent"]["text"] ==
        "arith.constant");
}

TEST_CASE("a user's text stays text in a workflow command and on a terminal") {
  Sandbox box;
  box.write("a,b:c.mlir", "func.func @\"x\\0A::stop\\1B[2J\"()\n");
  CHECK(box.run("affine-lsp check --format github .").output ==
        "::error file=a%2Cb%3Ac.mlir,line=1,endLine=1,col=11,endColumn=30,title=invalid-operation::"
        "@x%0A::stop\x1B[2J has no body, so it must be `private`\n");
  CHECK_HAS(box.run("affine-lsp check .").output, "@x\uFFFD::stop\uFFFD[2J has no body");
}

TEST_CASE("exit statuses") {
  Sandbox box;
  box.write("good.mlir", kGood);
  box.write("old.mlir", kOld);
  box.write("empty/readme.txt", "");
  CHECK(box.run("affine-lsp check good.mlir old.mlir").status == 0);
  CHECK(box.run("affine-lsp check --warnings-as-errors old.mlir").status == 1);
  CHECK(box.run("affine-lsp check -", kBad).status == 1);
  CHECK(box.run("affine-lsp check --verify-diagnostics -", "// expected-error {{x}}").status == 1);
  for (const char *wrong : {"check empty", "check", "check --format xml .", "chek .",
                            "opt --no-such-pass good.mlir", "explain x", "check --fix -"})
    CHECK_MESSAGE(box.run(say("affine-lsp ", wrong)).status == 2, wrong);
  CHECK(box.run("affine-lsp --version").output == "affine-lsp " ALSP_VERSION "\n");
  CHECK_HAS(box.run("affine-lsp --help").output, "explain");

  Finished partial = box.run("affine-lsp check --no-lints missing.mlir old.mlir");
  CHECK(partial.status == 2);
  CHECK_HAS(partial.errors, "cannot read missing.mlir");
  CHECK_HAS(partial.output, "checked 1 file: no errors, 1 warning; 1 unreadable");
}

TEST_CASE("--fix keeps the byte order mark, line endings, permissions and links") {
  Sandbox box;
  box.write("real.txt", kOld);
  Finished run =
      box.run("chmod 640 real.txt && ln -s real.txt link.mlir && affine-lsp check --no-lints --fix "
              ". && stat -c %a real.txt && ls -A");
  CHECK(run.output == "checked 1 file: no errors, no warnings; 1 "
                      "fixed\n640\n.err\n.in\n.out\nlink.mlir\nreal.txt\n");
  CHECK(box.read("real.txt") ==
        "\xEF\xBB\xBF// kept\r\nfunc.func @f() {\r\n  %c = arith.constant 1 : i8\r\n  return\r\n}");
}

TEST_CASE("lower prints nothing for input with errors, and leaves the output file alone") {
  Sandbox box;
  box.write("out.mlir", "before");
  box.write("bad.mlir", kBad);
  Finished run =
      box.run("affine-lsp lower bad.mlir -o out.mlir || affine-lsp opt --lower-affine -", kBad);
  CHECK(run.status == 1);
  CHECK(run.output == "");
  CHECK_HAS(run.errors, "undefined-value");
  CHECK(box.read("out.mlir") == "before");
  CHECK(box.run("affine-lsp lower - -o out.mlir", kGood).status == 0);
  CHECK(box.read("out.mlir") == kGood);
}

TEST_CASE("the nearest configuration sets severities, exclusions and traits") {
  Sandbox box;
  box.write(
      ".affine-lsp.json",
      R"({"severity": {"legacy-syntax": "error"}, "exclude": ["build", "gen/**/*.out.mlir"]})");
  box.write("old.mlir", kOld);
  for (const char *name : {"sub/build/bad.mlir", "gen/x.out.mlir", "gen/deep/er/x.out.mlir"})
    box.write(name, kBad);
  box.write("own/.affine-lsp.json", R"({"version": 1, "severity": {"unchecked-dialect": "off"},
      "traits": {"acme.scope": ["affine-scope", "isolated-from-above"], "acme.id": ["pure"]}})");
  box.write("own/old.mlir", kOld);
  box.write("own/scope.mlir", R"(%outer = arith.constant 1 : index
"acme.scope"() ({
^bb0(%n: index):
  affine.for %i = 0 to %n {
    %same = "acme.id"(%n) : (index) -> index
    affine.for %j = %same to %outer {}
  }
}) : () -> ())");
  Finished run =
      box.run("affine-lsp check --no-lints --format github . | cut -d, -f1,6 | cut -d: -f3");
  CHECK(run.output ==
        "error file=old.mlir,title=legacy-syntax\nerror file=own/scope.mlir,title=isolated-use\n"
        "warning file=own/old.mlir,title=legacy-syntax\n");
  CHECK_HAS(run.errors, "; 3 excluded");
}

TEST_CASE("a bad configuration names what is wrong") {
  Sandbox box;
  box.write("a.mlir", kGood);
  for (auto [json, words] : std::vector<std::pair<const char *, const char *>>{
           {R"({"exclud": []})",
            R"("exclud" is not a key of the configuration; did you mean "exclude"?)"},
           {R"({"severity": {"legacy-sintax": "off"}})",
            R"("legacy-sintax" is not a diagnostic code)"},
           {R"({"severity": {"legacy-syntax": 3}})",
            R"(the severity of "legacy-syntax" must be a JSON string)"},
           {R"({"traits": {"a.b": ["fast"]}})", R"("fast" is not a trait for "a.b")"},
           {R"({"exclude": ["[z-a]"]})", R"("[z-a]" in "exclude")"},
           {R"({"version": 2})", R"("version" must be 1)"},
           {"{\n,", "line 2"}}) {
    box.write(".affine-lsp.json", json);
    Finished run = box.run("affine-lsp check a.mlir");
    CHECK(run.status == 2);
    CHECK_HAS(run.errors, words);
  }
}

TEST_CASE("the manual's example of each code gives that code") {
  Sandbox box;
  for (const ir::CodeInfo &info : ir::allCodes()) {
    // An example of an internal error would be a bug to mend.
    if (info.code == ir::Code::InternalError)
      continue;
    std::string code = info.spelling.str();
    INFO(code);
    std::string page = box.run("affine-lsp explain " + code).output;
    std::string example = StringRef(page).split("```mlir\n").second.split("```").first.str();
    std::string command = StringRef(page).split("```sh\n").second.split("\n```").first.str();
    REQUIRE(!(example + command).empty());
    box.write("example.mlir", example);
    Finished run = box.run(command.empty() ? "affine-lsp check --hints example.mlir" : command);
    CHECK_HAS(run.output + run.errors, say("[", code, "]"));
    CHECK(StringRef(run.output + run.errors).count(say(": ", spellingOf(info.severity), ": ")) ==
          1);
  }
}

TEST_CASE("the examples have no unexpected error") {
  CHECK(Sandbox().run("affine-lsp check " ALSP_SOURCE_DIR "/docs/examples").status == 0);
}

} // namespace alsp::test
