#include "document/Walk.h"
#include "ide/Hover.h"
#include "support/Support.h"
#include "transforms/Passes.h"

#include <random>

namespace alsp::test {
namespace {

using document::Snapshot;

/// Writes down all that a snapshot knows.
class Dump final : public document::Visitor {
public:
  explicit Dump(const Snapshot &snapshot) {
    for (const ir::Diagnostic &each : snapshot.diagnostics()) {
      text += say(infoOf(each.code).spelling, place(each.range), each.message, each.mlirMessage);
      for (const ir::Note &note : each.notes)
        text += say(place(note.range), note.message);
      for (const ir::Fix &fix : each.fixes)
        for (const text::Edit &edit : fix.edits)
          text += say(place(edit.range), edit.text);
      text += '\n';
    }
    snapshot.walk({0, snapshot.text().size()}, *this);
  }

  void enter(const document::Visit &visit) override {
    text += say(visit.op.name, place(visit.op.range.shifted(visit.shift)),
                visit.op.isBroken ? "broken" : "");
    for (const auto &[definition, facts] : visit.operands) {
      text += definition ? place(definition.range().shifted(definition.shift)) : "none";
      add(facts);
    }
    for (const ir::ValueFacts &facts : visit.results)
      add(facts);
    text += '\n';
  }

  std::string text;

private:
  static std::string place(Range range) { return say(" ", range.begin, "-", range.end, " "); }
  void add(const ir::ValueFacts &facts) {
    text += say(facts.type, facts.constant, facts.root, static_cast<int>(facts.isSymbol),
                static_cast<int>(facts.isDimension));
  }
};

std::string firstDifference(const std::string &a, const std::string &b) {
  size_t at = std::ranges::mismatch(a, b).in1 - a.begin();
  size_t start = at < 100 ? 0 : at - 100;
  return a.substr(start, 300) + "\n--- fresh ---\n" + b.substr(start, 300);
}

text::Edit randomEdit(std::mt19937 &random, const text::Text &text) {
  static const std::vector<std::string> kSnippets{"{",
                                                  "}",
                                                  "\n}\n",
                                                  "(",
                                                  ")",
                                                  "<",
                                                  ",",
                                                  "%",
                                                  "%i",
                                                  "%n",
                                                  " ",
                                                  "\n",
                                                  "\r",
                                                  "\"",
                                                  "//",
                                                  "i32",
                                                  "index",
                                                  "0",
                                                  "x",
                                                  "\n// -----\n",
                                                  "\n// -----// IR Dump After X //----- //\n",
                                                  "\n^end:\n",
                                                  "cf.br ^end\n",
                                                  "return\n",
                                                  "affine.yield\n",
                                                  "%n = arith.constant 0 : index\n",
                                                  "%n = acme.value\n",
                                                  "affine.for %i = 0 to %n {\n",
                                                  "acme.region (%n) {\n",
                                                  "\n#shift = affine_map<(d0) -> (d0)>\n",
                                                  "\n!buffer = i1\n",
                                                  "func.func private @callee()\n",
                                                  "module {\n"};
  auto anyLine = [&] {
    uint32_t line = random() % text.lineCount();
    return Range{text.lineRange(line).begin, text.lineRange(line + 1).begin};
  };
  Offset at = random() % (text.size() + 1);
  switch (random() % 6) {
  case 0:
    return {{at, std::min<Offset>(text.size(), at + 1 + (random() % 4))}, ""};
  case 1:
    return {anyLine(), ""};
  case 2:
    return {Range::at(anyLine().begin), text.slice(anyLine())};
  case 3:
    return {Range::at(anyLine().begin), kSnippets[random() % kSnippets.size()]};
  case 4:
    return {anyLine(), text.slice(anyLine())};
  default:
    return {Range::at(at), kSnippets[random() % kSnippets.size()]};
  }
}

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
      std::string incremental = Dump(snapshot).text;
      std::string fresh = Dump(Snapshot(next, {.pieceSize = 1U << 20})).text;
      INFO("seed ", seed, ", step ", step);
      if (incremental != fresh)
        FAIL(firstDifference(incremental, fresh));

      // Whatever the text has become, a request has an answer, and what is lowered has no error.
      Offset cursor = random() % (next.size() + 1);
      if (std::optional<ide::Hover> hover = ide::hover(snapshot, cursor))
        CHECK(hover->range.contains(cursor));
      transforms::Outcome lowered =
          transforms::runPasses(snapshot, transforms::findPass("lower-affine"));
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
