// The ways of calling `opt` that people bring from mlir-opt.

#include "support/Support.h"
#include "transforms/Passes.h"

namespace alsp::test {
namespace {

constexpr const char *kNest = R"(func.func @fill(%A: memref<8x8xf32>, %x: f32) {
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 8 {
      affine.store %x, %A[%i, %j] : memref<8x8xf32>
    }
  }
  return
}
)";

} // namespace

TEST_CASE("each of mlir-opt's spellings names the same passes") {
  Sandbox box;
  std::string wanted =
      box.run("affine-lsp opt --affine-loop-tile=tile-sizes=2,4 --lower-affine -", kNest).output;
  REQUIRE(has(wanted, "step %c4"));
  for (const char *flags :
       {"-affine-loop-tile=tile-sizes=2,4 -lower-affine",
        "-allow-unregistered-dialect -split-input-file -verify-each=0 -mlir-disable-threading "
        "-affine-loop-tile='tile-sizes={2, 4}' -lower-affine=''",
        "--affine-loop-tile=\"tile-sizes=8  tile-sizes='2,4'\" --lower-affine",
        "--pass-pipeline='builtin.module(func.func(affine-loop-tile{tile-sizes=2,4},lower-affine))"
        "'",
        "-pass-pipeline ' builtin.module( any(affine-loop-tile{ tile-sizes={2,4} }), "
        "func.func(),\n lower-affine )'",
        "-p 'builtin.module(func.func(affine-loop-tile{tile-sizes=2,4}))' --lower-affine"}) {
    Finished run = box.run(say("affine-lsp opt ", flags), kNest);
    CHECK_MESSAGE(run.output == wanted, flags, run.errors);
  }
}

TEST_CASE("a wrong flag or pipeline is explained") {
  Sandbox box;
  for (auto [flags, words] : std::vector<std::pair<const char *, const char *>>{
           {"opt -canonicalize", "no pass or option `--canonicalize`. The passes are affine-"},
           {"lower --print-op-stats", "no pass or option `--print-op-stats`. The passes are"},
           {"opt --lower-afine", "did you mean `--lower-affine`?"},
           {"opt -p 'builtin.module(cse)'", "there is no pass `cse`. The passes are affine-"},
           {"opt -p 'builtin.module(lower-affine'", "expected `,` or `)` at the end"},
           {"opt -p 'builtin.module(lower-affine))'", "expected `,` or the end at `)`"},
           {"opt -p 'builtin.module(lower-affine,)'", "expected a pass at `)`"},
           {"opt -p 'any(affine-loop-tile{tile-size=2)'", "lack their `}`"},
           {"opt -p 'builtin.module(gpu.module(lower-affine))'",
            "cannot be limited to `gpu.module`"},
           {"opt --lower-affine=fast", "lower-affine: there is no option `fast`"},
           {"check --print-option x", "Unknown command line argument"}}) {
    Finished run = box.run(say("affine-lsp ", flags), kNest);
    CHECK(run.status == 2);
    CHECK_HAS(run.errors, words);
    CHECK(!has(run.errors, "--print-options"));
  }
}

TEST_CASE("the help of opt lists each pass with its options") {
  std::string help = Sandbox().run("affine-lsp opt --help | tr -s ' '").output;
  CHECK_HAS(help, "\n tile-sizes=N,... - ");
  for (const transforms::PassInfo &pass : transforms::allPasses()) {
    std::string rows = say("\n --", pass.name, " - ", pass.summary, "\n");
    for (const transforms::OptionInfo &option : transforms::optionsOf(pass))
      rows += say(" ", option.name, option.value.empty() ? "" : "=", option.value, " - ",
                  option.help, "\n");
    CHECK_HAS(help, rows);
  }
}

} // namespace alsp::test
