// The slow path of arithmetic: other widths, poison, faults and symbolic data.

#include "execution/Hashing.h"
#include "execution/machine/Machine.h"

namespace alsp::execution {

using dialects::Primitive;
using dialects::Validity;
using ir::say;

namespace {

/// Whether it does for some values of symbolic operands.
bool mayGivePoison(const CompiledScalar &op, const Cell &last) {
  using enum Primitive;
  bool isSmallCount = last.tag == Tag::Number && last.bits >= 0 && last.bits < op.result.width;
  return (op.promises & ~dialects::promise::kApproximate) != 0 || op.primitive >= FloatToSigned ||
         (op.primitive >= ShiftLeft && op.primitive <= ShiftRightU && !isSmallCount);
}

std::string whyPoison(const CompiledScalar &op, ArrayRef<llvm::APInt> operands) {
  using enum Primitive;
  bool shifts = op.primitive >= ShiftLeft && op.primitive <= ShiftRightU;
  if (shifts && operands[1].uge(op.result.width))
    return say("this shifts by ", operands[1].getLimitedValue(), ", and the type has ",
               ir::counted(op.result.width, "bit"));
  if ((op.promises & dialects::promise::kExact) != 0)
    return "this is marked `exact`, and drops bits that are set";
  if ((op.promises & (dialects::promise::kNoNaN | dialects::promise::kNoInfinity)) != 0)
    return "its fast-math flags rule out a NaN or an infinity, and there is one";
  if (op.promises != 0)
    return "this is marked not to overflow, and does";
  return "the result does not fit its type";
}

} // namespace

Cell Machine::makeUndefined(llvm::function_ref<std::string()> cause) {
  if (options.probe.undefined == undefinedCount) {
    options.probe.origin = now();
    options.probe.cause = cause();
  }
  return {static_cast<int64_t>(undefinedCount++), Tag::Undefined};
}

void Machine::assume(uint64_t condition) {
  for (const Guard &guard : guards)
    condition = hashOf(guard.condition, condition);
  // The set keeps the two largest numbers for itself.
  if (assumptions.insert(condition >> 1).second)
    memory.charge(4 * sizeof(condition));
}

Cell Machine::computeSymbolic(const CompiledScalar &op, Cell a, Cell b, Cell c) {
  mayHavePoison |= mayGivePoison(op, c) || b.isUndefined() || c.isUndefined();
  auto termOf = [&](Cell cell) {
    int64_t bits = cell.bits;
    return Fingerprints::Term{printOf(cell),
                              cell.tag == Tag::Number ? std::optional(bits) : std::nullopt};
  };
  return {static_cast<int64_t>(
              options.fingerprints->apply(op, options.laws, termOf(a), termOf(b), termOf(c))),
          Tag::Symbolic};
}

void Machine::computeBinary(const Instruction &instruction, Cell *r) {
  const CompiledScalar &op = function().scalars[instruction.extra];
  const Cell &a = r[instruction.a];
  const Cell &b = r[instruction.c];
  if (a.tag != Tag::Symbolic || b.tag != Tag::Symbolic || isDivision(op.primitive)) {
    r[instruction.result] = compute(instruction);
    return;
  }
  mayHavePoison |= mayGivePoison(op, b);
  uint64_t print = options.fingerprints->combine(op, options.laws, a.bits, b.bits);
  r[instruction.result] = {static_cast<int64_t>(print), Tag::Symbolic};
}

Cell Machine::compute(const Instruction &instruction) {
  Frame &frame = frames.back();
  frame.at = &instruction;
  const CompiledScalar &op = frame.function->scalars[instruction.extra];
  const Cell *r = &stack[frame.firstRegister];
  Cell a = r[instruction.a];
  Cell b = r[instruction.b];
  Cell c = r[instruction.c];
  if (op.primitive == Primitive::Select)
    return a.isUndefined() || (b.isUndefined() && c.isUndefined()) ? (a.isUndefined() ? a : b)
                                                                   : computeSymbolic(op, a, b, c);
  Tag worst = std::max({a.tag, b.tag, c.tag});
  if (worst > Tag::Wide && (isDivision(op.primitive) || op.primitive == Primitive::PowI)) {
    if (c.isUndefined() && op.primitive != Primitive::PowI)
      stopAtUse(c, "the divisor");
    if (c.tag == Tag::Number && c.bits == 0 && op.primitive != Primitive::PowI)
      stop(Stop::Kind::Fault, "this divides by zero");
    if (options.fingerprints && (!c.isNumber() || c.bits < 0))
      assume(hashOf(hashOf(op.identity, printOf(a)), printOf(c)));
  }
  if (worst == Tag::Symbolic)
    return computeSymbolic(op, a, b, c);
  if (worst >= Tag::Undefined)
    return a.isUndefined() ? a : b.isUndefined() ? b : c;

  SmallVector<llvm::APInt, 3> operands{wide.bitsOf(a, op.first.width)};
  if (op.arity == 3)
    operands.push_back(wide.bitsOf(b, op.first.width));
  if (op.arity > 1)
    operands.push_back(wide.bitsOf(c, op.last.width));
  // Multiplying and dividing take time in proportion to the square of the width.
  uint64_t words = std::max(op.first.width, op.result.width) / 64;
  spend(words * words * (op.primitive == Primitive::PowI ? op.first.width : 1));
  dialects::Evaluated result = dialects::evaluate(op, operands);
  switch (result.validity) {
  case Validity::Defined:
    return wide.cellOf(result.bits);
  case Validity::Poison:
    return makeUndefined([&] { return whyPoison(op, operands); });
  case Validity::DivisionByZero:
    stop(Stop::Kind::Fault, "this divides by zero");
  case Validity::DivisionOverflow:
    stop(Stop::Kind::Fault, "this divides the smallest integer by -1, which overflows");
  default:
    stop(Stop::Kind::Unsupported,
         say("this function cannot be computed for floats of ", op.first.width, " bits"));
  }
}

} // namespace alsp::execution
