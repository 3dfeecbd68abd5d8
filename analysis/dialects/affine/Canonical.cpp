#include "dialects/affine/Canonical.h"

#include "affine/MapInputs.h"
#include "affine/Walk.h"

#include "llvm/ADT/DenseMap.h"

namespace alsp::dialects {

using namespace ir;
using affine::Expr;

namespace {

/// A chain may be as long as the function, and each link may double the expression.
constexpr unsigned kMostLinks = 32;
constexpr size_t kLargestComposition = 2000;

using ValueKey = std::pair<const void *, uint32_t>;

ValueKey identityOf(const Operand &operand) {
  return {operand.value ? static_cast<const void *>(operand.value) : operand.name.get(),
          operand.number};
}

/// Gathers the inputs of a new map.
class Inputs {
public:
  explicit Inputs(affine::Context &algebra) : algebra(algebra) {}

  Expr add(const Operand &operand, bool isSymbol) {
    Expr &input = known[isSymbol ? 1 : 0][identityOf(operand)];
    if (!input) {
      input = isSymbol ? algebra.symbol(symbols.size()) : algebra.dim(dims.size());
      (isSymbol ? symbols : dims).push_back(operand);
    }
    return input;
  }

  /// `inputs` has what stands for each input of the old map.
  OwnedUse rewrite(affine::Map map, ArrayRef<Expr> inputs) const {
    OwnedUse use(substitute(map, inputs.take_front(map.dimCount()),
                            inputs.drop_front(map.dimCount()), dims.size(), symbols.size()),
                 dims);
    llvm::append_range(use.operands, symbols);
    return use;
  }

private:
  affine::Context &algebra;
  SmallVector<Operand> dims;
  SmallVector<Operand> symbols;
  std::array<llvm::SmallDenseMap<ValueKey, Expr, 8>, 2> known;
};

OwnedUse narrowed(const OwnedUse &use, const affine::Narrowed &narrow) {
  OwnedUse result(narrow.map, {});
  for (unsigned position : narrow.kept)
    result.operands.push_back(use.operands[position]);
  return result;
}

/// Composes the first `affine.apply` among the operands, whose own operands go last.
std::optional<OwnedUse> composeOne(const OwnedUse &use, ValueOracle &oracle) {
  for (auto [position, candidate] : llvm::enumerate(use.operands)) {
    std::optional<MapUse> inner = oracle.applyOf(candidate);
    if (!inner)
      continue;
    Inputs gathered(use.map.context());
    SmallVector<Expr> outerInputs(use.operands.size());
    for (auto [i, operand] : llvm::enumerate(use.operands))
      if (i != position)
        outerInputs[i] = gathered.add(operand, i >= use.map.dimCount());
    // What is made into a symbol is made of symbols.
    SmallVector<Expr> innerInputs;
    for (auto [i, operand] : llvm::enumerate(inner->operands))
      innerInputs.push_back(
          gathered.add(operand, i >= inner->map.dimCount() || position >= use.map.dimCount()));
    outerInputs[position] = substitute(inner->map.results()[0], innerInputs,
                                       ArrayRef(innerInputs).drop_front(inner->map.dimCount()));
    return gathered.rewrite(use.map, outerInputs);
  }
  return std::nullopt;
}

bool hasValidDivisors(affine::Map map) {
  bool isValid = true;
  forEachPart(map.results(), [&](Expr part) {
    isValid &= !isDivision(part) || part.rhs().constant().value_or(1) > 0;
  });
  return isValid;
}

} // namespace

bool OwnedUse::operator==(const OwnedUse &other) const {
  return map == other.map &&
         std::ranges::equal(operands, other.operands, {}, identityOf, identityOf);
}

SmallVector<std::optional<int64_t>> ValueOracle::constantsOf(ArrayRef<Operand> operands) {
  SmallVector<std::optional<int64_t>> constants;
  for (const Operand &operand : operands)
    constants.push_back(constantOf(operand));
  return constants;
}

OwnedUse withoutSpareInputs(const OwnedUse &use) {
  OwnedUse used = narrowed(use, dropUnusedInputs(use.map));
  Inputs gathered(use.map.context());
  SmallVector<Expr> inputs;
  for (auto [i, operand] : llvm::enumerate(used.operands))
    inputs.push_back(gathered.add(operand, i >= used.map.dimCount()));
  OwnedUse merged = gathered.rewrite(used.map, inputs);
  return hasValidDivisors(merged.map) ? narrowed(merged, dropUnusedInputs(merged.map)) : used;
}

OwnedUse withConstantsFolded(const OwnedUse &use, ValueOracle &oracle) {
  return narrowed(use, foldOperands(use.map, oracle.constantsOf(use.operands)));
}

OwnedUse withAppliesComposed(const OwnedUse &use, ValueOracle &oracle) {
  OwnedUse composed = use;
  for (unsigned link = 0; link < kMostLinks; ++link) {
    std::optional<OwnedUse> next = composeOne(composed, oracle);
    if (!next || sizeOf(next->map.results(), kLargestComposition) > kLargestComposition ||
        !hasValidDivisors(next->map))
      break;
    composed = std::move(*next);
  }
  return composed;
}

OwnedUse canonical(const OwnedUse &use, ValueOracle &oracle) {
  if (use.operands.empty())
    return use;
  Inputs gathered(use.map.context());
  SmallVector<Expr> inputs(use.operands.size());
  for (size_t i = use.map.dimCount(); i < inputs.size(); ++i)
    inputs[i] = gathered.add(use.operands[i], /*isSymbol=*/true);
  for (size_t i = 0; i < use.map.dimCount(); ++i)
    inputs[i] = gathered.add(use.operands[i], oracle.isSymbol(use.operands[i]));
  OwnedUse promoted = gathered.rewrite(use.map, inputs);
  return hasValidDivisors(promoted.map) ? withoutSpareInputs(withConstantsFolded(promoted, oracle))
                                        : use;
}

} // namespace alsp::dialects
