// The real server survives every request on real dumps, and on seeded mutants of them and of the
// other inputs of our tests.

#include "support/CaseFile.h"
#include "support/EveryRequest.h"

namespace alsp::test {

TEST_CASE("the server answers every request on saved dumps, fixtures and their mutants") {
  EveryRequest asker;
  std::mt19937 random(1);
  for (const char *folder : {"tests/dumps", "tests/fixtures", "docs/examples"})
    for (const std::string &path : projectFiles(folder))
      asker.explore(path, readProjectFile(path), random, /*places=*/12, /*slips=*/4);
  asker.explore("a call", R"(func.func @f() {
  call @f() : () -> () loc("/a.py":1:1)
  return
})",
                random, /*places=*/12, /*slips=*/0);
  asker.checkAllAnswered();
}

TEST_CASE("the server answers every request on the file tests and their mutants") {
  EveryRequest asker;
  forEachCase([&](const CaseFile &file) {
    // The seed does not depend on the other files, so a new file disturbs no other.
    std::mt19937 random(file.input.size());
    asker.explore(file.path, file.withoutComments(), random, /*places=*/1, /*slips=*/1);
  });
}

TEST_CASE("the server answers every request while the name of a global is mistyped") {
  EveryRequest asker;
  std::mt19937 random(1);
  asker.explore("a missing global", R"(memref.global @table : memref<4xf32>
func.func @f(%x: f32) {
  %t = memref.get_global @tablex : memref<4xf32>
  affine.for %i = 0 to 4 {
    affine.store %x, %t[%i] : memref<4xf32>
  }
  return
})",
                random, /*places=*/20, /*slips=*/8);
}

} // namespace alsp::test
