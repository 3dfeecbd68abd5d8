// A large document is parsed, checked, linted and lowered on all cores. No result may show it.

#include "text/Parallel.h"
#include "client/Documents.h"
#include "diagnostics/Lints.h"
#include "fuzz/Comparison.h"
#include "fuzz/RandomEdit.h"
#include "support/Support.h"
#include "transforms/Pipeline.h"
#include "transforms/lowering/Lowering.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/raw_ostream.h"

#include <atomic>
#include <random>
#include <regex>

namespace alsp::test {
namespace {

auto withThreads(unsigned count) {
  return llvm::scope_exit([former = setSpareThreads(count - 1)] { setSpareThreads(former); });
}

/// Each value is used by the next, and each function calls its neighbours.
std::string chainedFunctions(int functions, int values) {
  std::string text = "#next = affine_map<(d0) -> (d0 + 1)>\nmodule {\n";
  for (int f = 0; f < functions; ++f) {
    text += say("  func.func @f", f, "(%v0: index, %V: vector<4xf32>) {\n");
    for (int v = 1; v < values; ++v)
      text += say("    %v", v, " = affine.apply #next(%v", v - 1, ")\n    %s", v,
                  " = vector.reduction <add>, %V : vector<4xf32> into f32\n");
    for (int other : {f + 1, f + functions - 1})
      text += say("    call @f", other % functions, "(%v0, %V) : (index, vector<4xf32>) -> ()\n");
    text += "    return\n  }\n";
  }
  return text + "}\n";
}

std::string repeatedSections(const std::string &section, const std::string &heading, int count) {
  std::string text;
  for (int i = 0; i < count; ++i)
    text += heading + section;
  return text;
}

} // namespace

TEST_CASE("all cores read a document as one does, whatever its layout and its mistakes") {
  std::string functions = kernels(Layout::ManyFunctions, 200);
  std::mt19937 random(1);
  auto threads = withThreads(4);
  for (const std::string &source :
       {functions, kernels(Layout::OneFunction, 200), chainedFunctions(1, 80),
        chainedFunctions(25, 3), std::regex_replace(functions, std::regex("\n +"), "\n"),
        std::regex_replace(functions, std::regex("  "), "\t"),
        std::regex_replace(functions, std::regex("\n"), "\r\n"),
        repeatedSections(chainedFunctions(2, 3), "// -----\n", 15),
        repeatedSections(chainedFunctions(9, 3), "// -----// IR Dump After A (a) //----- //\n",
                         4)}) {
    text::Text text(source);
    for (int round = 0; round < 12; ++round) {
      INFO(text.str());
      // Small pieces make a small text count as large.
      document::Snapshot shared(text, {.pieceSize = 8 + static_cast<Offset>(random() % 64)});
      REQUIRE(differenceBetween(shared, document::Snapshot(text, {.pieceSize = 1 << 20})) == "");
      text = text.apply(randomEdit([&] { return random(); }, text));
    }
  }
}

TEST_CASE("what is parsed ahead is used, and not parsed again") {
  std::string functions = kernels(Layout::ManyFunctions, 1000);
  for (const std::string &source : {functions, kernels(Layout::OneFunction, 1000),
                                    std::regex_replace(functions, std::regex("  "), "\t")}) {
    text::Text text(source);
    CHECK(document::Snapshot(text, {.pieceSize = 256}).work().parsedStatements ==
          document::Snapshot(text, {.pieceSize = 1 << 20}).work().parsedStatements);
  }
}

TEST_CASE("a missing brace does not make the rest of a document be parsed again") {
  std::string source = kernels(Layout::ManyFunctions, 1000);
  size_t whole = snapshotOf(source).work().parsedStatements;
  source.erase(source.find("\n    }\n"), 6);
  document::Snapshot snapshot(text::Text(source), {.pieceSize = 256});
  CHECK(snapshot.diagnostics().size() == 1);
  CHECK(snapshot.work().parsedStatements < whole + (whole / 2));
}

TEST_CASE("all cores find the lints that one does") {
  std::string source;
  for (int i = 0; i < 400; ++i)
    source += say("// ", std::string(300, '-'), "\nfunc.func @f", i, "(%A: memref<9xf32>) {\n",
                  "  %unused = arith.constant 0 : index\n  affine.for %i = 0 to ", 9 + (i % 3),
                  " {\n    %x = affine.load %A[%i] : memref<9xf32>\n  }\n  return\n}\n");
  auto threads = withThreads(4);
  document::Snapshot snapshot = snapshotOf(source);
  std::vector<ir::Diagnostic> shared = diagnostics::Linter().lint(snapshot).diagnostics;
  CHECK(shared.size() == 400 + 266);
  CHECK(differenceBetween(
            shared, diagnostics::Linter().lint(snapshot, 0, [] { return false; }).diagnostics) ==
        "");
}

TEST_CASE("functions that are lowered in batches come out as they do together") {
  std::string part =
      "#bound = affine_map<()[s0] -> (s0, 4)>\n!buffer = memref<4xf32>\nmodule @m {\n";
  for (int i = 0; i < 12; ++i)
    part += say("  func.func @f", i, "(%A: !buffer, %n: index) { PADDING\n",
                "    affine.for %i = 0 to min #bound()[%n] {\n",
                "      %x = affine.load %A[%i floordiv 2] : !buffer\n    }\n    return\n  }\n",
                i % 5 == 0 ? "  acme.between {map = #bound}\n" : "");
  std::string source = say(part, "}\n// -----\n", part, "}\nfunc.func private @last()");
  std::string together = afterPasses(std::regex_replace(source, std::regex("PADDING"), ""),
                                     {"lower-affine", "arith-expand"});
  CHECK_HAS(together, "scf.for");
  std::string padded =
      std::regex_replace(source, std::regex("PADDING"), "// " + std::string(12'000, 'x'));
  for (unsigned count : {1, 4}) {
    auto threads = withThreads(count);
    CHECK(afterPasses(padded, {"lower-affine", "arith-expand"}) == together);
  }

  // Each operation maps to the same line of the source, and to the same part of the output.
  transforms::Pass lower{transforms::lowerAffine};
  auto mappingsOf = [&](const std::string &text) {
    document::Snapshot snapshot = snapshotOf(text);
    std::string list;
    for (module::Mapping each : runPasses(snapshot, lower).printed.mappings)
      list += say(snapshot.text().lineOf(each.source.begin), " ", each.output.begin, " ",
                  each.output.end, "\n");
    return list;
  };
  CHECK(mappingsOf(padded) == mappingsOf(std::regex_replace(source, std::regex("PADDING"), "")));

  std::string streamed;
  llvm::raw_string_ostream stream(streamed);
  CHECK(runPasses(snapshotOf(padded), lower, std::nullopt, {.stream = &stream}).printed.text == "");
  CHECK(streamed == afterPasses(padded, {"lower-affine"}));
}

TEST_CASE("parallel work is done once for each index, and passes an exception on") {
  auto threads = withThreads(4);
  std::vector<std::atomic<int>> calls(1000);
  forEachInParallel(calls.size(), [&](size_t index) { ++calls[index]; });
  CHECK(llvm::all_of(calls, [](const std::atomic<int> &each) { return each == 1; }));
  CHECK_THROWS_AS(forEachInParallel(1000,
                                    [](size_t index) {
                                      if (index == 500)
                                        throw std::bad_alloc();
                                    }),
                  std::bad_alloc);
  CHECK(setSpareThreads(3) == 3);
}

} // namespace alsp::test
