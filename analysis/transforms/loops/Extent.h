#pragma once

// The bounds of loops as affine expressions, in a form that a transform can compute with. All the
// expressions of one transform share their dimensions and symbols, which `MapInputs` ties to
// values.

#include "dialects/affine/Canonical.h"
#include "transforms/loops/LoopView.h"

#include "llvm/ADT/DenseMap.h"

namespace alsp::transforms {

using affine::Expr;
using Exprs = SmallVector<Expr>;

/// The iterations of one variable: from the largest of `lower`, while below all of `upper`.
struct Extent {
  Exprs lower;
  Exprs upper;
  int64_t step = 1;
};

/// Whether the start is one expression or a symbol. The `affine.max` of dimensions is no dimension.
inline bool hasAffineStart(const Extent &extent) {
  return extent.lower.size() == 1 || llvm::none_of(extent.lower, std::mem_fn(&Expr::usesDims));
}

class MapInputs {
public:
  explicit MapInputs(const LoopView &loop) : algebra(&loop.module.context.affine()) {}

  Expr constant(int64_t value) const { return algebra->constant(value); }
  Expr input(const ir::Operand &value, bool isSymbol);
  Expr dimension(const ir::Value &value) { return input(module::useOf(value), /*isSymbol=*/false); }
  /// A symbol whose value is not made yet, and that `bind` gives later.
  Expr placeholder();
  void bind(Expr symbol, const ir::Operand &value) { symbols[symbol.position()] = value; }

  /// From now on `exprOf` writes this for a variable of the model.
  void define(polyhedral::Id id, Expr expr) { definitions[id] = expr; }
  /// From now on `input` gives this for a value.
  void replace(const ir::Value &value, Expr expr) { replacements[&value] = expr; }
  /// Lets `exprOf` use a value that the loop computes, since it will be moved out.
  void assumeInSight(ir::Name name) { movedOut.push_back(name); }

  Extent extentOf(const LoopView &loop, size_t variable = 0);
  /// Leaves out the entries that never decide.
  Extent leanExtentOf(const LoopView &loop, size_t variable = 0);
  /// Writes a form in the values that are in sight before `loop` and in the variables of its nest.
  /// Returns nothing if no such value holds some part of it.
  std::optional<Expr> exprOf(const LoopView &loop, const polyhedral::LinearForm &form);

  /// A map with these results, applied to only those values that they use.
  dialects::OwnedUse applied(ArrayRef<Expr> exprs) const;
  /// The values that some bounds use.
  SmallVector<const ir::Value *> valuesIn(const Extent &extent) const;

private:
  affine::Context *algebra;
  llvm::SmallDenseMap<polyhedral::Id, Expr> definitions;
  llvm::SmallDenseMap<const ir::Value *, Expr> replacements;
  SmallVector<ir::Name, 1> movedOut;
  SmallVector<ir::Operand> dims;
  SmallVector<ir::Operand> symbols;
};

inline Expr operator+(Expr lhs, int64_t rhs) { return lhs + lhs.context().constant(rhs); }
inline Expr operator*(Expr lhs, int64_t rhs) { return lhs * lhs.context().constant(rhs); }
inline Expr divide(affine::ExprKind kind, Expr lhs, int64_t rhs) {
  return combine(kind, lhs, lhs.context().constant(rhs));
}

/// How many steps from `start` it takes to reach `end`.
inline Expr stepsBetween(Expr start, Expr end, int64_t step) {
  return divide(affine::ExprKind::CeilDiv, end - start, step);
}

} // namespace alsp::transforms
