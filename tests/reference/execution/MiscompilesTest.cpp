// Each program in `tests/reference/miscompiles` names a pass of mlir-opt 22 that changes its
// result.

#include "support/Runner.h"
#include "support/Support.h"

namespace alsp::test {

TEST_CASE("compare finds what mlir-opt's passes get wrong") {
  std::vector<std::string> paths = projectFiles("tests/reference/miscompiles");
  CHECK(!paths.empty());
  for (const std::string &path : paths) {
    INFO(path);
    std::string program = readProjectFile(path);
    StringRef pass = StringRef(program).split('\n').first.split("pass: ").second;
    Sandbox box;
    box.write("before.mlir", program);
    CHECK(box.run("affine-lsp run before.mlir").output == resultOfMain(program) + "\n");
    Finished compared =
        box.run(say("mlir-opt-22 before.mlir ", pass, " | affine-lsp compare before.mlir -"));
    CHECK(compared.status == 1);
    CHECK_HAS(compared.output, "@kernel: differs");
  }
}

} // namespace alsp::test
