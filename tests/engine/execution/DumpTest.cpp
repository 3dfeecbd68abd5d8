// What the editor says of each pass of a dump.

#include "ide/dumps/LineDiff.h"
#include "ide/dumps/PassChanges.h"
#include "ide/navigation/Outline.h"
#include "support/Support.h"

#include "llvm/ADT/StringExtras.h"

#include <random>

namespace alsp::test {
namespace {

std::string dumpOf(const std::vector<std::string> &sections, const char *when = "After") {
  std::string text;
  for (const std::string &section : sections)
    text += say("// -----// IR Dump ", when, " Pass (pass) //----- //\n", section, "\n");
  return text;
}

std::string detailsOf(const std::string &dump) {
  std::vector<std::string> details;
  for (const ide::OutlineItem &section : ide::outline(snapshotOf(dump)))
    details.push_back(section.detail);
  return llvm::join(details, "; ");
}

std::string returning(const char *name, int value) {
  return say("func.func @", name, "() -> i8 {\n  %0 = arith.constant ", value,
             " : i8\n  return %0 : i8\n}\n");
}

} // namespace

TEST_CASE("renumbering, aliases, locations and indentation are no change") {
  std::string plain = R"(func.func @f(%arg0: index) {
  acme.loop %arg1 to %arg0 {
    %0 = affine.apply affine_map<(d0) -> (d0 + 1)>(%arg1) loc("a.mlir":1:2)
    acme.use %0, %arg0
  }
  cf.br ^bb1
^bb1:
  return
})";
  auto renamed = [](const char *map, const char *uses) {
    return say("#map = affine_map<(d0) -> (d0)>\n#map1 = affine_map<(d0) -> (d0 + ", map, R"()>
module {
  func.func @f(%n: index) {
    acme.loop %i to %n {
      %7 = affine.apply #map1(%i)
      acme.use )",
               uses, "\n    }\n    cf.br ^end\n  ^end:  // pred: ^bb0\n    return\n  }\n}");
  };
  CHECK(detailsOf(dumpOf({plain, renamed("1", "%7, %n"), renamed("2", "%7, %n"),
                          renamed("2", "%n, %7")})) == "@f; no change; +1 -1 lines; +1 -1 lines");
}

TEST_CASE("a diff names the values of the new version as the old one does") {
  document::Snapshot snapshot = snapshotOf(dumpOf({R"(func.func @f(%arg0: i8) -> i8 {
  %0 = arith.addi %arg0, %arg0 : i8
  %1 = arith.muli %0, %arg0 : i8
  return %1 : i8
})",
                                                   R"(func.func @f(%arg0: i8) -> i8 {
  %0 = arith.xori %arg0, %arg0 : i8
  %1 = arith.addi %arg0, %arg0 : i8
  %2 = arith.muli %1, %0 : i8
  return %2 : i8
})"}));
  ide::Dump dump(snapshot);
  CHECK(!ide::changesOf(dump, 0));
  ide::PassChanges changes = ide::changesOf(dump, 1).value_or(ide::PassChanges());
  CHECK(changes.after == R"(func.func @f(%arg0: i8) -> i8 {
  %new0 = arith.xori %arg0, %arg0 : i8
  %0 = arith.addi %arg0, %arg0 : i8
  %1 = arith.muli %0, %new0 : i8
  return %1 : i8
}
)");
  CHECK(changes.size.describe() == "+2 -1 lines");
}

TEST_CASE("each function is followed through the sections that show it") {
  auto inModule = [](const std::string &body) { return say("module @m {\n", body, "}"); };
  CHECK(detailsOf(
            dumpOf({returning("f", 1), returning("g", 2), returning("f", 1), returning("g", 3),
                    inModule(returning("f", 1) + returning("g", 3)), inModule(returning("f", 1)),
                    inModule(returning("f", 1) + returning("h", 1))})) ==
        "@f; @g; @f, no change; @g, +1 -1 lines; @m, no change; @m, -4 lines; @m, +4 lines");
  CHECK(detailsOf(dumpOf({returning("f", 1), returning("f", 2), returning("f", 2)}, "Before")) ==
        "@f, +1 -1 lines; @f, no change; @f");
  // A section does not say which module's function it shows.
  std::string twins = say("module {\nmodule @a {\n", returning("f", 1), "}\nmodule @b {\n",
                          returning("f", 2), "}\n}");
  CHECK(detailsOf(dumpOf({twins, twins, returning("f", 2), returning("f", 1)})) ==
        "; no change; @f; @f");
}

TEST_CASE("as many lines are matched as can be") {
  std::mt19937 random(1);
  for (int round = 0; round < 500; ++round) {
    std::vector<uint64_t> a(random() % 12);
    std::vector<uint64_t> b(random() % 12);
    for (uint64_t &line : llvm::concat<uint64_t>(a, b))
      line = random() % 4;
    std::vector longest(a.size() + 1, std::vector<size_t>(b.size() + 1));
    for (size_t x = 0; x < a.size(); ++x)
      for (size_t y = 0; y < b.size(); ++y)
        longest[x + 1][y + 1] =
            a[x] == b[y] ? longest[x][y] + 1 : std::max(longest[x][y + 1], longest[x + 1][y]);
    std::vector<ide::LineMatch> matches = ide::matchLines(a, b);
    REQUIRE(matches.size() == longest.back().back());
    for (auto [i, match] : llvm::enumerate(matches)) {
      REQUIRE(a.at(match.first) == b.at(match.second));
      REQUIRE(
          (i == 0 || (matches[i - 1].first < match.first && matches[i - 1].second < match.second)));
    }
  }
}

} // namespace alsp::test
