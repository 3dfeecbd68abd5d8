// Operations, types and attributes that are read, checked and printed by their descriptions.

#include "support/Support.h"

#include "llvm/ADT/StringExtras.h"

namespace alsp::test {
namespace {

/// A folder whose dialects are in `tablegen`.
class FormsProject : public Sandbox {
public:
  explicit FormsProject(
      const std::string &tablegen = readProjectFile("tests/dialects/forms/FormsOps.td")) {
    write("Ops.td", tablegen);
    write(".affine-lsp.json", R"({"dialects": {"files": ["*.td"]}})");
  }

  Finished call(const std::string &arguments, const std::string &input) const {
    return run(say("XDG_CACHE_HOME=", path(), "/.cache affine-lsp ", arguments, " -"), input);
  }

  /// The errors and warnings of a function that holds `body`, one on each line.
  std::string faultsOf(const std::string &body) const {
    Finished done = call("check", say("func.func @f(%i: i32, %x: f32, %n: index, %c: i1, "
                                      "%b: !forms.box<f32>, %A: memref<8xf32>) {\n",
                                      body, "\nreturn\n}\n"));
    std::string whole = done.output + done.errors;
    std::string faults;
    for (StringRef line : llvm::split(whole, '\n'))
      if (line.contains(": error: ") || line.contains(": warning: "))
        faults += say(line.split(": ").second, "\n");
    return faults;
  }
};

TEST_CASE("each part of a format is read, and printed as it was") {
  FormsProject project;
  std::string text = readProjectFile("tests/dialects/forms/every-form.mlir");
  Finished checked = project.call("check --warnings-as-errors", text);
  CHECK_MESSAGE(checked.status == 0, checked.output, checked.errors);
  CHECK(project.call("opt", text).output == text);
  CHECK(project.call("format", text).output == text);
}

TEST_CASE("clauses may come in any order, and are printed and spaced in the format's") {
  FormsProject project;
  auto function = [](StringRef body) {
    return say("func.func @f(%i: i32) {\n  ", body, "\n  return\n}\n");
  };
  CHECK(project.call("opt", function("forms.send urgent after %i values(%i : i32)")).output ==
        function("forms.send values(%i : i32) after %i urgent"));
  CHECK(project.call("format", function("forms.send   urgent  values (%i:i32 )")).output ==
        function("forms.send urgent values(%i : i32)"));
}

TEST_CASE("a slip in a project's operation is one error") {
  constexpr std::pair<const char *, const char *> kSlips[] = {
      {"%r = forms.ad wrapping %i, %i : i32", "did you mean `forms.add`?"},
      {"%r = forms.add %i, %i : i32", "expected `wrapping`"},
      {"%r = forms.add wrapping %i : i32", "takes 2 operands, but is given 1"},
      {"%r = forms.add wrapping %x, %x : f32", "must be signless integer"},
      {"%r = forms.add wrapping %i, %i", "add `: i32`"},
      {"%r = forms.add wrapping %i, %i : i32 twice", "expected the end of forms.add"},
      {"%r = \"forms.add\"(%i, %i) : (i32, i32) -> i8", "must have one type"},
      {"%r = forms.count fsat %n by 1", "did you mean `fast`?"},
      {"%r = forms.count fast %i by 1", "%i is i32, but is used here as index"},
      {"%r = forms.count fast %n by 1 on \"low|mid\"", "`mid` is no Lanes"},
      {"%r = \"forms.count\"(%n) {by = 1, mode = 7 : i32} : (index) -> index", "`mode` must be"},
      {"%r = forms.open %b : <f32>\n%s = arith.addi %r, %r : i32", "%r is f32"},
      {"%r = \"forms.open\"(%b) : (!forms.box<f32>) -> i1", "the result is what the box holds"},
      {"%r = \"forms.open\"(%x) : (f32) -> f32", "the box of forms.open must be"},
      {"forms.send after %i urgent after %i", "`after` is given twice"},
      {"forms.send values(%i, %i : i32)", "2 operands but 1 type"},
      {"\"forms.send\"(%i) : (i32) -> ()", "needs `operandSegmentSizes`"},
      {"forms.send {t = #forms.tile<rows = 1>}", "columns = ..."},
      {"forms.send {t = #forms.tile<rows = 1, colums = 2>}", "did you mean `columns`?"},
      {"forms.send {t = !forms.bx<f32>}", "did you mean `box`?"},
      {"forms.when %c {\nforms.done\nforms.send\n}", "nothing may follow it"},
      {"scf.if %c {\nforms.done\n}", "ends with scf.yield, not forms.done"},
      {"forms.circuit @g {\nforms.send after %i\n}", "cannot see the values around it"},
      {"forms.unit @g() {\nforms.send after %i\n}", "cannot see the values around it"},
      {"%r = forms.mix %nowhere with salt : (i32) -> f32", "%nowhere is not defined"},
  };
  FormsProject project;
  for (auto [slip, words] : kSlips) {
    std::string faults = project.faultsOf(slip);
    INFO(std::string(slip), "\n", faults);
    CHECK(StringRef(faults).starts_with("error: "));
    CHECK(StringRef(faults).count('\n') == 1);
    CHECK(has(faults, words));
  }
}

TEST_CASE("what only C++ can decide in a dialect for hardware is not reported") {
  FormsProject project(readProjectFile("tests/dialects/chip/ChipOps.td"));
  std::string text = readProjectFile("tests/dialects/chip/idioms.mlir");
  Finished checked = project.call("check --warnings-as-errors", text);
  CHECK_MESSAGE(checked.status == 0, checked.output, checked.errors);
  Finished printed = project.call("opt", text);
  CHECK_MESSAGE(printed.status == 0, printed.errors);
  CHECK(project.call("check --warnings-as-errors", printed.output).status == 0);
}

TEST_CASE("beside a type that C++ parses, what is certain is still reported") {
  constexpr std::pair<const char *, const char *> kSlips[] = {
      {"%r = chip.resize %i : !chip.clock -> i8", "must be signless integer"},
      {"chip.warn \"a\"(%i) : !chip.clock", "%i is i32, but is used here as !chip.clock"},
      {"chip.warn \"a\"(%A) : memref<4x!chip.bits<8>>", "%A is memref<8xf32>"},
      {"%r = chip.resize %nowhere : !chip.bits<8> -> i8", "%nowhere is not defined"},
      {"%r = chip.resize %i : !chip.bits<32> to i8", "expected `->`"},
      {"chip.print \"a\"(%nowhere) : i8", "%nowhere is not defined"},
      {"chip.warn \"a\"(%i) : !chip.bit<32>", "did you mean `bits`?"},
  };
  FormsProject project(readProjectFile("tests/dialects/chip/ChipOps.td"));
  for (auto [slip, words] : kSlips)
    CHECK_HAS(project.faultsOf(slip), words);
}

TEST_CASE("a lit test may expect what MLIR 22 rejects as an error") {
  std::string test = "func.func @f(%p: !llvm.ptr) {\n  // expected-error@+1 {{expected '->'}}\n"
                     "  %v = llvm.load %p : !llvm.ptr f32\n  return\n}\n";
  for (const char *flags : {"", "--verify-diagnostics "})
    CHECK(Sandbox().run(say("affine-lsp check --warnings-as-errors ", flags, "-"), test).status ==
          0);
}

TEST_CASE("declared effects decide whether a loop may run in parallel") {
  FormsProject project;
  auto becomesParallel = [&](StringRef statement) {
    return has(
        project
            .call("opt --distinct-arguments --affine-parallelize",
                  say("func.func @f(%A: memref<8xi32>, %B: memref<8xi32>, %x: i32) {\n"
                      "affine.for %i = 0 to 8 {\n",
                      statement, "\naffine.store %x, %A[%i] : memref<8xi32>\n}\nreturn\n}\n"))
            .output,
        "affine.parallel");
  };
  CHECK(becomesParallel("%r = forms.add wrapping %x, %x : i32"));
  CHECK(becomesParallel("%r = forms.mix %x with salt : (i32) -> i32"));
  CHECK_FALSE(becomesParallel("forms.copy %A to %B : memref<8xi32>, memref<8xi32>"));
  CHECK_FALSE(becomesParallel("forms.send"));
}

TEST_CASE("a project's copy of a hand-written operation adds its syntax, and keeps our meaning") {
  FormsProject project(R"(include "mlir/IR/OpBase.td"
def Copy_Dialect : Dialect { let name = "index"; }
def Copy_AddOp : Op<Copy_Dialect, "add"> {
  let arguments = (ins Index:$lhs, Index:$rhs, UnitAttr:$checked);
  let results = (outs Index:$result);
  let assemblyFormat = "$lhs `,` $rhs (`checked` $checked^)? attr-dict";
}
)");
  CHECK(project.faultsOf("%r = index.add %n, %n checked") == "");
  CHECK_HAS(project.faultsOf("%r = index.add %n, %n chekced"), "error: ");
  CHECK_HAS(project.faultsOf("%four = index.constant 4\n%r = index.add %four, %four\n"
                             "%v = affine.load %A[%r] : memref<8xf32>"),
            "[out-of-bounds]");
}

} // namespace
} // namespace alsp::test
