// The vector forms of `affine.if` and `scf.if`. `Divergence` says what each is.

#include "affine/MakeMap.h"
#include "affine/Simplify.h"
#include "affine/Walk.h"
#include "module/Names.h"
#include "transforms/vectors/BodyWidener.h"

#include "transforms/loops/Traps.h"
#include "llvm/Support/SaveAndRestore.h"

namespace alsp::transforms {

using namespace ir;

/// Builds a loop over the lanes that runs a copy of the branch, and gathers its results in vectors.
Op &BodyWidener::runLanesInTurn(const Op &branch) {
  Operands inits;
  SmallVector<Value> gathered;
  for (const Value &result : branch.results) {
    inits.push_back(paddingVector(result.type));
    gathered.push_back({result.name, inits.back().type});
  }
  int64_t step = analysis.of(variable).stride;
  Expr first = b.inputs.dimension(variable);
  Op &each =
      b.createFor(b.value(variable.type, module::stemOf(variable.name, "lane")), gathered, inits);
  each.results = b.partialResults(gathered);
  b.setBounds(each, Extent{{first}, {first + (((lanes - 1) * step) + 1)}, step});
  const Value &own = each.regions[0].arguments[0];

  b.keepingPlace([&] {
    b.insertAtEnd(each.entry());
    std::optional<Operand> position;
    auto lane = [&] {
      if (!position)
        position = b.compute(
            divide(affine::ExprKind::FloorDiv, b.inputs.dimension(own) - first, step), "lane");
      return *position;
    };
    llvm::DenseSet<const Value *> inner;
    for (const module::Body *body : branch.bodies) {
      walk(*body, [&](const Op &op) {
        inner.insert_range(llvm::make_pointer_range(op.results));
        for (const Region &region : op.regions)
          inner.insert_range(llvm::make_pointer_range(region.arguments));
      });
    }
    // An index is computed again and not taken from a vector, since it must stay a dimension.
    module::ValueMap map{{&variable, module::useOf(own)}};
    auto bringIn = [&](auto &self, const Op &user) -> void {
      for (const Operand &operand : user.operands) {
        const Value *value = b.module.current(operand).value;
        if (analysis.of(operand).isUniform() || inner.contains(value) || map.contains(value))
          continue;
        if (analysis.of(operand).isVector()) {
          Operand scalar = vectors.extract(vectorOf(operand), kDynamic, lane(),
                                           module::stemOf(operand.value->name, "lane"));
          map[value] = scalar;
          continue;
        }
        const Op &definer = *homes.lookup(value).definer;
        self(self, definer);
        Op &copy = b.clone(definer, map);
        copy.before = copy.after = {};
        for (Value &result : copy.results)
          module::suggestName(b.context(), result, module::stemOf(result.name, "lane"));
      }
    };
    bringIn(bringIn, branch);
    for (const module::Body *body : branch.bodies)
      walk(*body, [&](const Op &op) { bringIn(bringIn, op); });

    Op &copy = b.clone(branch, map);
    Operands next;
    for (auto [result, vector] : llvm::zip(copy.results, dialects::ForOp{each}.carried())) {
      module::suggestName(b.context(), result, module::stemOf(result.name, "lane"));
      next.push_back(
          vectors.insert(module::useOf(result), module::useOf(vector), kDynamic, lane(), "filled"));
    }
    b.yield(each.entry(), next);
  });
  return each;
}

void BodyWidener::versionBranch(Op &op) {
  dialects::IfOp branch{op};
  dialects::MapUse use = branch.constraints();
  affine::IntegerSet set = branch.set();
  // Each constraint is asked of the lane in which it is least.
  set.constraints = transformResults(use.map, [&](Expr expr) {
    int64_t stride = *analysis.strideOf(use, expr);
    return stride < 0 ? shorten(expr + (stride * (lanes - 1))) : expr;
  });
  OperationDraft draft = b.start(dialects::IfOp::kName, op.operands);
  draft.set("condition", Attribute::ofSet(b.context(), set));
  draft.regions.assign({b.region({}), b.region({})});
  Op &guard = b.create(draft);
  b.insertAtEnd(guard.entry(1));
  Op &each = runLanesInTurn(op);
  b.yield(guard.entry(1), module::usesOf(each.results));

  guard.bodies[0] = op.bodies[0];
  guard.bodies[0]->owner = &guard;
  guard.results = op.results;
  for (auto [result, gathered] : llvm::zip(guard.results, each.results))
    result.type = gathered.type;
  erase(op);
  widen(guard.entry());
  widenYield(guard.entry(), guard.results);
}

Operand BodyWidener::conditionOf(const Op &branch) {
  std::optional<dialects::IfOp> affineIf = dialects::dynCast<dialects::IfOp>(branch);
  if (!affineIf)
    return vectorOf(branch.operands[0]);
  dialects::MapUse use = affineIf->constraints();
  Operands inputs(use.operands);
  forEachInput(use.map.results(), [&](Expr input) {
    Operand &operand = inputs[use.map.inputPosition(input)];
    operand = vectorOf(operand);
  });
  Operand zero = splat(Attribute::integer(b.context(), Type::index(b.context()), 0), "c0_vec");
  std::optional<Operand> all;
  for (auto [expr, isEquality] : llvm::zip(use.map.results(), affineIf->set().isEquality)) {
    Operand holds = b.compare(isEquality ? "eq" : "sge",
                              vectors.expand(use.map, expr, inputs, lanes, nullptr), zero);
    all = all ? b.arith("andi", {*all, holds}) : holds;
  }
  return vectors.named("mask");
}

void BodyWidener::maskBranch(Op &op) {
  Operand taken = conditionOf(op);
  std::array<Operands, 2> yielded;
  for (size_t side = 0; side < 2 && !op.bodies[side]->blocks.empty(); ++side) {
    module::Block &block = op.entry(side);
    SmallVector<Op *> moved;
    bool needsMask = false;
    for (Op &inner : block.ops) {
      needsMask |= elementAccessOf(inner) || dividesIntegers(inner);
      if (&inner != block.terminator())
        moved.push_back(&inner);
    }
    Operand own = taken;
    b.insertBefore(op);
    if (side == 1 && needsMask) {
      b.arith("xori", {taken, splat(Attribute::boolean(b.context(), true), "all")});
      own = vectors.named("else_mask");
    }
    for (Op *inner : moved) {
      b.insert(*inner);
      for (Value &result : inner->results)
        if (result.name && nameCounts.lookup(result.name) > 1)
          module::suggestName(b.context(), result,
                              module::stemOf(result.name, side == 0 ? "then" : "else"));
    }
    llvm::SaveAndRestore<const Operand *> masked(mask, &own);
    for (Op *inner : moved)
      widen(*inner);
    for (const Operand &operand : yieldedBy(block))
      yielded[side].push_back(vectorOf(operand));
  }
  b.insertBefore(op);
  for (auto [result, then, otherwise] : llvm::zip(op.results, yielded[0], yielded[1])) {
    b.arith("select", {taken, then, otherwise});
    vectors.define(result);
  }
  erase(op);
}

void BodyWidener::widenBranch(Op &op) {
  switch (analysis.divergenceOf(op)) {
  case Divergence::None:
    for (const module::Body *body : op.bodies) {
      for (module::Block *block : body->blocks) {
        widen(*block);
        widenYield(*block, op.results);
      }
    }
    for (Value &result : op.results) {
      if (analysis.of(result).isVector()) {
        result.type = vectors.vectorType(lanes, result.type);
        op.isUntouched = false;
      }
    }
    return;
  case Divergence::Versioned:
    return b.rewrite(op, [&] { versionBranch(op); });
  case Divergence::Masked:
    return b.rewrite(op, [&] { maskBranch(op); });
  case Divergence::LaneByLane:
    return b.rewrite(op, [&] {
      Op &each = runLanesInTurn(op);
      for (auto [result, gathered] : llvm::zip(op.results, each.results))
        result.type = gathered.type;
      each.results = op.results;
      erase(op);
    });
  }
}

} // namespace alsp::transforms
