// The real server survives every request on the dumps that mlir-opt prints between its passes.
// `ALSP_TEST_INPUTS=FOLDER` runs this on other inputs than ours, such as a corpus.

#include "support/EveryRequest.h"

namespace alsp::test {
namespace {

/// A function pass dumps its function without the globals and callees that it names.
constexpr std::array kDumpFlags{
    "--mlir-print-ir-after-all --mlir-timing",
    "--mlir-print-ir-before-all --mlir-print-debuginfo --mlir-print-ir-module-scope",
    "--mlir-print-ir-after-all --mlir-print-op-generic --mlir-print-local-scope"};

std::string dumpOf(const std::string &text, const char *flags) {
  return Sandbox()
      .run(say("timeout 60 mlir-opt-22 --split-input-file --allow-unregistered-dialect "
               "--mlir-disable-threading --pass-pipeline='builtin.module(func.func(cse,"
               "affine-loop-normalize),lower-affine)' ",
               flags, " 2>&1"),
           text)
      .output;
}

} // namespace

TEST_CASE("the server answers every request on mlir-opt's dumps and their mutants") {
  const char *others = std::getenv("ALSP_TEST_INPUTS");
  EveryRequest asker;
  size_t dumps = 0;
  for (const char *folder :
       others ? std::vector{others} : std::vector{"tests/fixtures", "docs/examples"}) {
    for (const std::string &path : projectFiles(folder)) {
      std::string text = readProjectFile(path);
      std::mt19937 random(text.size());
      if (others)
        asker.explore(path, text, random, /*places=*/6, /*slips=*/4);
      // Each of our few inputs is dumped in every way, and any other in one.
      for (const char *flags :
           ArrayRef(kDumpFlags)
               .slice(others ? random() % kDumpFlags.size() : 0, others ? 1 : kDumpFlags.size())) {
        std::string dump = dumpOf(text, flags);
        dumps += has(dump, "IR Dump") ? 1 : 0;
        asker.explore(say(path, " with ", flags), dump, random, /*places=*/3, /*slips=*/1);
      }
    }
  }
  CHECK(dumps > 0);
}

} // namespace alsp::test
