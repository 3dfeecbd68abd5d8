#include "fuzz/Comparison.h"
#include "fuzz/RandomEdit.h"
#include "ide/hover/Hover.h"
#include "support/Support.h"
#include "transforms/Passes.h"

#include <random>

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

} // namespace

TEST_CASE("an incremental result equals a fresh one, wherever pieces are cut") {
  std::vector<std::string> sources{loopNests(150)};
  for (const std::string &path : projectFiles("tests/fixtures"))
    sources.push_back(readProjectFile(path));
  const char *more = std::getenv("ALSP_TEST_SEEDS");
  for (unsigned seed = 0, count = more ? std::stoul(more) : 120; seed < count; ++seed) {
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
