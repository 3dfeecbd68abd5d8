// The passes by name, with their options.

#include "transforms/Passes.h"
#include "transforms/loops/Rounds.h"
#include "transforms/loops/Transforms.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"

#include <map>

namespace alsp::transforms {

using namespace ir;
using Takes = LoopPass::Takes;
using Numbers = SmallVector<int64_t>;

/// `name` and `name=value`, with spaces between them, as for mlir-opt.
class PassOptions {
public:
  explicit PassOptions(StringRef text) {
    SmallVector<StringRef> words;
    llvm::SplitString(text, words);
    for (StringRef word : words)
      given.insert(word.split('='));
  }

  bool flag(StringRef name) {
    std::optional<StringRef> value = take(name);
    if (value && !llvm::is_contained({"", "true", "1", "false", "0"}, *value))
      fail(say(name, " must be true or false"));
    return value && value != "false" && value != "0";
  }

  /// Empty if it is not given.
  Numbers numbers(StringRef name) {
    Numbers list;
    if (std::optional<StringRef> value = take(name))
      for (StringRef each : llvm::split(*value, ','))
        if (each.getAsInteger(10, list.emplace_back()))
          fail(say("`", each, "` in ", name, " is not an integer"));
    return list;
  }

  int64_t number(StringRef name, int64_t otherwise) {
    Numbers list = numbers(name);
    if (list.size() > 1)
      fail(say(name, " is one number"));
    return list.empty() ? otherwise : list[0];
  }

  void fail(std::string reason) {
    if (mistake.empty())
      mistake = std::move(reason);
  }

  /// The first mistake, once all the options have been asked for.
  std::string finish() const {
    return given.empty() ? mistake
                         : say("there is no option `", given.begin()->first, "`",
                               known.empty() ? "" : say("; it takes ", listed(known)));
  }

private:
  std::optional<StringRef> take(StringRef name) {
    known.push_back(name.str());
    auto found = given.extract(name);
    return found ? std::optional(found.mapped()) : std::nullopt;
  }

  std::map<StringRef, StringRef> given;
  SmallVector<std::string> known;
  std::string mistake;
};

namespace {

template <void (*Run)(Module &)>
Pass plain(PassOptions &) {
  return {Run};
}

Pass onLoops(Takes takes, StringRef done, std::function<Plan(const Subject &)> plan) {
  return {.loops = std::make_shared<LoopPass>(LoopPass{takes, done, std::move(plan)})};
}

Pass makeParallelize(PassOptions &options) {
  return onLoops(Takes::EveryFor, "made parallel",
                 [reduces = options.flag("parallel-reductions")](const Subject &loop) {
                   return parallelize(loop, reduces);
                 });
}

Pass makeNormalize(PassOptions &) { return onLoops(Takes::EveryLoop, "normalized", normalize); }

Pass makeTile(PassOptions &options) {
  int64_t size = options.number("tile-size", kUsualTile);
  Numbers sizes = options.numbers("tile-sizes");
  sizes.push_back(size);
  if (*llvm::min_element(sizes) < 1)
    options.fail("the size of a tile must be 1 or more");
  return onLoops(Takes::OutermostFor, "tiled",
                 [=](const Subject &loop) { return tile(loop, sizes); });
}

Pass makePermute(PassOptions &options) {
  Numbers depths = options.numbers("permutation-map");
  if (depths.empty() ||
      !std::ranges::is_permutation(
          depths, llvm::to_vector(llvm::seq<int64_t>(static_cast<int64_t>(depths.size())))))
    options.fail("permutation-map must list each depth from 0 once, as in permutation-map=1,0");
  return onLoops(Takes::OutermostFor, "permuted",
                 [=](const Subject &loop) { return permute(loop, depths); });
}

Pass makeUnroll(PassOptions &options) {
  int64_t factor = options.number("unroll-factor", kUsualFactor);
  if (factor < 1 && factor != kFully)
    options.fail("unroll-factor must be 1 or more, or -1 to unroll fully");
  return onLoops(Takes::InnermostFor, "unrolled",
                 [=](const Subject &loop) { return unroll(loop, factor); });
}

constexpr PassInfo kPasses[] = {
    {"lower-affine", "turn affine operations into scf, arith, memref and vector ones", "",
     plain<lowerAffine>},
    {"arith-expand", "turn min, max and rounding divisions into simpler arithmetic", "",
     plain<expandArith>},
    {"affine-expand-index-ops", "turn linearize_index and delinearize_index into arithmetic", "",
     plain<expandIndexOperations>},
    {"affine-simplify-structures", "simplify the maps and sets of affine operations", "",
     plain<simplifyStructures>},
    {"convert-linalg-to-affine-loops", "turn linalg.generic on memrefs into affine loops", "",
     plain<convertLinalgToLoops>},
    {"affine-parallelize", "turn each affine.for that carries no dependence into affine.parallel",
     "parallel-reductions", makeParallelize},
    {"affine-loop-normalize", "give each loop the lower bound 0 and the step 1", "", makeNormalize},
    {"affine-loop-tile", "tile each outermost perfect nest", "tile-size=32", makeTile},
    {"affine-loop-permute", "reorder the loops of each outermost perfect nest",
     "permutation-map=1,0", makePermute},
    {"affine-loop-unroll", "unroll each innermost loop; a factor of -1 unrolls fully",
     "unroll-factor=4", makeUnroll},
    {"canonical-names", "number the values, and print as mlir-opt does", "",
     plain<useCanonicalNames>},
};

} // namespace

ArrayRef<PassInfo> allPasses() { return kPasses; }

llvm::Expected<Pass> parsePass(StringRef spelling) {
  auto [name, text] = spelling.ltrim('-').split('=');
  const PassInfo *info =
      llvm::find_if(kPasses, [name = name](const PassInfo &each) { return each.name == name; });
  if (info == std::end(kPasses))
    return llvm::createStringError(say("there is no pass `", name, "`"));
  PassOptions options(text);
  Pass pass = info->make(options);
  if (std::string mistake = options.finish(); !mistake.empty())
    return llvm::createStringError(say(name, ": ", mistake));
  return pass;
}

} // namespace alsp::transforms
