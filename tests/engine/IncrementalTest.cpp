#include "diagnostics/Lints.h"
#include "fuzz/Comparison.h"
#include "fuzz/RandomEdit.h"
#include "ide/hover/Hover.h"
#include "support/Support.h"
#include "transforms/Pipeline.h"
#include "transforms/lowering/Lowering.h"

#include <random>
#include <regex>
#include <set>

namespace alsp::test {
namespace {

using document::Snapshot;

std::string loopNests(size_t lines) {
  std::string text =
      "#depth = affine_map<()[s0] -> (s0, 64)>\nfunc.func @big(%A: memref<64xf32>, %N: index) {\n";
  for (size_t i = 0; i < lines / 5; ++i)
    text += say(
        "  %n", 100000 + i, " = arith.addi %N, %N : index\n",
        "  affine.parallel (%i) = (0) to (min(%n", 100000 + i, ", 64)) {\n",
        "    %k = affine.min #depth()[%N]\n    %v = affine.load %A[%i] : memref<64xf32>\n  }\n");
  return text + "  return\n}\n";
}

/// The most work that one of some edits and their undoing takes, spread over the function.
document::Work worstKeystroke(size_t lines) {
  std::string source = loopNests(lines);
  Snapshot snapshot = snapshotOf(source);
  document::Work worst;
  for (size_t from = 0; from < 20'000; from += 700) {
    Offset at = source.find("(0) to", (source.size() / 2) - 10'000 + from) + 1;
    Offset lineStart = source.rfind('\n', at) + 1;
    for (const text::Edit &edit :
         {text::Edit{Range::at(at), "0, "},
          text::Edit{Range::at(lineStart), "%fresh = arith.constant 0 : index "}}) {
      Snapshot typed = snapshot.update(snapshot.text().apply(edit));
      Snapshot undone = typed.update(snapshot.text());
      CHECK(typed.diagnostics().size() == (edit.text == "0, " ? 1 : 0));
      for (const document::Work &work : {typed.work(), undone.work()})
        worst = {std::max(worst.parsedStatements, work.parsedStatements),
                 std::max(worst.parsedPieces, work.parsedPieces),
                 std::max(worst.checkedStatements, work.checkedStatements),
                 std::max(worst.checkedPieces, work.checkedPieces)};
    }
  }
  return worst;
}

/// A program with every kind of lint and hint. Its nests read aliases, constants, views and a
/// global from outside, and its values are used near and far, before their definitions, and in
/// opaque text.
std::string lintedProgram(int nestCount) {
  std::string text = R"(#tile = affine_map<(d0) -> (d0 + 4, 16)>
#spare = affine_map<(d0) -> (d0 + 1)>
#never = affine_set<(d0) : (d0 - 40 >= 0)>
memref.global "private" @table : memref<16xf32> = dense<0.0>
acme.graph {
  acme.use %late1, %late2
  %late0 = arith.constant 0 : index
  %late1 = arith.constant 1 : index
  %late2 = arith.constant 2 : index
}
func.func @f(%A: memref<16xf32>, %N: index, %x: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 20 : index
  %B0 = memref.alloca() : memref<16xf32>
  %B1 = memref.get_global @table : memref<16xf32>
  %B2 = memref.cast %B0 : memref<16xf32> to memref<16xf32>
  affine.parallel (%i) = (0) to (16) {
    affine.store %x, %B0[%i + symbol(%c1)] : memref<16xf32>
    affine.store %x, %B1[%i floordiv 2] : memref<16xf32>
  }
)";
  for (int i = 0; i < nestCount; ++i) {
    text += say("  %n", i, " = affine.apply affine_map<()[s0] -> (s0 + 1)>()[%c", i % 3, "]\n");
    text += i % 2 == 0 ? "  affine.parallel (%i) = (0) to (min(16, 32)) {\n"
                       : "  affine.for %i = 0 to min #tile(%c1) {\n";
    for (int j = 0; j < 3; ++j)
      text += say("    %v", j, " = affine.load %B", (i + j) % 3, "[%i + symbol(%n", i * j / 2,
                  ")] : memref<16xf32>\n    %w", j, " = arith.addf %v", j, ", %v0 : f32\n");
    text += i % 3 == 0   ? "    affine.if #never(%i) {\n      acme.use %w1\n    }\n"
            : i % 3 == 1 ? "    acme.region (%w1) {\n      %u0 = arith.negf %w1 : f32\n    }\n"
                         : "";
    text += "    affine.store %w0, %B0[%i floordiv 2] : memref<16xf32>\n  }\n";
  }
  return text + "  return\n}\n";
}

/// Changes a number, or the digit that ends a name. Most such edits leave the program valid.
text::Edit changeOfDigit(std::mt19937 &random, const text::Text &text) {
  static const std::regex kDigit(R"((%[a-zA-Z]+|[ (])([0-9])(?![0-9]*x))");
  std::string source = text.str();
  std::smatch match;
  auto from = source.cbegin() + (random() % (source.size() + 1));
  if (!std::regex_search(from, source.cend(), match, kDigit))
    return {};
  auto at = static_cast<Offset>(match[2].first - source.cbegin());
  return {{at, at + 1}, say(random() % 3)};
}

unsigned seedCount(unsigned usual) {
  const char *more = std::getenv("ALSP_TEST_SEEDS");
  return more ? std::stoul(more) : usual;
}

} // namespace

TEST_CASE("lints and hints after edits equal fresh ones, wherever pieces are cut") {
  std::set<ir::Code> seen;
  for (unsigned seed = 0, count = seedCount(8); seed < count; ++seed) {
    std::mt19937 random(seed);
    text::Text original(lintedProgram(4));
    Snapshot snapshot(original, {.pieceSize = 8U << (seed % 8)});
    diagnostics::Linter linter;
    for (int step = 0; step < 16; ++step) {
      // As in the server, some versions are linted in slices, and some only in part.
      auto stopsAtOnce = [] { return true; };
      if (step % 4 == 1)
        linter.lint(snapshot, random() % (snapshot.text().size() + 1), stopsAtOnce);
      if (step % 8 != 5) {
        std::vector<ir::Diagnostic> lints = linter.lint(snapshot).diagnostics;
        Snapshot fresh(snapshot.text(), {.pieceSize = 1U << 20});
        INFO("seed ", seed, ", step ", step, "\n", snapshot.text().str());
        REQUIRE(differenceBetween(lints, diagnostics::Linter().lint(fresh).diagnostics) == "");
        for (const ir::Diagnostic &lint : lints)
          seen.insert(lint.code);
      }
      const text::Text &text = snapshot.text();
      snapshot = snapshot.update(step % 6 == 5       ? original
                                 : random() % 3 == 0 ? text.apply(randomEdit(random, text))
                                                     : text.apply(changeOfDigit(random, text)));
    }
  }
  for (ir::Code code :
       {ir::Code::UnusedValue, ir::Code::UnusedAlias, ir::Code::OutOfBounds, ir::Code::DataRace})
    CHECK_MESSAGE(seen.contains(code), infoOf(code).spelling.str());
}

TEST_CASE("in a body of many pieces, exactly the values with no use are reported") {
  std::string body;
  for (int i = 0; i < 300; ++i)
    body += say("    %v", i, " = arith.negf %x : f32\n",
                i == 0 || i == 151 ? "" : say("    acme.use %v", i - 1, "\n"));
  Snapshot snapshot = snapshotOf(
      say("func.func @f(%x: f32) {\n  affine.for %i = 0 to 8 {\n", body, "  }\n  return\n}\n"));
  std::string unused;
  for (const ir::Diagnostic &hint : diagnostics::Linter().lint(snapshot).diagnostics)
    if (hint.code == ir::Code::UnusedValue)
      unused += hint.message + ";";
  CHECK(unused == "%v150 is never used;%v299 is never used;");
}

TEST_CASE("an incremental result equals a fresh one, wherever pieces are cut") {
  std::vector<std::string> sources{loopNests(150)};
  for (const std::string &path : projectFiles("tests/fixtures"))
    sources.push_back(readProjectFile(path));
  for (unsigned seed = 0, count = seedCount(120); seed < count; ++seed) {
    std::mt19937 random(seed);
    text::Text original(sources[seed % sources.size()]);
    Snapshot snapshot(original, {.pieceSize = 8U << (random() % 7)});
    for (int step = 0; step < 25; ++step) {
      text::Text next =
          step % 6 == 5 ? original : snapshot.text().apply(randomEdit(random, snapshot.text()));
      snapshot = snapshot.update(next);
      INFO("seed ", seed, ", step ", step);
      REQUIRE(differenceBetween(snapshot, Snapshot(next, {.pieceSize = 1U << 20})) == "");

      // Whatever the text has become, a request has an answer, and what is lowered has no error.
      Offset cursor = random() % (next.size() + 1);
      if (std::optional<ide::Hover> hover = ide::hover(snapshot, cursor))
        CHECK(hover->range.contains(cursor));
      transforms::Outcome lowered =
          transforms::runPasses(snapshot, transforms::Pass{transforms::lowerAffine});
      if (lowered.errors.empty() && has(summary(lowered.printed.text), "error"))
        FAIL_CHECK(summary(lowered.printed.text), "\n", lowered.printed.text);
    }
  }
}

TEST_CASE("a keystroke in a 100,000-line function costs no more than in a 1,000-line one") {
  document::Work small = worstKeystroke(1'000);
  document::Work large = worstKeystroke(100'000);
  CHECK(large.parsedPieces <= small.parsedPieces);
  CHECK(large.checkedPieces <= small.checkedPieces);
  CHECK(large.parsedStatements <= small.parsedStatements);
  CHECK(large.checkedStatements <= small.checkedStatements);
  CHECK(small.checkedStatements < 300);
}

TEST_CASE("an edit costs only the pieces that use what it changes") {
  std::string source = "#once = affine_map<() -> (1)>\n" + loopNests(5'000);
  source.insert(source.rfind("  return"), "  %last = affine.apply #once()\n");
  Snapshot snapshot = snapshotOf(source);
  auto replacing = [&](const std::string &from, const std::string &to) {
    auto at = static_cast<Offset>(source.find(from));
    return snapshot.update(
        snapshot.text().replace({at, static_cast<Offset>(at + from.size())}, to));
  };
  CHECK(replacing("(1)>", "(2)>").work().parsedStatements < 200);
  CHECK(replacing("%N: index)", "%N: index, %extra: i1)").work().checkedStatements < 200);
  CHECK(replacing("@big", "@renamed").work().checkedStatements < 200);
  CHECK(replacing("%A: memref<64xf32>", "%A: f32").work().checkedStatements > 3'000);
}

} // namespace alsp::test
