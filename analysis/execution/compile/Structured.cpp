// Compiles the structured operations of linalg on memrefs, as the loop nests that they stand for.

#include "dialects/linalg/Structured.h"

#include "dialects/Views.h"
#include "dialects/linalg/Payload.h"
#include "execution/compile/Compiler.h"

#include "llvm/Support/SaveAndRestore.h"

namespace alsp::execution {

using namespace ir;
using dialects::Payload;

namespace {

Register loopIndex(Compiler &c, Attribute dimension) {
  if (!dimension || static_cast<size_t>(dimension.integer()) >= c.structuredIndices.size())
    throw Refusal{"names a loop that is not around it"};
  return c.structuredIndices[dimension.integer()];
}

/// Runs the body of an operation that has none written.
Registers compilePayload(Compiler &c, const Op &op, SmallVector<Registers> values) {
  std::optional<Payload> payload = dialects::payloadOf(c.context(), op);
  if (!payload)
    throw Refusal{"has no body for its types"};
  SmallVector<Type> types;
  for (const Operand &operand : op.operands)
    types.push_back(dialects::elementOfOperand(operand.type));
  for (const Payload::Step &step : payload->steps) {
    Registers inputs;
    SmallVector<Type> inputTypes;
    for (unsigned number : step.operands) {
      inputs.append(values[number]);
      inputTypes.push_back(types[number]);
    }
    SmallVector<ScalarOp, 2> scalars =
        dialects::scalarOpsOf(step.name, step.attributes, inputTypes, step.type);
    if (step.name == dialects::LinalgIndexOp::kName)
      values.push_back({loopIndex(c, step.attributes[0].value)});
    else if (!scalars.empty())
      values.push_back({c.apply(scalars[0], inputs)});
    else
      throw Refusal{say("needs ", step.name, " for ", step.type)};
    types.push_back(step.type);
  }
  return values[payload->yielded];
}

Registers compileWrittenBody(Compiler &c, const Op &op, ArrayRef<Registers> elements,
                             size_t inputCount) {
  for (auto [argument, element] : llvm::zip(op.regions[0].arguments, elements))
    c.define(argument, element);
  size_t count = 0;
  for (const Registers &output : elements.drop_front(inputCount))
    count += output.size();
  return c.compileRegion(*op.bodies[0], count);
}

/// Every dimension that one loop alone indexes must have that loop's range.
Registers rangesOf(Compiler &c, const Op &op, const dialects::Structured &nest) {
  Registers ranges;
  for (const dialects::Structured::Loop &loop : nest.loops)
    ranges.push_back(c.memref(op.operands[loop.operand]).sizes[loop.dimension]);
  for (auto [operand, map] : llvm::zip(op.operands, nest.maps))
    for (auto [i, expr] : llvm::enumerate(map.results()))
      if (expr.kind() == affine::ExprKind::Dim)
        checkEqual(c, c.memref(operand).sizes[i], ranges[expr.position()],
                   say("size ", i, " of ", operand.spelling(), " is {}, but loop d",
                       expr.position(), " has {} iterations"));
  return ranges;
}

/// To seek races is slow, so it is done only in a parallel loop that does not give each iteration
/// its own elements of every output.
SmallVector<bool> loopsThatMayRace(const dialects::Structured &nest) {
  SmallVector<bool> mayRace(nest.loops.size());
  for (size_t i = 0; i < mayRace.size(); ++i)
    for (affine::Map map : llvm::drop_begin(nest.maps, nest.inputCount))
      mayRace[i] |=
          !nest.loops[i].isReduction && llvm::none_of(map.results(), [&](affine::Expr each) {
            return each.kind() == affine::ExprKind::Dim && each.position() == i;
          });
  return mayRace;
}

} // namespace

bool compileStructured(Compiler &c, const Op &op) {
  if (dialects::actionOf(op) == Action::LoopIndex) {
    c.define(op.results[0], loopIndex(c, op.attribute("dim")));
    return true;
  }
  std::optional<dialects::Structured> nest = dialects::asStructured(c.context(), op);
  if (!nest)
    return false;
  if (!op.results.empty())
    throw Refusal{"works on tensors"};
  c.loopOver(
      rangesOf(c, op, *nest),
      [&](ArrayRef<Register> point) {
        llvm::SaveAndRestore inner(c.structuredIndices, Registers(point));
        SmallVector<Registers> subscripts;
        SmallVector<Registers> elements;
        for (auto [operand, map] : llvm::zip(op.operands, nest->maps)) {
          subscripts.push_back(compileMap(c, map, point));
          elements.push_back(operand.type.isMemRef() ? load(c, c.memref(operand), subscripts.back())
                                                     : c.of(operand));
        }
        Registers yielded = dialects::hasWrittenBody(op)
                                ? compileWrittenBody(c, op, elements, nest->inputCount)
                                : compilePayload(c, op, elements);
        ArrayRef<Register> rest = yielded;
        for (size_t i = nest->inputCount; i < op.operands.size(); ++i) {
          store(c, c.memref(op.operands[i]), subscripts[i], rest.take_front(elements[i].size()));
          rest = rest.drop_front(elements[i].size());
        }
      },
      loopsThatMayRace(*nest));
  return true;
}

} // namespace alsp::execution
