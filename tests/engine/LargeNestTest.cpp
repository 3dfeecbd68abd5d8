// A nest's faults must not vanish as it grows, and its cost must follow its accesses.

#include "diagnostics/Lints.h"
#include "polyhedral/Overlaps.h"
#include "polyhedral/model/Extract.h"
#include "support/Support.h"

#include <functional>

namespace alsp::test {
namespace {

std::string unrolledNest(int copies, const std::function<std::string(int)> &copy) {
  std::string text = "func.func @f(%A: memref<?x?xf32>, %S: memref<8xf32>, %x: f32, %N: index) {\n"
                     "  affine.parallel (%i) = (0) to (8) {\n";
  for (int i = 0; i < copies; ++i)
    text += copy(i);
  return text + "  }\n  return\n}\n";
}

std::string storeAt(const std::string &subscripts) {
  return say("    affine.store %x, %A[", subscripts, "] : memref<?x?xf32>\n");
}

std::map<ir::Code, int> lintCounts(const std::string &text) {
  std::map<ir::Code, int> counts;
  for (const ir::Diagnostic &each : diagnostics::Linter().lint(snapshotOf(text)).diagnostics)
    ++counts[each.code];
  return counts;
}

TEST_CASE("each race and each fault of a nest of 150 KB is found") {
  constexpr int kCopies = 3000;
  std::string text = unrolledNest(kCopies, [](int n) {
    return storeAt(say("0, %N + ", n)) +
           (n % 1000 == 999 ? "    affine.store %x, %S[%i + 1] : memref<8xf32>\n" : "");
  });
  REQUIRE(text.size() > polyhedral::kLargestNest);
  CHECK(lintCounts(text) ==
        std::map<ir::Code, int>{{ir::Code::DataRace, kCopies}, {ir::Code::OutOfBounds, 3}});
}

TEST_CASE("accesses that cannot meet are not compared in pairs") {
  constexpr int kCopies = 1000;
  const std::function<std::string(int)> kShapes[] = {
      [](int n) { return storeAt(say("%i, ", n)); },
      [](int n) { return storeAt(say("0, %i * 1000 + ", n)); },
      [](int n) { return storeAt(say("0, %i + ", n * 8)); },
      [](int n) {
        return say("    affine.for %j = 0 to ", n + 1, " {\n", storeAt(say("%i, %j * ", n)), "}\n");
      }};
  for (const auto &shape : kShapes) {
    std::string text = unrolledNest(kCopies, shape);
    document::Snapshot snapshot = snapshotOf(text);
    polyhedral::Nest nest =
        *polyhedral::nestAt(snapshot, text.find("affine.parallel"), polyhedral::kAnySize);
    polyhedral::Solver solver(nest);
    std::vector<const polyhedral::Access *> accesses;
    accesses.reserve(nest.accesses.size());
    for (const polyhedral::Access &each : nest.accesses)
      accesses.push_back(&each);
    polyhedral::AccessTree tree(solver, accesses, nest.variablesOf(0)[0]);
    int candidates = 0;
    for (size_t i = 0; i < accesses.size(); ++i)
      tree.forEachCandidate(i, [&](const polyhedral::Access &) { return ++candidates > 0; });
    CHECK(accesses.size() == kCopies);
    CHECK(candidates == 0);
    CHECK(solver.cutoffs == 0);
  }
}

} // namespace
} // namespace alsp::test
