// How directives are mended for a given output. The patterns here are safe for FileCheck's library,
// so it runs in this process.

#include "ide/update/Update.h"
#include "support/Support.h"

namespace alsp::test {
namespace {

std::string updatedFor(const std::string &test, ArrayRef<std::string> outputs) {
  std::vector<ide::CheckedOutput> calls;
  for (const std::string &output : outputs)
    calls.push_back({lit::parseFileCheckOptions({}), output});
  llvm::Expected<text::Text> updated = ide::updateDirectives(snapshotOf(test), calls, {"/home/me"});
  return updated ? updated->str() : "refused: " + toString(updated.takeError());
}

/// The directives of a function `@f(%arg0: i32, %arg1: i32)`, after those for its first line.
std::string updatedBody(const std::string &directives, const std::string &body) {
  std::string header = "// CHECK-LABEL: @f(\n// CHECK-SAME: %[[A:.*]]: i32, %[[B:.*]]: i32)\n";
  std::string updated =
      updatedFor(header + directives, say("func.func @f(%arg0: i32, %arg1: i32) {\n", body, "}\n"));
  return updated.starts_with(header) ? updated.substr(header.size()) : updated;
}

} // namespace

TEST_CASE("an update changes only the words that differ") {
  CHECK(updatedBody("// The sum.\n//   CHECK:  %[[SUM:.+]] = arith.addi %[[A]],  %{{.*}} : i32\n"
                    "// CHECK: acme.use %[[SUM]]\n",
                    "%0 = arith.muli %arg0, %arg1 : i64\nacme.use %0 : i64\n") ==
        "// The sum.\n//   CHECK:  %[[SUM:.+]] = arith.muli %[[A]],  %{{.*}} : i64\n"
        "// CHECK: acme.use %[[SUM]]\n");
}

TEST_CASE("an update checks what replaces the words that are lost") {
  CHECK(updatedBody("// CHECK: acme.a %[[A]] : f32\n", "acme.a %arg0 : vector<4xf16>\n") ==
        "// CHECK: acme.a %[[A]] : vector<4xf16>\n");
  CHECK(updatedBody("// CHECK: arith.addi {{.*}} : i32\n", "arith.muli %arg0, %arg1 : i32\n") ==
        "// CHECK: arith.muli {{.*}} : i32\n");
}

TEST_CASE("a new operand is captured where it is defined") {
  CHECK(updatedBody("// CHECK-NOT: acme.bad\n// CHECK: acme.use %[[A]] : i32\n",
                    "%0 = acme.cast %arg0\nacme.use %0 : i32\n") ==
        "// CHECK-NOT: acme.bad\n// CHECK: %[[CAST:.*]] = acme.cast %[[A]]\n"
        "// CHECK-NOT: acme.bad\n// CHECK: acme.use %[[CAST]] : i32\n");
}

TEST_CASE("an update follows lines that come, go and move") {
  CHECK(
      updatedBody("// CHECK-NEXT: acme.last\n", "%0 = acme.new %arg1\n\nacme.last\n") ==
      "// CHECK-NEXT: %[[NEW:.*]] = acme.new %[[B]]\n// CHECK-EMPTY:\n// CHECK-NEXT: acme.last\n");
  CHECK(
      updatedBody("//      CHECK: %[[X:.*]] = folded.away %[[A]]\n//      CHECK: acme.use %[[X]]\n",
                  "acme.use %arg0\n") == "// CHECK-NEXT: acme.use %[[A]]\n");
  CHECK(updatedBody(
            "// CHECK: %[[C0:.*]] = arith.constant 0\n// CHECK: %[[C1:.*]] = arith.constant 1\n",
            "%c1 = arith.constant 1\n%c0 = arith.constant 0\n") ==
        "// CHECK: %[[C1:.*]] = arith.constant 1\n// CHECK: %[[C0:.*]] = arith.constant 0\n");
  CHECK(updatedBody("// CHECK-COUNT-3: acme.a i8\n", "acme.a i8\nacme.a i8\nacme.a i16\n") ==
        "// CHECK-COUNT-2: acme.a i8\n// CHECK: acme.a i16\n");
  CHECK(updatedBody("// CHECK-DAG: acme.const 7\n// CHECK-DAG: acme.const 1\n",
                    "acme.const 1\nacme.const 8\n") ==
        "// CHECK-DAG: acme.const 8\n// CHECK-DAG: acme.const 1\n");
}

TEST_CASE("a capture that only holds by taking too much is the one that is mended") {
  CHECK(updatedFor("// CHECK: @f(\n// CHECK-SAME: %[[A:.*]]: i32\n// CHECK-SAME: %[[B:.*]]: i32\n",
                   say("func.func private @f(%arg0: i64, %arg1: i32)\n")) ==
        "// CHECK: @f(\n// CHECK-SAME: %[[A:.*]]: i64,\n// CHECK-SAME: %[[B:.*]]: i32\n");
  CHECK(updatedFor(
            "// CHECK: @f\n// CHECK-SAME: %[[A:[a-z0-9]+]]: i32\n// CHECK-SAME: %[[B:.*]]: i32\n",
            say("func.func private @f(%arg0: i64, %arg1: i32)\n")) ==
        "// CHECK: @f\n// CHECK-SAME: %[[A:[a-z0-9]+]]: i64,\n// CHECK-SAME: %[[B:.*]]: i32\n");
}

TEST_CASE("a use whose definition is gone does not borrow another function's") {
  std::string first = "// CHECK-LABEL: @f\n// CHECK: %[[X:.*]] = acme.a\n// CHECK-LABEL: @g\n";
  CHECK(updatedFor(first + "// CHECK: %[[Y:.*]] = acme.a\n// CHECK-NEXT: %[[X:.*]] = folded.away\n"
                           "// CHECK-NEXT: acme.use %[[X]]\n",
                   say("func.func @f() {\n%0 = acme.a\n}\nfunc.func @g() {\n%0 = acme.a\n"
                       "acme.use %0\n}\n")) ==
        first + "// CHECK: %[[Y:.*]] = acme.a\n// CHECK-NEXT: acme.use %[[Y]]\n");
}

TEST_CASE("a directive is mended in its own function, even with no labels") {
  CHECK(updatedFor("// CHECK: @f\n// CHECK: acme.add i8\n// CHECK: @g\n// CHECK: acme.add i8\n",
                   say("func.func @f() {\nacme.add i16\n}\nfunc.func @g() {\nacme.add i8\n}\n")) ==
        "// CHECK: @f\n// CHECK: acme.add i16\n// CHECK: @g\n// CHECK: acme.add i8\n");
}

TEST_CASE("an update refuses what would weaken a test") {
  CHECK_HAS(updatedBody("// CHECK-NOT: acme.bad\n", "acme.bad\n"), "would weaken the test");
  CHECK_HAS(updatedFor("// CHECK-LABEL: @gone\n// CHECK: a\n", say("a\n")), "refused");
  CHECK_HAS(updatedFor("// CHECK: acme.a : i8\n", {"acme.a : i8\n", "acme.a : i16\n"}),
            "holds for one RUN line and fails for another");
}

TEST_CASE("an update never disarms a -NOT through its neighbours") {
  CHECK_HAS(
      updatedBody("// CHECK-NOT: memref.alloc\n// CHECK: memref.copy\n", "%0 = memref.alloc()\n"),
      "would weaken the test");
  CHECK_HAS(updatedBody("// CHECK-NOT: scf.for\n// CHECK: vector.broadcast\n", "scf.for\n"),
            "would weaken the test");
  CHECK_HAS(updatedBody("// CHECK-NOT: acme.cast\n// CHECK: acme.use %[[A]] : i32\n",
                        "%0 = acme.cast %arg0\nacme.use %0 : i32\n"),
            "refused");
  CHECK_HAS(updatedBody("// CHECK: acme.free\n// CHECK: acme.copy\n// CHECK-NOT: acme.free\n",
                        "acme.copy\nacme.free\n"),
            "refused");
  CHECK(updatedBody("// CHECK-COUNT-3: acme.mul\n// CHECK-NOT: acme.mul\n",
                    "acme.mul\nacme.mul\nreturn\n") ==
        "// CHECK-COUNT-2: acme.mul\n// CHECK-NOT: acme.mul\n");
  CHECK(updatedBody("// CHECK: acme.mul i8\n// CHECK-NOT: acme.mul\n", "acme.mul i16\n") ==
        "// CHECK: acme.mul i16\n// CHECK-NOT: acme.mul\n");
  std::string program = "func.func @f() {\n}\nfunc.func @g() {\n}\n";
  CHECK_HAS(updatedFor("// CHECK-LABEL: @f\n// CHECK-NOT: @dead\n" + program, program),
            "}\n// CHECK-NOT: @dead\nfunc.func @g");
}

TEST_CASE("of two equal directives, the one whose line has changed is mended") {
  CHECK(updatedFor("// CHECK-DAG: #[[$M:.*]] = 1\n// CHECK-LABEL: @f\n// CHECK: acme.apply "
                   "#[[$M]]\n// CHECK: acme.apply #[[$M]]\n",
                   say("#a = 2\n#b = 1\nfunc.func @f() {\nacme.apply #a\nacme.apply #b\n}\n")) ==
        "// CHECK-DAG: #[[$A:.*]] = 2\n// CHECK-DAG: #[[$M:.*]] = 1\n// CHECK-LABEL: @f\n// CHECK: "
        "acme.apply #[[$A]]\n// CHECK: acme.apply #[[$M]]\n");
}

TEST_CASE("a function with no directives gets them, named after the source") {
  std::string source = "func.func @f(%size: index) -> index {\r\n"
                       "  %next = affine.apply affine_map<(d0) -> (d0 + 1)>(%size)\r\n"
                       "  return %next : index\r\n}";
  CHECK(updatedFor(source,
                   say("#map = affine_map<(d0) -> (d0 + 1)>\nmodule {\n"
                       "  func.func @f(%arg0: index) -> index {\n"
                       "    %0 = affine.apply #map(%arg0)\n    return %0 : index\n  }\n}\n")) ==
        "// CHECK-DAG:   #[[$MAP:.*]] = affine_map<(d0) -> (d0 + 1)>\r\n"
        "// CHECK-LABEL: func.func @f(\r\n"
        "// CHECK-SAME:      %[[SIZE:.*]]: index) -> index {\r\n"
        "// CHECK-NEXT:    %[[NEXT:.*]] = affine.apply #[[$MAP]](%[[SIZE]])\r\n"
        "// CHECK-NEXT:    return %[[NEXT]] : index\r\n"
        "// CHECK-NEXT:  }\r\n" +
            source);
}

TEST_CASE("new functions share the capture of an alias") {
  std::string program = "func.func @f() {\n  acme.a #m\n}\nfunc.func @g() {\n  acme.b #m\n}\n";
  std::string updated = updatedFor(program, "#m = 1\n" + program);
  CHECK(StringRef(updated).count("#[[$M:.*]] = 1") == 1);
  CHECK_HAS(updated, "acme.a #[[$M]]");
  CHECK_HAS(updated, "acme.b #[[$M]]");
}

TEST_CASE("output stays text in a new pattern, and never becomes a command or a path") {
  CHECK(updatedBody("// CHECK-NEXT: acme.last\n",
                    "acme.a [[1]] \"RUN: x\" \"/home/me/a.mlir\" \"{{\"\nacme.last\n") ==
        "// CHECK-NEXT: acme.a {{\\[}}[1]] \"RUN{{[:]}} x\" \"{{.*}}/a.mlir\" \"{{[{]}}{\"\n"
        "// CHECK-NEXT: acme.last\n");
}

} // namespace alsp::test
