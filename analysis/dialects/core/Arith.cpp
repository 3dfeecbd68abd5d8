#include "dialects/Common.h"

namespace alsp::dialects {
namespace {

constexpr Traits kPureElementwise = trait::kPure | trait::kElementwise;

/// Casts that keep the bits also take ranked memrefs.
Type castElementOf(Type type) { return type.isRanked() ? type.element() : scalarOf(type); }

const TypeRule kIndexCastable{[](Type t) { return kIntegerOrIndex.accepts(castElementOf(t)); },
                              "a signless integer or index, or a shaped type of them"};
const TypeRule kBitCastable{
    [](Type t) { return castElementOf(t).isSignless() || castElementOf(t).isFloat(); },
    "a signless integer or float, or a shaped type of them"};
const AttributeRule kTyped{[](Attribute a) {
                             return a.is(AttributeKind::Integer) || a.is(AttributeKind::Float) ||
                                    a.is(AttributeKind::Dense) || a.is(AttributeKind::Elements) ||
                                    a.is(AttributeKind::Dialect) ||
                                    (a.is(AttributeKind::Literal) && a.type());
                           },
                           "a number, or elements such as `dense<...>`"};

OpDefinition binary(const TypeRule &rule, StringRef syntax, std::vector<AttributeSlot> flags = {}) {
  return {.name = "arith.",
          .traits = kPureElementwise,
          .operands = {sameAs("lhs", "result"), sameAs("rhs", "result")},
          .results = {one("result", rule)},
          .attributes = std::move(flags),
          .syntax = syntax};
}

OpDefinition division(OpDefinition pattern, Proof (*isPure)(Verifier &, const Operation &)) {
  pattern.traits = trait::kSometimesPure | trait::kElementwise;
  pattern.isPure = isPure;
  pattern.means.effects = noEffects;
  return pattern;
}

void addIntegerArithmetic(Registry &registry) {
  OpDefinition plain = binary(kIntegersOrIndices, "$lhs `,` $rhs attr-dict `:` type($result)");
  OpDefinition exact =
      binary(kIntegersOrIndices, "$lhs `,` $rhs (`exact` $isExact^)? attr-dict `:` type($result)",
             {allows("isExact", kUnit)});
  defineFamily(registry,
               binary(kIntegersOrIndices,
                      "$lhs `,` $rhs (`overflow` `` $overflowFlags^)? attr-dict `:` type($result)",
                      {allows("overflowFlags", kOverflow)}),
               {{"addi", "The sum of two integers, wrapping around.", Computation::Add},
                {"subi", "The difference of two integers, wrapping around.", Computation::Subtract},
                {"muli", "The product of two integers, wrapping around.", Computation::Multiply},
                {"shli", "Shifts left, filling with zeros."}});
  defineFamily(
      registry, plain,
      {{"andi", "The bitwise and.", Computation::And},
       {"ori", "The bitwise or.", Computation::Or},
       {"xori", "The bitwise exclusive or."},
       {"floordivsi", "The signed quotient, rounded down.", Computation::FloorDivide},
       {"remsi", "The signed remainder, which has the sign of the dividend.",
        Computation::NaturalRemainder},
       {"remui", "The unsigned remainder.", Computation::NaturalRemainder},
       {"maxsi", "The larger of two integers, read as signed: -1 is below 0.", Computation::Max},
       {"maxui", "The larger of two integers, read as unsigned: -1 is the largest.",
        Computation::NaturalMax},
       {"minsi", "The smaller of two integers, read as signed: -1 is below 0.", Computation::Min},
       {"minui", "The smaller of two integers, read as unsigned: -1 is the largest.",
        Computation::NaturalMin}});
  defineFamily(registry, exact,
               {{"shrsi", "Shifts right, filling with the sign bit."},
                {"shrui", "Shifts right, filling with zeros."}});
  defineFamily(
      registry, division(exact, hasSafeSignedDivisor),
      {{"divsi", "The signed quotient, rounded towards zero.", Computation::NaturalDivide}});
  defineFamily(registry, division(exact, hasSafeUnsignedDivisor),
               {{"divui", "The unsigned quotient, rounded down.", Computation::NaturalDivide}});
  defineFamily(registry, division(plain, hasSafeSignedDivisor),
               {{"ceildivsi", "The signed quotient, rounded up.", Computation::CeilDivide}});
  defineFamily(
      registry, division(plain, hasSafeUnsignedDivisor),
      {{"ceildivui", "The unsigned quotient, rounded up.", Computation::NaturalCeilDivide}});

  plain.results = {one("result", kIntegersOrIndices), sameAs("high", "result")};
  defineFamily(registry, plain,
               {{"mulsi_extended", "The low and the high half of a signed product."},
                {"mului_extended", "The low and the high half of an unsigned product."}});
  plain.results[1] = one("carry", kBooleans);
  plain.syntax = "$lhs `,` $rhs attr-dict `:` type($result) `,` type($carry)";
  defineFamily(registry, plain,
               {{"addui_extended", "The unsigned sum, and whether it carried."},
                {"subui_extended",
                 "The unsigned difference, and whether it borrowed. It is newer than MLIR 22."}});
}

void addFloatArithmetic(Registry &registry) {
  OpDefinition pattern =
      binary(kFloats, "$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result)",
             {allows("fastmath", kFastMath)});
  defineFamily(
      registry, pattern,
      {{"addf", "The sum of two floats."},
       {"subf", "The difference of two floats."},
       {"mulf", "The product of two floats."},
       {"divf", "The quotient of two floats."},
       {"remf", "The remainder of two floats, which has the sign of the dividend."},
       {"maximumf", "The larger of two floats. NaN wins: if either is NaN, so is the result. "
                    "-0.0 is below +0.0."},
       {"minimumf", "The smaller of two floats. NaN wins: if either is NaN, so is the result. "
                    "-0.0 is below +0.0."},
       {"maxnumf", "The larger of two floats. NaN loses: if one is NaN, the result is the other. "
                   "Of -0.0 and +0.0 it may give either."},
       {"minnumf", "The smaller of two floats. NaN loses: if one is NaN, the result is the other. "
                   "Of -0.0 and +0.0 it may give either."},
       {"maximumnumf",
        "The larger of two floats. NaN loses, and -0.0 is below +0.0. It is newer than MLIR 22."},
       {"minimumnumf", "The smaller of two floats. NaN loses, and -0.0 is below +0.0. It is newer "
                       "than MLIR 22."}});
  pattern.operands = {sameAs("operand", "result")};
  pattern.syntax = "$operand (`fastmath` `` $fastmath^)? attr-dict `:` type($result)";
  defineFamily(
      registry, pattern,
      {{"negf", "The float with its sign flipped."},
       {"flush_denormals", "The float, or zero if it is subnormal. It is newer than MLIR 22."}});
}

using CastRule = bool (*)(Type from, Type to);

OpDefinition cast(const TypeRule &from, const TypeRule &to, CastRule isAllowed = nullptr,
                  StringRef purpose = {}) {
  auto verify = [=](Verifier &v, const Operation &op) {
    Type source = op.operands[0].type;
    Type target = op.results[0].type;
    if (isAllowed && !isAllowed(source.elementOrSelf(), target.elementOrSelf()))
      v.report(Code::InvalidType, resultRange(op),
               say(op.name, " ", purpose, ", so it cannot turn ", source, " into ", target))
          .inMlir("are cast incompatible");
    else if (source.is(TypeKind::Tensor) &&
             differ(source.withElement(v.context(), target.element()), target))
      v.report(Code::InvalidType, resultRange(op),
               say(op.name, " keeps a tensor's shape and encoding, so it cannot turn ", source,
                   " into ", target))
          .inMlir(source.shape() == target.shape()
                      ? "are cast incompatible"
                      : "failed to verify that input and output have the same tensor dimensions");
  };
  return {.name = "arith.",
          .traits = kPureElementwise,
          .operands = {one("operand", from)},
          .results = {one("result", to)},
          .syntax = "$operand attr-dict `:` type($operand) `to` type($result)",
          .verify = verify};
}

bool widens(Type from, Type to) { return from.width() < to.width(); }
bool narrows(Type from, Type to) { return from.width() > to.width(); }

void addIntegerCasts(Registry &registry) {
  defineFamily(registry, cast(kIntegers, kIntegers, widens, "widens"),
               {{"extsi", "Widens an integer, filling with its sign bit."},
                {"extui", "Widens an integer, filling with zeros."}});
  OpDefinition truncate = cast(kIntegers, kIntegers, narrows, "narrows");
  truncate.attributes = {allows("overflowFlags", kOverflow)};
  truncate.syntax =
      "$operand (`overflow` `` $overflowFlags^)? attr-dict `:` type($operand) `to` type($result)";
  defineFamily(registry, truncate, {{"trunci", "Narrows an integer, dropping its high bits."}});
  defineFamily(registry, cast(kFloats, kIntegers),
               {{"fptosi", "A float as a signed integer, rounded towards zero."},
                {"fptoui", "A float as an unsigned integer, rounded towards zero."}});
  defineFamily(registry, cast(kIntegers, kFloats),
               {{"sitofp", "The float nearest to a signed integer."},
                {"uitofp", "The float nearest to an unsigned integer."}});
  defineFamily(registry,
               cast(
                   kIndexCastable, kIndexCastable,
                   [](Type from, Type to) { return from.isIndex() != to.isIndex(); },
                   "converts between index and an integer"),
               {{"index_cast", "Converts between index and an integer, keeping the sign.",
                 Computation::SignedCast},
                {"index_castui", "Converts between index and an integer, filling with zeros."}});
  defineFamily(registry,
               cast(
                   kBitCastable, kBitCastable,
                   [](Type from, Type to) { return from.width() == to.width(); },
                   "keeps the width"),
               {{"bitcast", "The same bits, read as another type."}});
}

void addFloatCasts(Registry &registry) {
  OpDefinition extend = cast(kFloats, kFloats, widens, "widens");
  extend.attributes = {allows("fastmath", kFastMath)};
  extend.syntax =
      "$operand (`fastmath` `` $fastmath^)? attr-dict `:` type($operand) `to` type($result)";
  defineFamily(registry, extend, {{"extf", "The same value in a wider float."}});
  OpDefinition truncate = cast(kFloats, kFloats, narrows, "narrows");
  truncate.attributes = {allows("roundingmode", kKeywordOf<kRoundings>),
                         allows("fastmath", kFastMath)};
  truncate.syntax = "$operand ($roundingmode^)? (`fastmath` `` $fastmath^)? attr-dict `:` "
                    "type($operand) `to` type($result)";
  defineFamily(registry, truncate, {{"truncf", "Rounds to a narrower float."}});
  OpDefinition convert = cast(
      kFloats, kFloats, [](Type from, Type to) { return from != to && from.width() == to.width(); },
      "changes the format and keeps the width");
  convert.attributes = truncate.attributes;
  convert.syntax = truncate.syntax;
  defineFamily(
      registry, convert,
      {{"convertf", "Rounds to another float of the same width. It is newer than MLIR 22."}});

  extend.operands = truncate.operands = {one("operand", kFloats),
                                         {.name = "scale", .rule = &kFloats, .mayBeScalar = true}};
  extend.syntax = "$operand `,` $scale (`fastmath` `` $fastmath^)? attr-dict `:` type($operand) "
                  "`,` type($scale) `to` type($result)";
  truncate.syntax = "$operand `,` $scale ($roundingmode^)? (`fastmath` `` $fastmath^)? attr-dict "
                    "`:` type($operand) `,` type($scale) `to` type($result)";
  defineFamily(registry, extend,
               {{"scaling_extf", "Widens a float, and multiplies it by a scale."}});
  defineFamily(registry, truncate,
               {{"scaling_truncf", "Divides a float by a scale, and narrows it."}});
}

/// dictionary? attribute
void parseConstant(OpParser &p) {
  p.attributes();
  Offset start = p.offset();
  Attribute value = p.attribute();
  p.op().set("value", value, p.since(start));
  p.addResult({value.type()});
}

void verifyConstant(Verifier &v, const Operation &op) {
  Type type = op.results[0].type;
  Attribute value = op.attribute("value");
  if (differ(value.type(), type))
    v.report(Code::InvalidType, resultRange(op),
             say("the value is ", value.type(), ", but the result is ", type))
        .inMlir("failed to verify that all of {value, result} have same type");
  else if (type.isInteger() && !type.isSignless())
    v.report(Code::InvalidType, op.rangeOf("value"),
             say("an integer constant is signless, such as i", type.width(), ", not ", type))
        .inMlir("integer return type must be signless");
  else if (value.is(AttributeKind::Dense) && value.values().size() > 1 &&
           type.is(TypeKind::Vector) && llvm::is_contained(type.scalableFlags(), 1))
    v.report(Code::InvalidAttribute, op.rangeOf("value"),
             "the length of a scalable vector is unknown, so all of its elements must be equal")
        .inMlir(
            "scalable vectors with elements attribute is not supported unless it's a vector splat");
}

/// operands dictionary? `:` (condition-type `,`)? type
void parseSelect(OpParser &p) {
  Operand condition = p.operand();
  Operands choices;
  for (int i = 0; i < 2 && p.expect(","); ++i)
    choices.push_back(p.operand());
  p.attributes();
  WrittenType conditionType{Type::integer(p.context(), 1)};
  WrittenType type = p.colonType();
  if (p.accept(","))
    conditionType = std::exchange(type, p.writtenType());
  p.add(condition, conditionType);
  p.add(choices, type);
  p.addResult(type);
}

void printSelect(Printer &out, const Operation &op) {
  (out << " ").list(op.operands).attributes(op, {});
  out << " : ";
  if (op.operands[0].type.isShaped())
    out << op.operands[0].type << ", ";
  out << op.results[0].type;
}

void verifySelect(Verifier &v, const Operation &op) {
  const Operand &condition = op.operands[0];
  Type wanted = derive(v.context(), Derivation::Booleans, op.results[0].type);
  if (condition.type.isShaped() && differ(condition.type, wanted))
    v.report(Code::InvalidType, condition.typeRange().orElse(condition.range),
             say("the condition must be i1", wanted.isShaped() ? say(" or ", wanted) : "",
                 ", but it is ", condition.type));
}

OpDefinition comparison(const TypeRule &rule, std::vector<AttributeSlot> attributes,
                        StringRef syntax) {
  return {.name = "arith.",
          .traits = kPureElementwise,
          .operands = {one("lhs", rule), sameAs("rhs", "lhs")},
          .results = {booleansOf("result", "lhs")},
          .attributes = std::move(attributes),
          .syntax = syntax};
}

} // namespace

void addArith(Registry &registry) {
  addIntegerArithmetic(registry);
  addFloatArithmetic(registry);
  addIntegerCasts(registry);
  addFloatCasts(registry);
  OpDefinition compare =
      comparison(kIntegersOrIndices, {needs("predicate", kKeywordOf<kIntegerPredicates>)},
                 "$predicate `,` $lhs `,` $rhs attr-dict `:` type($lhs)");
  compare.means.comparison = [](const Operation &op) {
    return comparisonNamed(kIntegerPredicates.keywordOf(op.attribute("predicate")));
  };
  defineFamily(registry, compare,
               {{"cmpi", "Compares two integers. A predicate that starts with `s` reads them as "
                         "signed, one with `u` as unsigned."}});
  defineFamily(
      registry,
      comparison(
          kFloats,
          {needs("predicate", kKeywordOf<kFloatPredicates>), allows("fastmath", kFastMath)},
          "$predicate `,` $lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($lhs)"),
      {{"cmpf", "Compares two floats. If either is NaN, a predicate that starts with `o` "
                "is false, and one with `u` is true."}});
  define(registry, {.name = "arith.constant",
                    .summary = "A number, vector or tensor that is written in the program.",
                    .traits = trait::kPure | trait::kConstant,
                    .results = {one("result", kAnyType)},
                    .attributes = {needs("value", kTyped)},
                    .syntax = "attr-dict $value",
                    .parse = parseConstant,
                    .verify = verifyConstant});
  define(registry,
         {.name = "arith.select",
          .summary = "The second operand where the first is true, and else the third.",
          .traits = trait::kPure,
          .operands = {one("condition", kBooleans), sameAs("true_value", "result"),
                       sameAs("false_value", "result")},
          .results = {one("result", kAnyType)},
          .syntax = "$condition `,` $true_value `,` $false_value attr-dict `:` type($result)",
          .parse = parseSelect,
          .print = printSelect,
          .verify = verifySelect});
}

} // namespace alsp::dialects
