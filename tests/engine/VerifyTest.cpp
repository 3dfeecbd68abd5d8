#include "transforms/Verify.h"

#include "support/Support.h"

namespace alsp::test {
namespace {

/// What is wrong with replacing `from` by `to`. With `mends`, that is a fix of the first error.
std::string faultOfEdit(const std::string &body, StringRef from, StringRef to, bool mends = false) {
  std::string source = "func.func @f(%A: memref<4x4xf32>, %n: index) {\n"
                       "%p:2 = affine.delinearize_index %n into (4, 4) : index, index\n" +
                       body + "\nreturn\n}\n";
  document::Snapshot before = snapshotOf(source);
  auto begin = static_cast<Offset>(source.rfind(from));
  document::Snapshot after =
      before.update(before.text().replace({begin, static_cast<Offset>(begin + from.size())}, to));
  std::vector<ir::Diagnostic> known = before.diagnostics();
  std::optional<ir::Diagnostic> fault =
      transforms::findFault(before, after, mends ? &known.at(0) : nullptr);
  return fault ? after.text().slice(fault->range) : "none";
}

} // namespace

TEST_CASE("verifying a change finds the errors that it brings, and not those that were there") {
  std::string load = "%v = affine.load %A[%n, 0] : memref<4x4xf32>";
  CHECK(faultOfEdit(load, "%n, 0", "%n, 1") == "none");
  CHECK(faultOfEdit(load, "%n, 0", "%gone, 1") == "%gone");
  std::string broken = load + "\n%w = arith.addi %old, %n : index";
  CHECK(faultOfEdit(broken, "%n, 0", "%n, 1") == "none");
  CHECK(faultOfEdit(broken, "%n, 0", "%gone, 1") == "%gone");
}

TEST_CASE("verifying a fix asks that its error is gone") {
  std::string load = "%v = affine.load %A[%m, 0] : memref<4x4xf32>";
  CHECK(faultOfEdit(load, "%m", "%n", /*mends=*/true) == "none");
  CHECK(faultOfEdit(load, ", 0", ", 1", /*mends=*/true) == "%m");
}

TEST_CASE("verifying a change finds the inline maps that mlir-opt misreads") {
  std::string load = "%v = affine.load %A[%n, 0] : memref<4x4xf32>";
  CHECK(faultOfEdit(load, "%n, 0", "%p#1 * 2 + %p, 0") == "%p");
  CHECK(faultOfEdit(load, "%n, 0", "%p, %p#1") == "%p#1");
  CHECK(faultOfEdit(load, "%n, 0", "%p#1, %p#1") == "%p#1");
  CHECK(faultOfEdit(load, "%n, 0", "%p#0, %p") == "none");
  std::string loop = "affine.parallel (%i, %j) = (0, 0) to (8, 9) {}";
  CHECK(faultOfEdit(loop, "8, 9", "%p#1, %p#0") == "none");
  CHECK(faultOfEdit(loop, "8, 9", "min(%p#1, %p#0), 9") == "%p#0");
  CHECK(faultOfEdit("affine.for %i = 0 to 8 {}", "8",
                    "min affine_map<(d0, d1) -> (d0, d1)>(%p#1, %p#0)") == "none");
}

} // namespace alsp::test
