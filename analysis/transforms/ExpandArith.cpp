#include "dialects/Rules.h"
#include "transforms/Builder.h"
#include "transforms/Passes.h"

namespace alsp::transforms {

using namespace ir;

namespace {

Operand bitcast(Builder &b, Operand value, Type type) {
  OperationDraft draft = b.start("arith.bitcast", value);
  return b.finish(draft, type, "bits");
}

Operand floatExtremum(Builder &b, StringRef name, Operand lhs, Operand rhs) {
  bool isMaximum = name.starts_with("max");
  // An unordered comparison is true if either side is NaN.
  Operand chosen = b.arith("select", {b.compare(isMaximum ? "ugt" : "ult", lhs, rhs), lhs, rhs});
  if (name.ends_with("numf"))
    return b.arith("select", {b.compare("uno", lhs, lhs), rhs, chosen});
  chosen = b.arith("select", {b.compare("uno", rhs, rhs), rhs, chosen});

  // Equal floats have equal bits, but for the sign of a zero.
  Type bits = lhs.type.withElement(
      b.context(), Type::integer(b.context(), dialects::scalarOf(lhs.type).width()));
  Operand merged =
      b.arith(isMaximum ? "andi" : "ori", {bitcast(b, lhs, bits), bitcast(b, rhs, bits)});
  return b.arith("select", {b.compare("oeq", lhs, rhs), bitcast(b, merged, lhs.type), chosen});
}

Operand splat(Builder &b, Type type, int64_t value) {
  return b.constant(type.isShaped() ? Attribute::dense(b.context(), type, value)
                                    : Attribute::integer(b.context(), type, value),
                    say("c", value));
}

/// Division rounds towards zero, so an inexact quotient may need one step more.
Operand roundedQuotient(Builder &b, StringRef name, Operand lhs, Operand rhs) {
  bool isSigned = name.ends_with("si");
  bool roundsUp = name.starts_with("ceil");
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

bool expandOperation(Builder &b, Operation &op) {
  StringRef name = op.name.text();
  if (!name.consume_front("arith."))
    return false;
  bool isExtremum = name.starts_with("max") || name.starts_with("min");
  if (!isExtremum && !name.starts_with("ceildiv") && name != "floordivsi")
    return false;
  Operand lhs = op.operands[0];
  Operand rhs = op.operands[1];
  if (!isExtremum && lhs.type.isShaped() &&
      (!lhs.type.hasStaticShape() || lhs.type.element().width() > 64)) {
    b.refuse(op.nameRange,
             say("expanding ", op.name, " needs constants, and we can make none of ", lhs.type));
    return false;
  }
  if (!isExtremum) {
    b.replace(op.results[0], roundedQuotient(b, name, lhs, rhs));
  } else if (name.ends_with("f")) {
    b.replace(op.results[0], floatExtremum(b, name, lhs, rhs));
  } else {
    std::string predicate = say(name.substr(3, 1), name.starts_with("max") ? "gt" : "lt");
    b.replace(op.results[0], b.arith("select", {b.compare(predicate, lhs, rhs), lhs, rhs}));
  }
  return true;
}

} // namespace

bool expandArith(Module &module) { return Builder::rewriteAll(module, expandOperation); }

} // namespace alsp::transforms
