// Compiles loops. A parallel loop runs in order, and tells the machine where its iterations start.

#include "dialects/Views.h"
#include "execution/compile/Compiler.h"
#include "ir/Interfaces.h"

namespace alsp::execution {

using namespace ir;
using namespace dialects::outcome;
using dialects::ReductionKind;

namespace {

/// The values of one variable, as indices.
struct Axis {
  Register lower = 0;
  Register upper = 0;
  Register step = 0;
  bool isUnsigned = false;
};

SmallVector<Axis> affineAxesOf(Compiler &c, const Op &op) {
  std::optional<dialects::Loop> loop = dialects::asLoop(op);
  if (!loop)
    throw Refusal{"has bounds that do not suit their operands"};
  auto extrema = [&](const dialects::Bounds &bounds, Primitive primitive) {
    Registers values = compileMap(c, bounds.map, c.of(bounds.operands));
    Registers groups;
    for (auto [start, size] : llvm::zip(bounds.groupStarts, bounds.groupSizes))
      groups.push_back(compileExtremum(c, primitive, ArrayRef(values).slice(start, size)));
    return groups;
  };
  SmallVector<Axis> axes;
  for (auto [lower, upper, step] : llvm::zip(extrema(loop->lower, Primitive::MaxS),
                                             extrema(loop->upper, Primitive::MinS), loop->steps))
    axes.push_back({lower, upper, c.constant(step)});
  return axes;
}

SmallVector<Axis> axesOf(Compiler &c, const Op &op, const LoopParts &parts) {
  if (parts.isAffine)
    return affineAxesOf(c, op);
  if (!parts.isParallel) {
    unsigned width = scalarFormatOf(op.operands[0].type).width;
    if (width > 64)
      throw Refusal{"counts with more than 64 bits"};
    bool isUnsigned = bool(op.attribute("unsignedCmp"));
    auto widened = [&](size_t i) {
      return c.resize(c.scalar(op.operands[i]), width, 64, !isUnsigned);
    };
    return {{widened(0), widened(1), widened(2), isUnsigned}};
  }
  auto list = [&](ArrayRef<int64_t> constants, ArrayRef<Operand> operands) {
    return constants.empty() ? c.of(operands) : c.of(MixedList{constants, operands});
  };
  SmallVector<Axis> axes;
  for (auto [lower, upper, step] :
       llvm::zip(list(parts.lowerConstants, parts.lower), list(parts.upperConstants, parts.upper),
                 list(parts.stepConstants, parts.steps)))
    axes.push_back({lower, upper, step});
  return axes;
}

/// Runs `body` with the variables defined.
void nestLoops(Compiler &c, ArrayRef<Value> variables, ArrayRef<Axis> axes,
               llvm::function_ref<void()> body) {
  if (axes.empty())
    return body();
  const Axis &axis = axes[0];
  c.loop(
      variables[0].name.text(), axis.lower, axis.upper, axis.step,
      [&](Register value) {
        c.define(variables[0], c.resize(value, 64, scalarFormatOf(variables[0].type).width));
        nestLoops(c, variables.drop_front(), axes.drop_front(), body);
      },
      axis.isUnsigned);
}

/// The body of a loop is an allocation scope. If the loop carries a memref, we let its stack
/// buffers live on, as compiled programs do.
void withStackScope(Compiler &c, const Op &op, llvm::function_ref<void()> body) {
  bool allocates = false;
  module::walk(*op.bodies[0],
               [&](Op &each) { allocates |= dialects::actionOf(each) == Action::StackAllocate; });
  if (!allocates ||
      llvm::any_of(op.results, [](const Value &each) { return each.type.isMemRef(); }))
    return body();
  Register mark = c.fresh();
  c.emit({.opcode = Opcode::MarkStack, .result = mark});
  body();
  c.emit({.opcode = Opcode::ReleaseStack, .a = mark});
}

void compileSequential(Compiler &c, const Op &op, const LoopParts &parts, ArrayRef<Axis> axes) {
  Registers carried = c.copyOf(c.of(parts.inits));
  c.define(parts.carried, carried);
  nestLoops(c, parts.variables, axes, [&] {
    withStackScope(c, op, [&] { c.move(carried, c.compileRegion(*op.bodies[0], carried.size())); });
  });
  c.define(op.results, carried);
}

void noteReduction(Compiler &c, std::optional<ReductionKind> kind) {
  if (!kind || kind == ReductionKind::Assign)
    ++c.program.reductions.inValue;
  else if (dialects::rounds(*kind))
    ++c.program.reductions.inRounding;
}

Registers identitiesOf(Compiler &c, const Op &op) {
  Registers all;
  for (auto [kind, result] : llvm::zip(dialects::ParallelOp{op}.reductions(), op.results)) {
    Type type = result.type.elementOrSelf();
    // The types of these reductions may have a sign.
    if (type.isInteger())
      type = Type::integer(c.context(), type.width());
    Attribute identity = dialects::identityOf(
        c.context(), kind, type.isIndex() ? Type::integer(c.context(), 64) : type);
    std::optional<std::vector<Cell>> cells = cellsOf(identity, c.program.wide);
    if (!cells && kind != ReductionKind::Assign)
      throw Refusal{say("reduces values of type ", result.type)};
    all.append(registerCountOf(result.type),
               cells ? c.constant(cells->front()) : c.poison("no iteration assigns the result"));
  }
  return all;
}

/// Combines what one iteration hands to its terminator with the totals so far.
Registers reduceInto(Compiler &c, const Op &op, const Op &end, ArrayRef<Register> totals) {
  Registers next;
  for (auto [i, operand] : llvm::enumerate(end.operands)) {
    Registers value = c.of(operand);
    ArrayRef<Register> total = totals.slice(next.size(), value.size());
    if (end.bodies.empty()) {
      ReductionKind kind = dialects::ParallelOp{op}.reductions()[i];
      noteReduction(c, kind);
      if (std::optional<Primitive> primitive = dialects::primitiveOf(kind))
        for (auto [lane, old] : llvm::zip(value, total))
          lane =
              c.apply(dialects::uniformOp(*primitive, scalarFormatOf(operand.type)), {old, lane});
    } else {
      const auto &combiner = end.entry(i).ops;
      noteReduction(c, combiner.size() == 2 ? dialects::reductionKindCombinedBy(combiner.front())
                                            : std::nullopt);
      c.define(end.regions[i].arguments[0], total);
      c.define(end.regions[i].arguments[1], value);
      value = c.compileRegion(*end.bodies[i], value.size());
    }
    next.append(value);
  }
  return next;
}

void compileParallel(Compiler &c, const Op &op, const LoopParts &parts, ArrayRef<Axis> axes) {
  size_t count = registerCountOf(op.results);
  Registers totals = c.copyOf(parts.isAffine ? identitiesOf(c, op)
                                             : c.of(op.operands.take_back(op.results.size())));
  c.program.hasParallelLoop = true;
  c.emit({Opcode::BeginParallel});
  nestLoops(c, parts.variables, axes, [&] {
    c.emit({Opcode::NextParallel});
    withStackScope(c, op, [&] {
      if (c.compileBlock(op.entry()) && count > 0)
        c.move(totals, reduceInto(c, op, *op.entry().terminator(), totals));
    });
  });
  c.emit({Opcode::EndParallel});
  c.define(op.results, totals);
}

void compileWhile(Compiler &c, const Op &op) {
  Registers carried = c.copyOf(c.of(op.operands));
  c.define(op.regions[0].arguments, carried);
  uint32_t start = c.here();
  // The first region yields the condition, and then the values that it hands on.
  Registers yielded = c.compileRegion(*op.bodies[0], 1 + registerCountOf(op.results));
  uint32_t exit = c.emit({.opcode = Opcode::JumpUnless, .a = yielded[0]});
  c.define(op.regions[1].arguments, ArrayRef(yielded).drop_front());
  c.move(carried, c.compileRegion(*op.bodies[1], carried.size()));
  c.emit({.opcode = Opcode::Jump, .extra = start});
  c.land(exit);
  c.define(op.results, ArrayRef(yielded).drop_front());
}

} // namespace

bool compileLoop(Compiler &c, const Op &op) {
  if (controlOf(op) == Control::Repeat) {
    compileWhile(c, op);
    return true;
  }
  std::optional<LoopParts> parts = loopPartsOf(op);
  if (!parts)
    return false;
  constexpr size_t kMostVariables = 256;
  SmallVector<Axis> axes = axesOf(c, op, *parts);
  if (axes.size() != parts->variables.size() || axes.size() > kMostVariables)
    return false;
  for (const Axis &axis : axes) {
    c.addLandmark(c.constantIn(axis.step).value_or(0));
    c.check(c.compare(kGreater | (axis.isUnsigned ? kUnsigned : 0), axis.step, c.constant(0)),
            "the loop's step is {}, and must be positive", axis.step);
  }
  (parts->isParallel ? compileParallel : compileSequential)(c, op, *parts, axes);
  return true;
}

} // namespace alsp::execution
