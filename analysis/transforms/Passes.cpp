#include "transforms/Passes.h"

#include "transforms/loops/LoopPass.h"
#include "transforms/lowering/Lowering.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"

#include <map>

namespace alsp::transforms {

using namespace ir;
using Takes = LoopPass::Takes;
using Numbers = SmallVector<int64_t>;

/// `name` and `name=value`, with spaces between them, as for mlir-opt. A pass asks for each of its
/// options, whether it was given or not, and that is how `--help` learns of them.
class PassOptions {
public:
  explicit PassOptions(StringRef text) {
    for (text = unwrap(text); !text.empty(); text = text.ltrim()) {
      StringRef name = text.take_until([](char c) { return c == '=' || llvm::isSpace(c); });
      text = text.drop_front(name.size());
      StringRef value = text.consume_front("=") ? leadingValue(text) : "";
      text = text.drop_front(value.size());
      given[name] = unwrap(value);
    }
  }

  bool flag(StringRef name, StringRef help) {
    std::optional<StringRef> value = take({name, "", help});
    if (value && !llvm::is_contained({"", "true", "1", "false", "0"}, *value))
      fail(say(name, " must be true or false"));
    return value && value != "false" && value != "0";
  }

  /// The list is empty if the option is not given.
  Numbers numbers(StringRef name, StringRef help) { return takeNumbers({name, "N,...", help}); }

  int64_t number(StringRef name, int64_t otherwise, StringRef help) {
    Numbers list = takeNumbers({name, "N", help});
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
    SmallVector<std::string> known;
    for (const OptionInfo &option : asked)
      known.push_back(option.name.str());
    return given.empty() ? mistake
                         : say("there is no option `", given.begin()->first, "`",
                               known.empty() ? "" : say("; it takes ", listed(known)));
  }

  std::vector<OptionInfo> asked;

private:
  /// A value in quotes or braces may hold blanks.
  static StringRef leadingValue(StringRef text) {
    for (StringRef pair : kWrappers)
      if (size_t end = text.find(pair[1], 1); text.starts_with(pair[0]) && end != StringRef::npos)
        return text.take_front(end + 1);
    return text.take_until(llvm::isSpace);
  }

  static StringRef unwrap(StringRef text) {
    text = text.trim();
    for (StringRef pair : kWrappers)
      if (text.size() >= 2 && text.front() == pair[0] && text.back() == pair[1])
        return text.drop_front().drop_back().trim();
    return text;
  }

  Numbers takeNumbers(const OptionInfo &option) {
    Numbers list;
    if (std::optional<StringRef> value = take(option))
      for (StringRef each : llvm::split(*value, ','))
        if (each.trim().getAsInteger(10, list.emplace_back()))
          fail(say("`", each, "` in ", option.name, " is not an integer"));
    return list;
  }

  std::optional<StringRef> take(const OptionInfo &option) {
    asked.push_back(option);
    auto found = given.extract(option.name);
    return found ? std::optional(found.mapped()) : std::nullopt;
  }

  static constexpr std::array<StringRef, 3> kWrappers{"{}", "''", "\"\""};

  std::map<StringRef, StringRef> given;
  std::string mistake;
};

namespace {

template <bool (*Run)(module::Module &)>
Pass plain(PassOptions &) {
  return {Run};
}

Pass onLoops(Takes takes, StringRef done, LoopTransform transform) {
  return {.loops = std::make_shared<LoopPass>(LoopPass{takes, done, std::move(transform)})};
}

Pass makeParallelize(PassOptions &options) {
  return onLoops(
      Takes::EveryFor, "made parallel",
      [reduces = options.flag("parallel-reductions", "also take loops that carry a reduction")](
          const LoopView &loop) { return parallelize(loop, reduces); });
}

Pass makeNormalize(PassOptions &) { return onLoops(Takes::EveryLoop, "normalized", normalize); }

Pass makeTile(PassOptions &options) {
  int64_t size = options.number("tile-size", kUsualTile, "the size for every loop (default: 32)");
  Numbers sizes = options.numbers("tile-sizes", "a size for each loop, from the outermost");
  // Beside a list, `tile-size` is meant for the loops after those of the list.
  size_t listed = sizes.size() + (sizes.empty() || size == kUsualTile ? 0 : 1);
  sizes.push_back(size);
  if (*llvm::min_element(sizes) < 1)
    options.fail("the size of a tile must be 1 or more");
  return onLoops(Takes::OutermostFor, "tiled",
                 [=](const LoopView &loop) { return tile(loop, sizes, listed); });
}

Pass makePermute(PassOptions &options) {
  Numbers depths =
      options.numbers("permutation-map", "the new depth of each loop, from the outermost");
  if (depths.empty() ||
      !std::ranges::is_permutation(
          depths, llvm::to_vector(llvm::seq<int64_t>(static_cast<int64_t>(depths.size())))))
    options.fail("permutation-map must list each depth from 0 once, as in permutation-map=1,0");
  Pass pass = onLoops(Takes::OutermostFor, "permuted",
                      [=](const LoopView &loop) { return permute(loop, depths); });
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
  Pass pass = onLoops(Takes::InnermostFor, "unrolled",
                      [=](const LoopView &loop) { return unroll(loop, factor); });
  if (factor == 1)
    pass.whyIdle = "unroll-factor is 1";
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
    {"affine-parallelize", "turn each affine.for that carries no dependence into affine.parallel",
     "parallel-reductions", makeParallelize, "there is no affine.for"},
    {"affine-loop-normalize", "give each loop the lower bound 0 and the step 1", "", makeNormalize,
     "no affine loop has a lower bound other than 0 or a step other than 1"},
    {"affine-loop-tile", "tile each outermost perfect nest", "tile-size=32", makeTile,
     "there is no affine.for"},
    {"affine-loop-permute", "reorder the loops of each outermost perfect nest",
     "permutation-map=1,0", makePermute, "there is no affine.for"},
    {"affine-loop-unroll", "unroll each innermost loop; a factor of -1 unrolls fully",
     "unroll-factor=4", makeUnroll, "there is no affine.for"},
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

} // namespace alsp::transforms
