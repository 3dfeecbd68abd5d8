#include "dialects/Define.h"

namespace alsp::dialects {
namespace {

/// Its operands all have the type of its result.
OpDefinition uniform(const TypeRule &rule, StringRef operandNames, StringRef syntax) {
  OpDefinition pattern{.name = "math.",
                       .traits = trait::kPure | trait::kElementwise,
                       .results = {one("result", rule)},
                       .syntax = syntax};
  for (StringRef name : words(operandNames))
    pattern.operands.push_back(sameAs(name, "result"));
  if (&rule == &kFloats)
    pattern.attributes = {allows("fastmath", kFastMath)};
  return pattern;
}

void addUnaryFloats(Registry &registry) {
  OpDefinition pattern = uniform(
      kFloats, "operand", "$operand (`fastmath` `` $fastmath^)? attr-dict `:` type($result)");
  defineFamily(registry, pattern,
               {{"absf", "The float without its sign."},
                {"acos", "The inverse cosine."},
                {"acosh", "The inverse hyperbolic cosine."},
                {"asin", "The inverse sine."},
                {"asinh", "The inverse hyperbolic sine."},
                {"atan", "The inverse tangent."},
                {"atanh", "The inverse hyperbolic tangent."},
                {"cbrt", "The cube root."},
                {"ceil", "Rounds up to a whole number."},
                {"cos", "The cosine."},
                {"cosh", "The hyperbolic cosine."},
                {"erf", "The error function."},
                {"erfc", "One minus the error function."},
                {"exp", "e to the power of the operand."},
                {"exp2", "2 to the power of the operand."},
                {"expm1", "e to the power of the operand, minus 1."},
                {"floor", "Rounds down to a whole number."},
                {"log", "The natural logarithm."},
                {"log10", "The logarithm to base 10."},
                {"log1p", "The natural logarithm of 1 plus the operand."},
                {"log2", "The logarithm to base 2."},
                {"round", "Rounds to the nearest whole number, and a half away from zero."},
                {"roundeven", "Rounds to the nearest whole number, and a half to the even one."},
                {"rsqrt", "1 divided by the square root."},
                {"sin", "The sine."},
                {"sinh", "The hyperbolic sine."},
                {"sqrt", "The square root."},
                {"tan", "The tangent."},
                {"tanh", "The hyperbolic tangent."},
                {"trunc", "Rounds towards zero to a whole number."}});
  pattern.results.push_back(sameAs("cosine", "result"));
  defineFamily(registry, pattern, {{"sincos", "The sine and the cosine."}});

  pattern.operands = {one("operand", kFloats)};
  pattern.results = {booleansOf("result", "operand")};
  pattern.syntax = "$operand attr-dict `:` type($operand)";
  defineFamily(registry, pattern,
               {{"isfinite", "Whether a float is neither infinite nor NaN."},
                {"isinf", "Whether a float is infinite."},
                {"isnan", "Whether a float is NaN."},
                {"isnormal", "Whether a float is finite, and neither zero nor subnormal."}});
}

} // namespace

void addMath(Registry &registry) {
  addUnaryFloats(registry);
  defineFamily(registry,
               uniform(kIntegersOrIndices, "operand", "$operand attr-dict `:` type($result)"),
               {{"absi", "The magnitude of a signed integer."},
                {"ctlz", "The number of zero bits above the highest one."},
                {"cttz", "The number of zero bits below the lowest one."},
                {"ctpop", "The number of bits that are set."}});
  defineFamily(registry,
               uniform(kIntegersOrIndices, "lhs rhs", "$lhs `,` $rhs attr-dict `:` type($result)"),
               {{"ipowi", "A signed integer to a signed power."}});
  OpDefinition binary = uniform(
      kFloats, "lhs rhs", "$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result)");
  defineFamily(registry, binary,
               {{"atan2", "The angle of the point whose y is the first operand, and x the second."},
                {"copysign", "The magnitude of the first operand, with the sign of the second."},
                {"powf", "A float to the power of another."}});
  binary.operands[1] = one("rhs", kIntegersOrIndices);
  binary.syntax =
      "$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result) `,` type($rhs)";
  defineFamily(registry, binary, {{"fpowi", "A float to a signed integer power."}});
  defineFamily(registry,
               uniform(kFloats, "a b c",
                       "$a `,` $b `,` $c (`fastmath` `` $fastmath^)? attr-dict `:` type($result)"),
               {{"fma", "a * b + c, rounded once."}});
  defineFamily(registry,
               uniform(kFloats, "value min max",
                       "$value `to` ` ` `[` $min `,` $max `]` (`fastmath` `` $fastmath^)? "
                       "attr-dict `:` type($result)"),
               {{"clampf", "The float within a range that is nearest to the value."}});
}

} // namespace alsp::dialects
