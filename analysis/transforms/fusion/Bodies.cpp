#include "transforms/fusion/Bodies.h"

#include "affine/MapInputs.h"
#include "affine/Simplify.h"
#include "dialects/affine/Side.h"
#include "module/Names.h"

#include "llvm/ADT/StringExtras.h"

namespace alsp::transforms {

using namespace ir;

namespace {

/// The attributes that hold the maps of `mapUsesOf`, in its order.
SmallVector<StringRef, 3> mapAttributesOf(const Op &op) {
  using namespace dialects;
  if (isOp<ForOp>(op))
    return {kLower.forMap, kUpper.forMap};
  if (isOp<ParallelOp>(op))
    return {kLower.parallelMap, kUpper.parallelMap};
  if (isOp<IfOp>(op))
    return {"condition"};
  if (isOp<DmaStartOp, DmaWaitOp>(op))
    return {};
  return {"map"};
}

affine::Map withInputShifted(const dialects::MapUse &use, const Value &variable, int64_t shift) {
  affine::Context &algebra = use.map.context();
  unsigned dims = use.map.dimCount();
  Exprs inputs;
  for (auto [i, operand] : llvm::enumerate(use.operands))
    inputs.push_back((i < dims ? algebra.dim(i) : algebra.symbol(i - dims)) +
                     (operand.value == &variable ? -shift : 0));
  return shorten(substitute(use.map, ArrayRef(inputs).take_front(dims),
                            ArrayRef(inputs).drop_front(dims), dims, use.map.symbolCount()));
}

/// Returns the operands that belong to a map, and so need no further change.
SmallVector<const Operand *> shiftMaps(module::Module &module, Op &op, const Value &variable,
                                       int64_t shift) {
  SmallVector<const Operand *> done;
  for (auto [use, name] : llvm::zip(dialects::mapUsesOf(op), mapAttributesOf(op))) {
    llvm::append_range(done, llvm::make_pointer_range(use.operands));
    if (llvm::none_of(use.operands, [&](const Operand &each) { return each.value == &variable; }))
      continue;
    affine::Map map = withInputShifted(use, variable, shift);
    if (std::optional<dialects::IfOp> condition = dialects::dynCast<dialects::IfOp>(op)) {
      affine::IntegerSet set = condition->set();
      set.constraints = map;
      module.setAttribute(op, name, Attribute::ofSet(module.context, set));
    } else {
      module.setAttribute(op, name, Attribute::ofMap(module.context, map));
    }
  }
  return done;
}

class ClashFinder {
public:
  explicit ClashFinder(Context &context) : context(context) {}

  void visit(Op &op) {
    for (auto [region, body] : llvm::zip(op.regions, op.bodies)) {
      size_t outerNames = defined.size();
      // The header's text spells its arguments.
      if (define(region.arguments) && op.isModelled())
        op.isUntouched = false;
      for (module::Block *block : body->blocks)
        for (Op &inner : block->ops)
          visit(inner);
      for (; defined.size() > outerNames; defined.pop_back())
        visible.erase(defined.back());
    }
    define(op.results);
  }

private:
  /// Returns whether any of them had to be renamed.
  bool define(MutableArrayRef<Value> values) {
    bool hasRenamed = false;
    bool clashes = false;
    for (Value &value : values) {
      if (!value.name || module::hasSuggestedName(value))
        continue;
      if (value.number == 0) {
        clashes = !visible.insert(value.name).second;
        if (!clashes)
          defined.push_back(value.name);
      }
      if (!clashes)
        continue;
      // A name that starts with a digit can have only digits.
      StringRef stem = value.name.text().drop_front();
      module::suggestName(context, value, say(llvm::isDigit(stem[0]) ? "v" : "", stem));
      hasRenamed = true;
    }
    return hasRenamed;
  }

  Context &context;
  llvm::DenseSet<Name> visible;
  std::vector<Name> defined;
};

} // namespace

void walkWith(Op &op, llvm::function_ref<void(Op &)> visit) {
  visit(op);
  for (const module::Body *body : op.bodies)
    walk(*body, visit);
}

void remapUses(LoopBuilder &b, Op &op, const module::ValueMap &map) {
  walkWith(op, [&](Op &each) {
    for (Operand &operand : each.operands)
      operand = b.lookup(map, operand);
  });
}

void shiftBody(LoopBuilder &b, Op &loop, int64_t shift, module::Block &home) {
  if (shift == 0)
    return;
  const Value &variable = loop.regions[0].arguments[0];
  SmallVector<Operand *> plainUses;
  walk(*loop.bodies[0], [&](Op &op) {
    if (llvm::none_of(op.operands, [&](const Operand &each) { return each.value == &variable; }))
      return;
    SmallVector<const Operand *> done = shiftMaps(b.module, op, variable, shift);
    for (Operand &operand : op.operands)
      if (operand.value == &variable && !llvm::is_contained(done, &operand))
        plainUses.push_back(&operand);
  });
  if (plainUses.empty())
    return;
  b.keepingPlace([&] {
    b.insertAtStart(home);
    Operand old =
        b.compute(b.inputs.dimension(variable) + -shift, module::stemOf(variable.name, "shifted"));
    for (Operand *use : plainUses)
      module::rebind(*use, old);
  });
}

Op &cloneBare(LoopBuilder &b, const Op &op, module::ValueMap &map) {
  Op &copy = b.clone(op, map);
  copy.before.range = copy.after.range = copy.inherited.range = {};
  return copy;
}

void setCarried(LoopBuilder &b, Op &loop, ArrayRef<Value> arguments, ArrayRef<Operand> inits) {
  dialects::Loop old = *dialects::asLoop(loop);
  dialects::OwnedUse lower(old.lower);
  dialects::OwnedUse upper(old.upper);
  loop.regions[0].arguments = copyInto<Value>(b.module.arena, arguments);
  b.module.setOperands(loop, inits);
  b.setForBounds(loop, lower, upper, old.steps[0]);
}

void renameClashes(Context &context, ArrayRef<Op *> ops) {
  ClashFinder finder(context);
  for (Op *op : ops)
    finder.visit(*op);
}

} // namespace alsp::transforms
