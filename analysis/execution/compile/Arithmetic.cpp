// Compiles constants, elementwise operations, and the arithmetic of affine maps.

#include "dialects/Rules.h"
#include "dialects/evaluate/Linearization.h"
#include "execution/compile/Compiler.h"
#include "ir/Interfaces.h"

namespace alsp::execution {

using namespace ir;
using namespace dialects::outcome;

namespace {

void compileConstant(Compiler &c, const Op &op) {
  Attribute value = op.attribute("value");
  size_t count = registerCountOf(op.results[0].type);
  std::optional<std::vector<Cell>> cells = cellsOf(value, c.program.wide);
  if (!cells || (cells->size() != 1 && cells->size() != count))
    throw Refusal{"has its value in a form that we cannot read"};
  Registers registers;
  for (Cell cell : *cells)
    registers.push_back(c.constant(cell));
  registers.resize(count, registers[0]);
  c.define(op.results[0], registers);
  if (value.is(AttributeKind::Integer) && value.type().width() <= 64)
    c.addLandmark(value.integer());
  if (value.is(AttributeKind::Integer) || value.is(AttributeKind::Float))
    c.program.constants.push_back(value);
}

void compileElementwise(Compiler &c, const Op &op, ArrayRef<ScalarOp> scalars) {
  SmallVector<Registers, 3> operands;
  for (const Operand &operand : op.operands)
    operands.push_back(c.of(operand));
  for (auto [result, scalar] : llvm::zip(op.results, scalars)) {
    c.program.promises |= scalar.promises;
    c.program.hasPromises |= scalar.promises != 0 && !scalarTypeOf(result.type).isIndex();
    Registers lanes(registerCountOf(result.type));
    for (auto [i, lane] : llvm::enumerate(lanes)) {
      Registers inputs;
      // One scalar may serve for all lanes.
      for (const Registers &operand : operands)
        inputs.push_back(operand[i % operand.size()]);
      lane = scalar.primitive == Primitive::Select ? c.select(inputs[0], inputs[1], inputs[2])
                                                   : c.apply(scalar, inputs);
    }
    c.define(result, lanes);
  }
}

/// Whether it is `arith.select`, which also chooses between memrefs.
bool isSelection(Compiler &c, const Op &op) {
  Type bit = Type::integer(c.context(), 1);
  SmallVector<ScalarOp, 2> scalars = dialects::scalarOpsOf(op.name.text(), {}, bit, bit);
  return !scalars.empty() && scalars[0].primitive == Primitive::Select;
}

/// The basis of a linearization may leave out the outermost size.
Registers basisOf(Compiler &c, const Op &op) {
  Registers basis = c.of(MixedList{op.attribute("static_basis").values(), op.group("basis")});
  for (Register size : basis)
    if (std::optional<int64_t> known = c.constantIn(size))
      c.addLandmark(*known);
  return basis;
}

void compileLinearize(Compiler &c, const Op &op) {
  Registers indices = c.of(op.group("indices"));
  Registers basis = basisOf(c, op);
  if (!op.results[0].type.isIndex())
    throw Refusal{"works on vectors"};
  if (indices.empty())
    return c.define(op.results[0], c.constant(0));
  Register sum = dialects::linearized<Register>(
      indices, ArrayRef(basis).take_back(indices.size() - 1),
      [&](Primitive primitive, Register a, Register b) { return c.index(primitive, a, b); });
  if (dialects::isSet(op.attribute("disjoint"))) {
    Register isWithin = kNoRegister;
    for (auto [index, size] : llvm::zip(llvm::reverse(indices), llvm::reverse(basis)))
      isWithin = c.both(isWithin, c.compare(kLess | kUnsigned, index, size));
    sum = c.branch(
        isWithin, [&] { return Registers{sum}; },
        [&] { return Registers{c.poison("a disjoint index lies outside its basis")}; })[0];
  }
  c.define(op.results[0], sum);
}

void compileDelinearize(Compiler &c, const Op &op) {
  if (op.results.empty())
    return;
  if (!op.results[0].type.isIndex())
    throw Refusal{"works on vectors"};
  Registers basis = basisOf(c, op);
  for (Register size : basis)
    c.check(c.compare(kGreater, size, c.constant(0)), "the basis has a size of {}", size);
  c.define(op.results,
           dialects::delinearized<Register>(c.scalar(op.operands[0]),
                                            ArrayRef(basis).take_back(op.results.size() - 1),
                                            [&](Primitive primitive, Register a, Register b) {
                                              return c.index(primitive, a, b);
                                            }));
}

} // namespace

Registers compileMap(Compiler &c, affine::Map map, ArrayRef<Register> inputs) {
  using enum Primitive;
  // These are in the order of `affine::ExprKind`.
  constexpr std::array kPrimitives{AddI, MulI, Mod, FloorDivS, CeilDivS};
  if (inputs.size() != map.inputCount())
    throw Refusal{"has a map that does not suit its operands"};
  auto leaf = [&](affine::Expr expr) {
    std::optional<int64_t> number = expr.constant();
    if (number)
      c.addLandmark(*number);
    return number ? c.constant(*number) : inputs[map.inputPosition(expr)];
  };
  auto binary = [&](affine::Expr expr, Register a, Register b) {
    Primitive primitive = kPrimitives[static_cast<size_t>(expr.kind())];
    if (dialects::isDivision(primitive))
      c.check(c.compare(kGreater, b, c.constant(0)),
              "an affine map divides by {}, and a divisor must be positive", b);
    return c.index(primitive, a, b);
  };
  Registers results;
  for (affine::Expr result : map.results())
    results.push_back(affine::fold<Register>(result, leaf, binary));
  return results;
}

Register compileExtremum(Compiler &c, Primitive primitive, ArrayRef<Register> values) {
  if (values.empty())
    throw Refusal{"has a map with no results"};
  Register result = values[0];
  for (Register next : values.drop_front())
    result = c.index(primitive, result, next);
  return result;
}

bool compileArithmetic(Compiler &c, const Op &op) {
  Action action = dialects::actionOf(op);
  Computation computation = computationOf(op);
  if (SmallVector<ScalarOp, 2> scalars = dialects::scalarOpsOf(op); !scalars.empty()) {
    compileElementwise(c, op, scalars);
  } else if (action == Action::Poison) {
    c.define(op.results[0], Registers(registerCountOf(op.results[0].type),
                                      c.poison(say(op.name, " gives poison"))));
  } else if (op.has(trait::kConstant) == Proof::Yes && op.results.size() == 1 &&
             op.attribute("value") && !op.attribute("value").is(AttributeKind::Symbol)) {
    compileConstant(c, op);
  } else if (appliesMap(op)) {
    Registers results = compileMap(c, op.attribute("map").map(), c.of(op.operands));
    c.define(op.results[0],
             compileExtremum(c,
                             computation == Computation::MapMin ? Primitive::MinS : Primitive::MaxS,
                             results));
  } else if (computation == Computation::Linearize) {
    compileLinearize(c, op);
  } else if (computation == Computation::Delinearize) {
    compileDelinearize(c, op);
  } else if (action == Action::IndexWidth) {
    c.define(op.results[0], c.constant(Format().width));
  } else if (action == Action::Forward && typesOf(op.operands) == op.resultTypes()) {
    c.define(op.results, c.of(op.operands));
  } else if (op.operands.size() == 3 && op.operands[1].type.isMemRef() && isSelection(c, op)) {
    compileElementwise(c, op, ScalarOp{Primitive::Select});
  } else {
    return false;
  }
  return true;
}

} // namespace alsp::execution
