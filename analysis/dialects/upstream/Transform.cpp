// The custom directives of the transform and async dialects, and the functions that are written as
// `func.func` is.

#include "dialects/core/Func.h"
#include "dialects/upstream/Refine.h"

namespace alsp::dialects {
namespace {

/// type | `(` type `)` `->` result-types
void parseSemiFunctionType(FormatReader &reader, Arguments arguments) {
  OpParser &p = reader.parser();
  bool hasResults = p.accept("(");
  reader.setType(arguments[0], p.writtenType());
  if (hasResults && p.expect(")") && p.expect("->"))
    reader.setTypes(arguments[1], p.resultTypeList());
}

/// `*(` operand `)` | mixed-list
void parsePackedOrList(FormatReader &reader, Arguments arguments) {
  OpParser &p = reader.parser();
  if (!p.accept("*")) {
    reader.setOperands(arguments[1], parseMixedList(p, arguments[2].text, "[", "]"));
    return;
  }
  p.expect("(");
  reader.setOperands(arguments[0], p.operand());
  p.expect(")");
}

/// (root (`,` bindings)? `:` types)?, where the types may stand in parentheses.
void parseSequenceOperands(FormatReader &reader, Arguments arguments) {
  OpParser &p = reader.parser();
  Operands values = p.operands();
  if (values.empty() || !p.expect(":"))
    return;
  TypeList types = p.at("(") ? p.resultTypeList() : p.typeList();
  if (types.size() == 0)
    return;
  reader.setOperands(arguments[0], values[0]);
  reader.setType(arguments[1], {types.types[0], types.ranges[0]});
  types.types.erase(types.types.begin());
  types.ranges.erase(types.ranges.begin());
  reader.setOperands(arguments[2], ArrayRef(values).drop_front());
  reader.setTypes(arguments[3], std::move(types));
}

/// The operand's type. Only that of a value, and not of a token or a group, gives a result.
void parseAwaitedType(FormatReader &reader, Arguments arguments) {
  WrittenType awaited = reader.parser().writtenType();
  reader.setType(arguments[0], awaited);
  bool isValue = StringRef(toString(awaited.type)).contains("value");
  reader.setTypes(arguments[1], unknownTypes(isValue ? 1 : 0));
}

} // namespace

void addTransform(Registry &registry) {
  addDirectives(registry, "transform",
                {{"SemiFunctionType", "tt", parseSemiFunctionType, nullptr, "(type) -> result"},
                 {"PackedOrDynamicIndexList", "ooa", parsePackedOrList, nullptr, "[sizes]"},
                 {"SequenceOpOperands", "otot", parseSequenceOperands, nullptr, "%root : type"}});
  addDirectives(registry, "async", {{"AwaitResultType", "tt", parseAwaitedType, nullptr, "type"}});
  for (StringRef name : {"transform.named_sequence", "async.func", "emitc.func", "ml_program.func",
                         "ml_program.subgraph", "pdl_interp.func", "shape.func"})
    registry.refine(name, [](OpDefinition &d) {
      d.syntax = "custom<Example>(`@name`) `(` custom<Example>(`%argument: type`) `)` "
                 "(`->` type($results)^)? attr-dict-with-keyword regions";
      d.parse = [](OpParser &p) { parseFunction(p, /*needsBody=*/false); };
    });
  registry.refine("transform.named_sequence",
                  [](OpDefinition &d) { d.yieldedTypes = returnedTypes; });
  registry.refine("transform.yield", [](OpDefinition &d) {
    d.verify = [](Verifier &v, const Operation &op) {
      if (v.parent().symbol)
        checkYield(v, op, op.operands);
    };
  });
}

} // namespace alsp::dialects
