#include "dialects/Common.h"

namespace alsp::dialects {
namespace {

constexpr llvm::StringLiteral kPredicatePrefix = "#index<cmp_predicate ";

const TypeRule kCastable{[](Type t) { return t.isInteger() || t.isIndex(); },
                         "an integer or index"};

StringRef keywordOf(Attribute predicate) {
  return bodyOfDialectAttribute(predicate, "index", "cmp_predicate").value_or("").trim('"');
}

const AttributeRule kPredicate{
    [](Attribute a) { return kIntegerPredicates.find(keywordOf(a)).has_value(); },
    "an integer comparison",
    [](OpParser &p) {
      if (p.at(TokenKind::Hash))
        return p.attribute();
      Attribute value = kIntegerPredicates.parse(p);
      return value ? Attribute::verbatim(
                         p.context(), AttributeKind::Dialect,
                         say(kPredicatePrefix, kIntegerPredicates.keywordOf(value), ">"))
                   : value;
    },
    [](Printer &out, Attribute predicate) { out << keywordOf(predicate); }};

void verifyCast(Verifier &v, const Operation &op) {
  if (op.operands[0].type.isIndex() == op.results[0].type.isIndex())
    v.report(Code::InvalidType, resultRange(op),
             say(op.name, " converts between index and an integer, so it cannot turn ",
                 op.operands[0].type, " into ", op.results[0].type))
        .inMlir("are cast incompatible");
}

} // namespace

void addIndex(Registry &registry) {
  OpDefinition binary{.name = "index.",
                      .traits = trait::kPure,
                      .operands = {one("lhs", kIndex), one("rhs", kIndex)},
                      .results = {one("result", kIndex)},
                      .syntax = "$lhs `,` $rhs attr-dict"};
  defineFamily(registry, binary,
               {{"add", "The sum of two indices.", Computation::Add},
                {"sub", "The difference of two indices.", Computation::Subtract},
                {"mul", "The product of two indices.", Computation::Multiply},
                {"and", "The bitwise and."},
                {"or", "The bitwise or."},
                {"xor", "The bitwise exclusive or."},
                {"maxs", "The larger of two indices, read as signed.", Computation::Max},
                {"maxu", "The larger of two indices, read as unsigned.", Computation::NaturalMax},
                {"mins", "The smaller of two indices, read as signed.", Computation::Min},
                {"minu", "The smaller of two indices, read as unsigned.", Computation::NaturalMin},
                {"shl", "Shifts left, filling with zeros."},
                {"shrs", "Shifts right, filling with the sign bit."},
                {"shru", "Shifts right, filling with zeros."}});
  binary.traits = trait::kMayTrap;
  binary.means.effects = noEffects;
  defineFamily(registry, binary,
               {{"divs", "The signed quotient, rounded towards zero.", Computation::NaturalDivide},
                {"divu", "The unsigned quotient, rounded down.", Computation::NaturalDivide},
                {"ceildivs", "The signed quotient, rounded up.", Computation::CeilDivide},
                {"ceildivu", "The unsigned quotient, rounded up.", Computation::NaturalCeilDivide},
                {"floordivs", "The signed quotient, rounded down.", Computation::FloorDivide},
                {"rems", "The signed remainder, which has the sign of the dividend.",
                 Computation::NaturalRemainder},
                {"remu", "The unsigned remainder.", Computation::NaturalRemainder}});
  defineFamily(registry,
               {.name = "index.",
                .traits = trait::kPure,
                .operands = {one("operand", kCastable)},
                .results = {one("result", kCastable)},
                .syntax = "$operand attr-dict `:` type($operand) `to` type($result)",
                .verify = verifyCast},
               {{"casts", "Converts between index and an integer, keeping the sign.",
                 Computation::SignedCast},
                {"castu", "Converts between index and an integer, filling with zeros."}});
  define(registry, {.name = "index.cmp",
                    .summary = "Compares two indices.",
                    .traits = trait::kPure,
                    .operands = binary.operands,
                    .results = {one("result", kBoolean)},
                    .attributes = {needs("pred", kPredicate)},
                    .syntax = "$pred `(` $lhs `,` $rhs `)` attr-dict",
                    .means = {.comparison = [](const Operation &op) {
                      return comparisonNamed(keywordOf(op.attribute("pred")));
                    }}});
  define(registry, {.name = "index.constant",
                    .summary = "An index that is written in the program.",
                    .traits = trait::kPure | trait::kConstant,
                    .results = binary.results,
                    .attributes = {needs("value", kIndexConstant)},
                    .syntax = "attr-dict $value"});
  define(registry, {.name = "index.bool.constant",
                    .summary = "True or false.",
                    .traits = trait::kPure | trait::kConstant,
                    .results = {one("result", kBoolean)},
                    .attributes = {needs("value", kBool)},
                    .syntax = "attr-dict $value"});
  define(registry, {.name = "index.sizeof",
                    .summary = "The number of bits in an index on the target.",
                    .traits = trait::kPure,
                    .results = binary.results,
                    .syntax = "attr-dict"});
}

} // namespace alsp::dialects
