#include "ide/actions/Actions.h"
#include "support/Support.h"

#include "llvm/ADT/StringExtras.h"

namespace alsp::test {
namespace {

struct Marker {
  uint32_t line = 0;
  std::string code;
  std::string marked;
  std::string words;
  std::string fixedLine;
};

std::vector<Marker> markersOf(const std::string &text) {
  std::vector<Marker> markers;
  uint32_t codeLine = 0;
  uint32_t number = 0;
  for (StringRef line : llvm::split(text, '\n')) {
    line = line.trim();
    if (line.consume_front("// ^ ")) {
      auto [code, rest] = line.split(" `");
      auto [marked, words] = rest.split("` ");
      markers.push_back({codeLine, code.str(), marked.str(), words.str()});
    } else if (line.consume_front("// fix: ")) {
      markers.back().fixedLine = line;
    } else {
      codeLine = number;
    }
    ++number;
  }
  return markers;
}

void checkSection(const std::string &source) {
  document::Snapshot snapshot = snapshotOf(source);
  const text::Text &text = snapshot.text();
  std::vector<diagnostics::Problem> problems = diagnostics::review(snapshot);
  std::erase_if(problems, [](const diagnostics::Problem &each) {
    return each.severity == ir::Severity::Hint;
  });
  std::vector<Marker> markers = markersOf(source);

  std::string found;
  std::string wanted;
  for (const diagnostics::Problem &each : problems)
    found += say(text.lineOf(each.range.begin) + 1, " ", infoOf(each.code).spelling, " `",
                 text.slice(each.range), "`\n");
  for (const Marker &each : markers)
    wanted += say(each.line + 1, " ", each.code, " `", each.marked, "`\n");
  CHECK(found == wanted);
  if (found != wanted)
    return;
  for (auto [problem, marker] : llvm::zip(problems, markers)) {
    CHECK_HAS(problem.message, marker.words);
    if (marker.fixedLine.empty())
      continue;
    REQUIRE(!problem.fixes.empty());
    text::Text fixed = text.apply(problem.fixes[0].edits);
    CHECK(StringRef(fixed.slice(fixed.lineRange(marker.line))).trim().str() == marker.fixedLine);
  }
}

std::string replaced(StringRef text, StringRef from, StringRef to) {
  return llvm::join(llvm::split(text, from), to);
}

} // namespace

TEST_CASE("each fixture has just the diagnostics that it marks") {
  for (const std::string &path : projectFiles("tests/fixtures")) {
    for (const std::string &section : sectionsOf(readProjectFile(path))) {
      INFO(path, ": ", section.substr(0, 80));
      checkSection(section);
    }
  }
}

TEST_CASE("how a file is saved changes no diagnostic") {
  for (const std::string &path : projectFiles("tests/fixtures")) {
    INFO(path);
    std::string text = readProjectFile(path);
    std::string clean = summary(text);
    CHECK(summary(replaced(text, "\n", "\r\n")) == clean);
    CHECK(summary(replaced(text, "\n", "\r")) == clean);
    CHECK(summary(replaced(text, "  ", "\t")) == clean);
    CHECK(summary(replaced(text, "\n", "  \n")) == clean);
    CHECK(summary(replaced(text, "// ^", "// größe 😀")) == clean);
    CHECK(summary("\xEF\xBB\xBF" + text.substr(0, text.size() - 1)) == clean);
  }
}

TEST_CASE("the upgrade keeps comments and names, and gives the same IR") {
  std::string old = readProjectFile("tests/fixtures/old-spellings.mlir");
  document::Snapshot snapshot = snapshotOf(old);
  std::string upgraded = ide::applySafeFixes(snapshot).snapshot.value().text().str();
  CHECK(summary(upgraded) == "");
  CHECK_HAS(upgraded, "// A comment stays.\nfunc.func @old(");
  CHECK_HAS(upgraded, "%big = arith.maximumf %a, %v : f32");
  CHECK_HAS(upgraded, "func.func private @size(!view) -> index");
  CHECK(afterPasses(upgraded, {}) == afterPasses(old, {}));
}

TEST_CASE("a dialect that is not modelled gets one hint in a file") {
  std::vector<ir::Diagnostic> found =
      snapshotOf("a.x\nb.x\na.y\n// -----\n\"a.z\"() : () -> ()\n").diagnostics();
  REQUIRE(found.size() == 2);
  CHECK_HAS(found[0].message, "`a`");
  CHECK_HAS(found[1].message, "`b`");
}

TEST_CASE("input past a limit gets one error") {
  auto repeat = [](const std::string &text, size_t count) {
    return llvm::join(std::vector(count, text), "");
  };
  CHECK(summary("#m = affine_map<(d0) -> (" + repeat("(", 5000) + "d0" + repeat(")", 5000) +
                ")>") == "1: error limit-exceeded");
  CHECK(summary("!t = " + repeat("tuple<", 5000) + repeat(">", 5000)) == "1: error limit-exceeded");
  CHECK(summary(repeat("module {", 5000) + repeat("}", 5000)) == "1: error limit-exceeded");
  CHECK(summary(repeat("module {", 400) + repeat("}", 400)) == "");
  CHECK(summary("ML\xEFR\x01\x02") == "1: error not-text");
}

} // namespace alsp::test
