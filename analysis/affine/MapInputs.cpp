#include "affine/MapInputs.h"

#include "affine/Context.h"
#include "affine/MakeMap.h"
#include "affine/Walk.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace alsp::affine {
namespace {

/// Holds the constant, if any, that is to replace each input. Dimensions come before symbols.
using Values = llvm::SmallVector<std::optional<int64_t>>;

/// Returns the dimensions of the map, and then its symbols.
llvm::SmallVector<Expr> inputsOf(Map map) {
  llvm::SmallVector<Expr> inputs;
  for (unsigned dim = 0; dim < map.dimCount(); ++dim)
    inputs.push_back(map.context().dim(dim));
  for (unsigned symbol = 0; symbol < map.symbolCount(); ++symbol)
    inputs.push_back(map.context().symbol(symbol));
  return inputs;
}

Map substituteInputs(Map map, llvm::ArrayRef<Expr> inputs, unsigned dimCount,
                     unsigned symbolCount) {
  return substitute(map, inputs.take_front(map.dimCount()), inputs.drop_front(map.dimCount()),
                    dimCount, symbolCount);
}

/// Positions that the map does not have are skipped, as it may be the narrowest of several.
Values zerosAt(Map map, llvm::ArrayRef<unsigned> dims, llvm::ArrayRef<unsigned> symbols) {
  Values values(map.inputCount());
  for (unsigned dim : dims)
    if (dim < map.dimCount())
      values[dim] = 0;
  for (unsigned symbol : symbols)
    if (symbol < map.symbolCount())
      values[map.dimCount() + symbol] = 0;
  return values;
}

/// Substitutes the values, and leaves their inputs declared.
Map fix(Map map, const Values &values) {
  llvm::SmallVector<Expr> inputs = inputsOf(map);
  for (auto [input, value] : llvm::zip_equal(inputs, values))
    if (value)
      input = map.context().constant(*value);
  return substituteInputs(map, inputs, map.dimCount(), map.symbolCount());
}

/// Substitutes the values, and removes their inputs.
Narrowed narrow(Map map, const Values &values) {
  Context &context = map.context();
  llvm::SmallVector<Expr> inputs;
  Positions kept;
  unsigned dimCount = 0;
  unsigned symbolCount = 0;
  for (auto [position, value] : llvm::enumerate(values)) {
    if (value) {
      inputs.push_back(context.constant(*value));
      continue;
    }
    inputs.push_back(position < map.dimCount() ? context.dim(dimCount++)
                                               : context.symbol(symbolCount++));
    kept.push_back(position);
  }
  return {substituteInputs(map, inputs, dimCount, symbolCount), std::move(kept)};
}

/// Returns the divisors that `values` turn into a constant below 1.
llvm::SmallVector<Expr> spoiledDivisors(Map map, const Values &values) {
  llvm::SmallVector<Expr> divisors;
  forEachPart(map.results(), [&](Expr part) {
    if (isDivision(part) && !part.rhs().constant())
      divisors.push_back(part.rhs());
  });
  llvm::SmallVector<Expr> spoiled;
  Map fixed = fix(withResults(map, divisors), values);
  for (auto [divisor, value] : llvm::zip_equal(divisors, fixed.results()))
    if (value.constant().value_or(1) < 1)
      spoiled.push_back(divisor);
  return spoiled;
}

} // namespace

Expr replace(Expr expr, llvm::ArrayRef<Replacement> replacements) {
  llvm::SmallDenseMap<const ExprNode *, Expr> table;
  for (auto [from, to] : replacements)
    table.try_emplace(from.get(), to);
  return fold<Expr>(
      expr,
      [&](Expr leaf) {
        Expr found = table.lookup(leaf.get());
        return found ? found : leaf;
      },
      [&](Expr node, Expr lhs, Expr rhs) {
        Expr found = table.lookup(node.get());
        return found ? found : combine(node.kind(), lhs, rhs);
      });
}

Map replace(Map map, llvm::ArrayRef<Replacement> replacements, unsigned dimCount,
            unsigned symbolCount) {
  auto change = [&](Expr result) { return replace(result, replacements); };
  return map.context().map(dimCount, symbolCount, llvm::map_to_vector(map.results(), change));
}

Map substitute(Map map, llvm::ArrayRef<Expr> dims, llvm::ArrayRef<Expr> symbols, unsigned dimCount,
               unsigned symbolCount) {
  auto change = [&](Expr result) { return substitute(result, dims, symbols); };
  return map.context().map(dimCount, symbolCount, llvm::map_to_vector(map.results(), change));
}

Map shiftSymbols(Map map, unsigned count) {
  llvm::SmallVector<Expr> inputs = inputsOf(map);
  for (unsigned symbol = 0; symbol < map.symbolCount(); ++symbol)
    inputs[map.dimCount() + symbol] = map.context().symbol(symbol + count);
  return substituteInputs(map, inputs, map.dimCount(), map.symbolCount() + count);
}

Map dropDims(Map map, llvm::ArrayRef<unsigned> dims) {
  return narrow(map, zerosAt(map, dims, {})).map;
}

llvm::SmallVector<Map> dropUnusedDims(llvm::ArrayRef<Map> maps) {
  Positions unused = unusedDims(maps);
  return llvm::map_to_vector(maps, [&](Map map) { return dropDims(map, unused); });
}

llvm::SmallVector<Map> dropUnusedSymbols(llvm::ArrayRef<Map> maps) {
  Positions unused = unusedSymbols(maps);
  return llvm::map_to_vector(maps,
                             [&](Map map) { return narrow(map, zerosAt(map, {}, unused)).map; });
}

Narrowed dropUnusedInputs(Map map) {
  return narrow(map, zerosAt(map, unusedDims(map), unusedSymbols(map)));
}

Narrowed foldOperands(Map map, llvm::ArrayRef<std::optional<int64_t>> operands) {
  assert(operands.size() == map.inputCount());
  Values values(operands);
  forEachInput(spoiledDivisors(map, values),
               [&](Expr input) { values[map.inputPosition(input)].reset(); });
  return narrow(map, values);
}

} // namespace alsp::affine
