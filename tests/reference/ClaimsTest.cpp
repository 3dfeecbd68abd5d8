// Checks the claims of the file tests that need mlir-opt or mlir-runner. These are independent of
// the expected output, so `--update` cannot make a wrong result pass.

#include "support/CaseRun.h"
#include "support/Runner.h"

#include "llvm/Support/Regex.h"

namespace alsp::test {

TEST_CASE("MLIR's tools confirm what each file test claims") {
  forEachCase([](const CaseFile &file) {
    if (!file.claims("Accepted") && !file.claims("Returns") && !file.claims("Keeps"))
      return;
    for (const std::string &program : claimedPrograms(file)) {
      INFO(program);
      if (file.claims("Accepted")) {
        Finished run =
            Sandbox().run("mlir-opt-22 --split-input-file --allow-unregistered-dialect", program);
        CHECK_MESSAGE(run.status == 0, run.errors);
      }
      if (file.claims("Keeps"))
        CHECK(hashOfEffects(program) == hashOfEffects(file.withoutComments()));
      if (file.claims("Returns")) {
        Finished lowered = runOn(file, "lower", program);
        CHECK_MESSAGE(lowered.status == 0, lowered.errors);
        CHECK(!llvm::Regex("^[^/]*[ \"]affine\\.", llvm::Regex::Newline).match(lowered.output));
        CHECK(resultOfMain(lowered.output) == file.claim("Returns"));
      }
    }
  });
}

} // namespace alsp::test
