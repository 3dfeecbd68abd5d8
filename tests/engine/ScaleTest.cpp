#include "client/Documents.h"
#include "fuzz/Comparison.h"
#include "support/Support.h"

namespace alsp::test {
namespace {

using document::Snapshot;

Snapshot replacing(const Snapshot &snapshot, const std::string &from, const std::string &to) {
  size_t at = snapshot.text().str().rfind(from);
  REQUIRE(at != std::string::npos);
  return snapshot.update(
      snapshot.text().replace(Range{0, static_cast<Offset>(from.size())}.shifted(at), to));
}

} // namespace

TEST_CASE("whatever a document repeats, each statement is read once, and not again for an edit") {
  constexpr size_t kCount = 4'000;
  for (const Repetition &shape : repetitions()) {
    INFO(StringRef(shape.name).str());
    Snapshot snapshot = snapshotOf(shape.make(kCount) + "func.func private @edited()\n");
    CHECK(snapshot.work().parsedStatements < kCount + 10);
    CHECK(snapshot.work().checkedStatements < 2 * kCount);
    CHECK(has(summary(snapshot.text().str()), "error") == shape.hasErrors);
    Snapshot edited = replacing(snapshot, "@edited", "@renamed");
    CHECK(edited.work().parsedStatements < 400);
    CHECK(edited.work().checkedStatements < 400);
  }
}

TEST_CASE("editing one of many aliases or signatures costs only its users") {
  auto named = [](StringRef name) {
    return llvm::find_if(repetitions(), [&](const Repetition &each) { return each.name == name; });
  };
  for (auto [shape, from, to] : {std::tuple("aliases", "(d0 + 2000)", "(d0, d0)"),
                                 {"calls", "func.func @g1000()", "func.func @g1000(%x: i1)"}}) {
    Snapshot edited = replacing(snapshotOf(named(shape)->make(20'000)), from, to);
    CHECK(edited.diagnostics().size() == 1);
    CHECK(edited.work().parsedPieces <= 6);
    CHECK(edited.work().checkedPieces <= 6);
    CHECK(differenceBetween(edited, Snapshot(edited.text())) == "");
  }
}

TEST_CASE("a huge text has no more pieces than a large one, and an edit cuts only its own") {
  std::string source = kernels(Layout::ManyFunctions, 20'000);
  Snapshot snapshot(text::Text(source), {.pieceSize = 64});
  CHECK(snapshot.work().parsedPieces < 3'500);
  Snapshot edited = replacing(snapshot, "%x + ", "%x + 1 + ");
  CHECK(edited.work().parsedStatements < 40);
  CHECK(differenceBetween(edited, Snapshot(edited.text())) == "");
}

TEST_CASE("each of many braces with no partner is one error, and spares its neighbours") {
  constexpr size_t kFunctions = 400;
  constexpr size_t kStatements = 20;
  std::string body;
  for (size_t i = 0; i < kStatements; ++i)
    body += say("      %c", i, " = arith.constant 0 : index\n");
  for (StringRef ending : {"    return\n  }\n", "    }\n    }\n    return\n  }\n",
                           "    }\n    return\n", "    }\n    return\n  }\n  }\n"}) {
    for (size_t broken : {5, 40, 400}) {
      INFO(ending.str(), broken);
      std::string source = "module {\n";
      for (size_t i = 0; i < kFunctions; ++i)
        source += say("  func.func @f", i, "() {\n    affine.for %i = 0 to 8 {\n", body,
                      i % (kFunctions / broken) == 0 ? ending : "    }\n    return\n  }\n");
      Snapshot edited = replacing(snapshotOf(source + "}\n"), "to 8", "to 9");
      std::vector<ir::Diagnostic> errors = edited.diagnostics();
      CHECK(errors.size() == broken);
      CHECK(llvm::all_of(errors, [](const ir::Diagnostic &each) {
        return each.code == ir::Code::UnbalancedBrace;
      }));
      CHECK(differenceBetween(edited, Snapshot(edited.text())) == "");
      if (broken == 40)
        CHECK(edited.work().parsedStatements < kFunctions * kStatements / 2);
    }
  }
}

TEST_CASE("a body with no brace ends alike however it is cut, beside a brace with no partner") {
  text::Text text("func.func @f() {\n  affine.for %i = 0\n    a.b\n }a.c\n}\n");
  CHECK(differenceBetween(Snapshot(text, {.pieceSize = 8}), Snapshot(text)) == "");
}

TEST_CASE("names that edits leave behind do not pile up") {
  Snapshot snapshot = snapshotOf("%0 = a.b\n");
  size_t most = 0;
  for (int i = 0; i < 2'000; ++i) {
    snapshot = snapshot.update(text::Text(say("%", std::string(4'000, 'v'), i, " = a.b\n")));
    most = std::max(most, snapshot.context().bytesAllocated());
  }
  CHECK(most < size_t{2} << 20);
}

TEST_CASE("a pattern that would take gigabytes or hours meets no error") {
  auto expecting = [](const std::string &pattern) {
    return summary("// expected-error-re@+1 {{{{" + pattern + "}}}}\nreturn %x : i1\n");
  };
  CHECK(!has(expecting("(und.*){1,3} SSA"), "error"));
  CHECK(has(expecting("((((.{0,255}){255}){255}){255}) "), "error"));
  CHECK(has(expecting(R"((.*)*(.*)*\2\3!)"), "error"));
}

} // namespace alsp::test
