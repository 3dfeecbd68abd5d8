// The builtin and ub dialects.

#include "dialects/Common.h"

namespace alsp::dialects {
namespace {

const AttributeRule kPoison{[](Attribute a) { return a.is(AttributeKind::Dialect); },
                            "a kind of poison, such as `#ub.poison`"};

/// `@name`? (`attributes` dictionary)? region
void parseModule(OpParser &p) {
  if (LocalRange range = p.token().range(); p.at(TokenKind::Symbol))
    p.op().set("sym_name", kSymbolName.parse(p), range);
  p.keywordAttributes();
  p.region();
}

void printModule(Printer &out, const Operation &op) {
  if (op.symbol)
    kSymbolName.print(out << " ", op.attribute("sym_name"));
  out.attributes(op, {"sym_name"}, "attributes");
  (out << " ").region(op, op.regions[0]);
}

void verifyModule(Verifier &v, const Operation &op) {
  checkArguments(v, op, op.regions[0], {});
  if (Attribute visibility = op.attribute("sym_visibility");
      op.symbol && visibility && !kVisibility.accepts(visibility))
    v.report(Code::InvalidAttribute, op.rangeOf("sym_visibility"),
             say("the visibility must be ", kVisibility.description))
        .inMlir("visibility expected to be one of");
  for (const NamedAttribute &entry : op.attributes)
    if (!entry.name().contains('.') && entry.name() != "sym_name" &&
        entry.name() != "sym_visibility")
      v.report(Code::InvalidAttribute, entry.range,
               say("a module's attribute needs a dialect's prefix, as in `my.", entry.name(), "`"))
          .inMlir(say("can only contain attributes with dialect-prefixed names, found: '",
                      entry.name(), "'"));
}

void verifyConversionCast(Verifier &v, const Operation &op) {
  require(
      v, !op.results.empty(), op.nameRange, [] { return "a cast needs a result"; },
      "expected at least one result for cast operation");
}

} // namespace

void addBuiltin(Registry &registry) {
  define(registry,
         {.name = "builtin.module",
          .summary = "Holds functions and other symbols, which can refer to each other by name.",
          .traits = trait::kIsolatedFromAbove | trait::kAffineScope | trait::kSymbolTable |
                    trait::kSymbol | trait::kGraphRegion | trait::kSingleBlock |
                    trait::kNoRegionArguments,
          .attributes = {allows("sym_name", kSymbolName), allows("sym_visibility", kString)},
          .regionCount = 1,
          .defaultDialect = "builtin",
          .syntax = "(custom<Example>(`@name`))? attr-dict-with-keyword regions",
          .parse = parseModule,
          .print = printModule,
          .verify = verifyModule,
          .means = {.effects = noEffects}});
  define(registry, {.name = "builtin.unrealized_conversion_cast",
                    .summary = "Stands for a conversion between types that a later pass must make.",
                    .traits = trait::kPure,
                    .operands = {many("inputs", kAnyType)},
                    .results = {many("outputs", kAnyType)},
                    .syntax = "($inputs^ `:` type($inputs))? `to` type($outputs) attr-dict",
                    .verify = verifyConversionCast});
  define(registry, {.name = "ub.poison",
                    .summary = "A value on which no result of the program may depend.",
                    .traits = trait::kPure,
                    .results = {one("result", kAnyType)},
                    .attributes = {allows("value", kPoison)},
                    .syntax = "attr-dict (` ` `<` $value^ `>`)? `:` type($result)"});
  define(registry,
         {.name = "ub.unreachable",
          .summary = "Ends a block that must never be reached.",
          .traits = trait::kTerminator,
          .syntax = "attr-dict",
          .means = {.effects = [](const Operation &) { return Effects{.mayNotReturn = true}; }}});
}

} // namespace alsp::dialects
