// `--arith-expand`.

#include "dialects/Rules.h"
#include "transforms/lowering/Lowering.h"
#include "transforms/lowering/PatternBuilder.h"

namespace alsp::transforms {

using namespace ir;
using namespace dialects;

namespace {

Operand bitcast(PatternBuilder &b, Operand value, Type type) {
  OperationDraft draft = b.start("arith.bitcast", value);
  return b.create(draft, type, "bits");
}

Operand floatExtremum(PatternBuilder &b, Extremum kind, Operand lhs, Operand rhs) {
  bool isMaximum = kind.isMax;
  // An unordered comparison is true if either side is NaN.
  Operand chosen = b.arith("select", {b.compare(isMaximum ? "ugt" : "ult", lhs, rhs), lhs, rhs});
  if (kind.of == Extremum::Of::FloatsWithoutNaN)
    return b.arith("select", {b.compare("uno", lhs, lhs), rhs, chosen});
  chosen = b.arith("select", {b.compare("uno", rhs, rhs), rhs, chosen});

  // Equal floats have equal bits, but for the sign of a zero.
  Type bits =
      lhs.type.withElement(b.context(), Type::integer(b.context(), scalarOf(lhs.type).width()));
  Operand merged =
      b.arith(isMaximum ? "andi" : "ori", {bitcast(b, lhs, bits), bitcast(b, rhs, bits)});
  return b.arith("select", {b.compare("oeq", lhs, rhs), bitcast(b, merged, lhs.type), chosen});
}

Operand splat(PatternBuilder &b, Type type, int64_t value) {
  return b.constant(type.isShaped() ? Attribute::dense(b.context(), type, value)
                                    : Attribute::integer(b.context(), type, value),
                    say("c", value));
}

/// Division rounds towards zero, so an inexact quotient may need one step more.
Operand roundedQuotient(PatternBuilder &b, RoundingDivision kind, Operand lhs, Operand rhs) {
  auto [roundsUp, isSigned] = kind;
  Operand quotient = b.arith(isSigned ? "divsi" : "divui", {lhs, rhs});
  Operand needsStep = b.compare("ne", lhs, b.arith("muli", {quotient, rhs}));
  if (isSigned) {
    Operand zero = splat(b, lhs.type, 0);
    Operand lhsIsNegative = b.compare("slt", lhs, zero);
    Operand rhsIsNegative = b.compare("slt", rhs, zero);
    needsStep = b.arith(
        "andi", {needsStep, b.compare(roundsUp ? "eq" : "ne", lhsIsNegative, rhsIsNegative)});
  }
  Operand stepped = b.arith("addi", {quotient, splat(b, lhs.type, roundsUp ? 1 : -1)});
  return b.arith("select", {needsStep, stepped, quotient});
}

bool expandOperation(PatternBuilder &b, Op &op) {
  std::optional<Extremum> extremum = asExtremum(op);
  std::optional<RoundingDivision> division = asRoundingDivision(op);
  if (!extremum && !division)
    return false;
  Operand lhs = op.operands[0];
  Operand rhs = op.operands[1];
  if (division && lhs.type.isShaped() &&
      (!lhs.type.hasStaticShape() || lhs.type.element().width() > 64)) {
    b.refuse(op.nameRange,
             say("expanding ", op.name, " needs constants, and we can make none of ", lhs.type));
    return false;
  }
  if (division) {
    b.replace(op.results[0], roundedQuotient(b, *division, lhs, rhs));
  } else if (extremum->of >= Extremum::Of::FloatsWithNaN) {
    b.replace(op.results[0], floatExtremum(b, *extremum, lhs, rhs));
  } else {
    std::string predicate =
        say(extremum->of == Extremum::Of::Signed ? "s" : "u", extremum->isMax ? "gt" : "lt");
    b.replace(op.results[0], b.arith("select", {b.compare(predicate, lhs, rhs), lhs, rhs}));
  }
  return true;
}

} // namespace

bool expandArith(Module &module) { return PatternBuilder::rewriteAll(module, expandOperation); }

} // namespace alsp::transforms
