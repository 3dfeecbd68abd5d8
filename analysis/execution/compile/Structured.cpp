// Compiles the structured operations of linalg on memrefs, as the loop nests that they stand for.

#include "dialects/linalg/Generic.h"
#include "execution/compile/Compiler.h"

#include "llvm/Support/SaveAndRestore.h"

namespace alsp::execution {

using namespace ir;

namespace {

Register loopIndex(Compiler &c, Attribute dimension) {
  if (!dimension || static_cast<size_t>(dimension.integer()) >= c.structuredIndices.size())
    throw Refusal{"names a loop that is not around it"};
  return c.structuredIndices[dimension.integer()];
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
Registers rangesOf(Compiler &c, const Op &op, const dialects::Generic &nest) {
  Registers ranges;
  for (const dialects::Generic::Loop &loop : nest.loops)
    ranges.push_back(c.memref(op.operands[loop.operand]).sizes[loop.dimension]);
  for (auto [operand, map] : llvm::zip(op.operands, nest.maps))
    for (auto [i, expr] : llvm::enumerate(map.results()))
      if (expr.kind() == affine::ExprKind::Dim)
        checkEqual(c, c.memref(operand).sizes[i], ranges[expr.position()],
                   say("size ", i, " of ", operand.spelling(), " is {}, but loop d",
                       expr.position(), " has {} iterations"));
  return ranges;
}

} // namespace

bool compileStructured(Compiler &c, const Op &op) {
  if (dialects::actionOf(op) == Action::LoopIndex) {
    c.define(op.results[0], loopIndex(c, op.attribute("dim")));
    return true;
  }
  std::optional<dialects::Generic> nest = dialects::asGeneric(op);
  if (!nest)
    return false;
  if (!op.results.empty())
    throw Refusal{"works on tensors"};
  c.loopOver(rangesOf(c, op, *nest), [&](ArrayRef<Register> point) {
    llvm::SaveAndRestore inner(c.structuredIndices, Registers(point));
    SmallVector<Registers> subscripts;
    SmallVector<Registers> elements;
    for (auto [operand, map] : llvm::zip(op.operands, nest->maps)) {
      subscripts.push_back(compileMap(c, map, point));
      elements.push_back(operand.type.isMemRef() ? load(c, c.memref(operand), subscripts.back())
                                                 : c.of(operand));
    }
    Registers yielded = compileWrittenBody(c, op, elements, op.group("ins").size());
    ArrayRef<Register> rest = yielded;
    for (size_t i = op.group("ins").size(); i < op.operands.size(); ++i) {
      store(c, c.memref(op.operands[i]), subscripts[i], rest.take_front(elements[i].size()));
      rest = rest.drop_front(elements[i].size());
    }
  });
  return true;
}

} // namespace alsp::execution
