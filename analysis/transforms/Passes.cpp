#include "transforms/Passes.h"

#include "transforms/PassOptions.h"
#include "transforms/fusion/Fusion.h"
#include "transforms/loops/LoopPass.h"
#include "transforms/lowering/Lowering.h"
#include "transforms/memory/Memory.h"
#include "transforms/vectors/Vectorize.h"
#include "transforms/vectors/VectorizeStructured.h"

#include "llvm/ADT/Sequence.h"

namespace alsp::transforms {

using namespace ir;
using Takes = LoopPass::Takes;
using Numbers = SmallVector<int64_t>;

namespace {

template <bool (*Run)(module::Module &)>
Pass plain(PassOptions &) {
  return {Run};
}

Pass makeParallelize(PassOptions &options) {
  return onLoops(
      Takes::EveryFor, "made parallel",
      [reduces = options.flag("parallel-reductions", "also take loops that carry a reduction")](
          const LoopView &loop) { return parallelize(loop, reduces); });
}

Pass makeNormalize(PassOptions &options) {
  if (!options.flag("promote-single-iter", "replace a loop that runs once by its body"))
    return onLoops(Takes::EveryLoop, "normalized", normalize);
  return onLoops(Takes::EveryLoop, "normalized", [](const LoopView &loop) {
    Plan plan = promoteSingleIteration(loop);
    return plan.refusal.empty() ? plan : normalize(loop);
  });
}

Pass makeTile(PassOptions &options) {
  int64_t size = options.number("tile-size", kUsualTile, "the size for every loop (default: 32)");
  Numbers sizes =
      options.numbers("tile-sizes", "a size for each loop from the outermost; 0 leaves it whole");
  bool reassociates = readReassociate(options);
  // Beside a list, `tile-size` is meant for the loops after those of the list.
  size_t listed = sizes.size() + (sizes.empty() || size == kUsualTile ? 0 : 1);
  sizes.push_back(size);
  if (*llvm::min_element(sizes) < 0 || *llvm::max_element(sizes) == 0)
    options.fail("the size of a tile must be 1 or more; a 0 in tile-sizes leaves that loop whole");
  return onLoops(Takes::OutermostBand, "tiled",
                 [=](const LoopView &loop) { return tile(loop, sizes, listed, reassociates); });
}

Pass makeSkew(PassOptions &options) {
  return onLoops(Takes::OutermostBand, "skewed",
                 [reassociates = readReassociate(options)](const LoopView &loop) {
                   return skew(loop, reassociates);
                 });
}

Pass makePermute(PassOptions &options) {
  Numbers depths =
      options.numbers("permutation-map", "the new depth of each loop, from the outermost");
  if (depths.empty() ||
      !std::ranges::is_permutation(
          depths, llvm::to_vector(llvm::seq<int64_t>(static_cast<int64_t>(depths.size())))))
    options.fail("permutation-map must list each depth from 0 once, as in permutation-map=1,0");
  bool reassociates = readReassociate(options);
  Pass pass = onLoops(Takes::OutermostBand, "permuted",
                      [=](const LoopView &loop) { return permute(loop, depths, reassociates); });
  if (std::ranges::is_sorted(depths))
    pass.whyIdle = "permutation-map leaves each loop at its depth";
  return pass;
}

Pass makeUnroll(PassOptions &options) {
  int64_t factor =
      options.number("unroll-factor", kUsualFactor,
                     "how many copies of the body to make, or -1 for all (default: 4)");
  if (factor < 1 && factor != kFully)
    options.fail("unroll-factor must be 1 or more, or -1 to unroll fully");
  if (options.flag("unroll-full", "the same as unroll-factor=-1"))
    factor = kFully;
  Pass pass = onLoops(Takes::InnermostFor, "unrolled",
                      [=](const LoopView &loop) { return unroll(loop, factor); });
  if (factor == 1)
    pass.whyIdle = "unroll-factor is 1";
  return pass;
}

Pass makeUnrollAndJam(PassOptions &options) {
  int64_t factor = options.number("unroll-jam-factor", kUsualFactor,
                                  "how many iterations to run side by side (default: 4)");
  if (factor < 1)
    options.fail("unroll-jam-factor must be 1 or more");
  bool reassociates = readReassociate(options);
  Pass pass = onLoops(Takes::OutermostFor, "unrolled and jammed", [=](const LoopView &loop) {
    return unrollAndJam(loop, factor, reassociates);
  });
  if (factor == 1)
    pass.whyIdle = "unroll-jam-factor is 1";
  return pass;
}

constexpr PassInfo kPasses[] = {
    {"lower-affine", "turn affine operations into scf, arith, memref and vector ones", "",
     plain<lowerAffine>, "there is no affine operation"},
    {"arith-expand", "turn min, max and rounding divisions into simpler arithmetic", "",
     plain<expandArith>, "there is no min, max or rounding division of arith"},
    {"affine-expand-index-ops", "turn linearize_index and delinearize_index into arithmetic", "",
     plain<expandIndexOperations>,
     "there is no affine.linearize_index or affine.delinearize_index"},
    {"affine-simplify-structures", "simplify the maps and sets of affine operations", "",
     plain<simplifyStructures>, "no affine operation has a map or set that can be simpler"},
    {"convert-linalg-to-affine-loops", "turn linalg operations on memrefs into affine loops", "",
     plain<convertLinalgToLoops>, "there is no structured linalg operation on memrefs"},
    {"linalg-vectorize", "turn linalg operations into vector operations", "vector-sizes=4,8",
     makeLinalgVectorize, "there is no structured linalg operation"},
    {"affine-super-vectorize", "run several iterations of a loop at once, on vectors",
     "virtual-vector-size=8", makeSuperVectorize, "there is no affine loop"},
    {"affine-parallelize", "turn each affine.for that carries no dependence into affine.parallel",
     "parallel-reductions", makeParallelize, "there is no affine.for"},
    {"affine-loop-normalize", "give each loop the lower bound 0 and the step 1", "", makeNormalize,
     "no affine loop has a lower bound other than 0 or a step other than 1"},
    {"affine-loop-distribute", "split each affine.for into as many as its dependences allow", "",
     makeDistribute, "no affine.for holds statements that could be parted"},
    {"affine-loop-fusion", "fuse each affine.for with those after it, with a shift if needed", "",
     makeFusion, "no affine.for has another after it in its block"},
    {"affine-loop-tile", "tile each outermost perfect nest", "tile-size=32", makeTile,
     "there is no affine.for"},
    {"affine-loop-skew", "skew each outermost perfect nest so that all of it can be tiled", "",
     makeSkew, "no perfect nest has a dependence that keeps it from being tiled"},
    {"affine-loop-permute", "reorder the loops of each outermost perfect nest",
     "permutation-map=1,0", makePermute, "there is no affine.for"},
    {"affine-loop-unroll", "unroll each innermost loop; a factor of -1 unrolls fully",
     "unroll-factor=4", makeUnroll, "there is no affine.for"},
    {"affine-loop-unroll-jam",
     "unroll each outermost loop, and merge the copies of its inner loops", "unroll-jam-factor=4",
     makeUnrollAndJam, "there is no affine.for"},
    {"affine-loop-invariant-code-motion", "move what is invariant out of each affine loop", "",
     makeCodeMotion, "no affine loop holds anything that is invariant"},
    {"affine-scalrep", "replace loads and stores by values, and carry accumulators in iter_args",
     "", makeScalarReplacement, "there is no load or store that a value could replace"},
    {"canonical-names", "number the values, and print as mlir-opt does", "", plain<nullptr>, ""},
};

} // namespace

ArrayRef<PassInfo> allPasses() { return kPasses; }

std::vector<OptionInfo> optionsOf(const PassInfo &pass) {
  PassOptions options("");
  pass.make(options);
  return std::move(options.asked);
}

llvm::Expected<Pass> parsePass(StringRef spelling) {
  auto [name, text] = spelling.ltrim('-').split('=');
  if (name == "at" || name.starts_with("at ")) {
    Pass pass;
    if (llvm::Error error =
            Where::parse(name == "at" ? text : name.drop_front(2)).moveInto(pass.at))
      return error;
    return pass;
  }
  const PassInfo *info =
      llvm::find_if(kPasses, [name = name](const PassInfo &each) { return each.name == name; });
  if (info == std::end(kPasses))
    return llvm::createStringError(say("there is no pass `", name, "`"));
  PassOptions options(text);
  Pass pass = info->make(options);
  if (std::string mistake = options.finish(); !mistake.empty())
    return llvm::createStringError(say(name, ": ", mistake));
  pass.whyIdle = say(
      "--", name, " changed nothing: ", pass.whyIdle.empty() ? info->whyIdle.str() : pass.whyIdle);
  return pass;
}

llvm::Expected<std::vector<Pass>> parsePasses(ArrayRef<std::string> words) {
  std::vector<Pass> passes;
  for (size_t i = 0; i < words.size(); ++i) {
    std::string spelling = words[i];
    if (StringRef(spelling).ltrim('-') == "at" && i + 1 < words.size())
      spelling += "=" + words[++i];
    if (llvm::Error error = parsePass(spelling).moveInto(passes.emplace_back()))
      return error;
  }
  for (auto [i, pass] : llvm::enumerate(passes))
    if (pass.at && (i + 1 == passes.size() || passes[i + 1].at))
      return llvm::createStringError(
          say("no pass follows --at ", pass.at->spelling, "; it applies to the passes after it"));
  return passes;
}

} // namespace alsp::transforms
