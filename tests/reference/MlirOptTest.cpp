#include "ide/actions/Actions.h"
#include "support/Support.h"

namespace alsp::test {
namespace {

Finished mlirOpt(const std::string &text) {
  return Sandbox().run("mlir-opt-22 --allow-unregistered-dialect", text);
}

} // namespace

TEST_CASE("mlir-opt agrees on each fixture, and reads what we print as it reads the fixture") {
  for (const std::string &path : projectFiles("tests/fixtures")) {
    for (const std::string &section : sectionsOf(readProjectFile(path))) {
      Finished theirs = mlirOpt(section);
      bool isValid = !has(summary(section), "error");
      INFO(path, ": ", section.substr(0, 80), theirs.errors);
      CHECK((theirs.status == 0) == (isValid != has(section, "// MLIR differs")));
      if (!isValid || theirs.status != 0)
        continue;
      CHECK(mlirOpt(afterPasses(section, {})).output == theirs.output);
      Finished lowered = mlirOpt(afterPasses(section, {"lower-affine", "arith-expand"}));
      CHECK_MESSAGE(lowered.status == 0, lowered.errors);
      CHECK(!has(lowered.output, " affine."));

      std::string generic =
          Sandbox()
              .run("mlir-opt-22 --allow-unregistered-dialect --mlir-print-op-generic", section)
              .output;
      CHECK(mlirOpt(afterPasses(generic, {})).output == theirs.output);
    }
  }
}

TEST_CASE("mlir-opt can split what we print, when the first section has only comments") {
  std::string printed = afterPasses("// RUN: true\n// -----\nfunc.func private @f()\n", {});
  CHECK(Sandbox().run("mlir-opt-22 --split-input-file", printed).status == 0);
}

TEST_CASE("mlir-opt accepts an upgraded file") {
  document::Snapshot old = snapshotOf(readProjectFile("tests/fixtures/old-spellings.mlir"));
  Finished run = mlirOpt(ide::applySafeFixes(old).snapshot.value().text().str());
  CHECK_MESSAGE(run.status == 0, run.errors);
}

} // namespace alsp::test
