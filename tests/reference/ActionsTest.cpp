#include "support/RandomMaps.h"
#include "support/Support.h"

namespace alsp::test {

TEST_CASE("mlir-opt accepts the result of every action on random programs") {
  std::string all = "// The results of the actions follow.\n";
  for (unsigned seed = 100; seed < 106; ++seed) {
    std::mt19937 random(seed);
    for (const auto &[title, text] : resultsOfAllActions(snapshotOf(randomMapProgram(random))))
      all += say("// -----\n// Seed ", seed, ": ", title, "\n", text, "\n");
  }
  REQUIRE(has(all, "Compose"));
  Finished run = Sandbox().run("mlir-opt-22 --split-input-file -o /dev/null", all);
  CHECK_MESSAGE(run.status == 0, run.errors);
}

} // namespace alsp::test
