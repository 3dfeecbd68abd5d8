// The property of slips in bound groups: each gets one error, and a fix gives back the loop.
// `ALSP_TEST_SEEDS=N` tries N slips, and prints the rates and each miss.

#include "diagnostics/Lints.h"
#include "support/RandomSlip.h"
#include "support/Support.h"

#include <iostream>
#include <map>

namespace alsp::test {
namespace {

struct SlipTally {
  size_t slips = 0;
  size_t restored = 0;
  size_t restoredByFirst = 0;
};

std::vector<ir::Diagnostic> errorsOf(const document::Snapshot &snapshot) {
  std::vector<ir::Diagnostic> errors = snapshot.diagnostics();
  std::erase_if(errors, [](const ir::Diagnostic &each) {
    return infoOf(each.code).severity != ir::Severity::Error;
  });
  return errors;
}

/// Checks each fix, and gives the position of the first that restores the loop.
std::optional<size_t> checkSlipFixes(const RandomSlip &slip, const text::Text &text,
                                     ArrayRef<ir::Fix> fixes) {
  std::string meant = afterPasses(slip.original, {});
  REQUIRE(!StringRef(meant).starts_with("error"));
  std::optional<size_t> restoring;
  for (auto [i, fix] : llvm::enumerate(fixes)) {
    std::string fixed = text.apply(fix.edits).str();
    std::string printed = afterPasses(fixed, {});
    INFO(fix.title, "\n", fixed);
    CHECK(!StringRef(printed).starts_with("error"));
    CHECK((printed == meant || !fix.isSafe));
    for (const std::string &comment : slip.comments)
      CHECK(has(fixed, comment + "\n"));
    if (printed == meant && !restoring)
      restoring = i;
  }
  return restoring;
}

} // namespace

TEST_CASE("a slip in a loop's header gets one error, no lint, and a fix that restores the loop") {
  const char *wanted = std::getenv("ALSP_TEST_SEEDS");
  std::map<std::string, SlipTally> tallies;
  for (unsigned seed = 0, seeds = wanted ? std::stoul(wanted) : 400; seed < seeds; ++seed) {
    RandomSlip slip(seed);
    INFO("seed ", seed, ", ", slip.kind, "\n", slip.slipped);
    document::Snapshot snapshot = snapshotOf(slip.slipped);
    std::vector<ir::Diagnostic> errors = errorsOf(snapshot);
    // The slip gave another valid loop. The reference test holds that verdict against mlir-opt.
    if (errors.empty())
      continue;
    CHECK(errors.size() == 1);
    for (const ir::Diagnostic &lint : diagnostics::Linter().lint(snapshot).diagnostics)
      CHECK_MESSAGE(snapshot.text().lineOf(lint.range.begin) < slip.line, lint.message);

    std::optional<size_t> restoring = checkSlipFixes(slip, snapshot.text(), errors[0].fixes);
    for (const char *name :
         {"all", slip.kind.c_str(), slip.isParallel ? "affine.parallel" : "affine.for"}) {
      SlipTally &tally = tallies[name];
      ++tally.slips;
      tally.restored += restoring ? 1 : 0;
      tally.restoredByFirst += restoring == 0U ? 1 : 0;
    }
    if (wanted && restoring != 0U) {
      Offset start = snapshot.text().lineRange(slip.line).begin;
      auto header = [&](StringRef text) { return text.substr(start).split(" {").first; };
      std::cout << say(restoring ? "late" : "missed", ": seed ", seed, ", ", slip.kind, "\n",
                       header(slip.original), "\n", header(slip.slipped), "\n    ",
                       errors[0].fixes.empty() ? errors[0].message : errors[0].fixes[0].title,
                       "\n");
    }
  }
  if (wanted)
    for (const auto &[name, tally] : tallies)
      std::cout << say(name, ": ", tally.slips, " slips, ", tally.restored, " restored, ",
                       tally.restoredByFirst, " by the first fix\n");
  // Slips that leave the loop undetermined count as well, which only makes this harder to meet.
  const SlipTally &all = tallies["all"];
  CHECK(all.slips > 0);
  CHECK(all.restored * 100 >= all.slips * 95);
  CHECK(all.restoredByFirst * 100 >= all.slips * 90);
}

} // namespace alsp::test
