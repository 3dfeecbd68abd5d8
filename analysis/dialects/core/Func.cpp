#include "dialects/core/Func.h"

#include "dialects/Common.h"
#include "dialects/NewSpellings.h"

namespace alsp::dialects {
namespace {

const TypeRule kFunction{[](Type t) { return t.is(TypeKind::Function); }, "a function"};
const AttributeRule kFunctionType{
    [](Attribute a) { return a.is(AttributeKind::Type) && kFunction.accepts(a.type()); },
    "a function type"};
/// The arguments or the results of a signature.
struct Parameters {
  SmallVector<Type> types;
  SmallVector<Attribute> dictionaries;
  bool hasAttributes = false;

  void add(OpParser &p, Type type, ArrayRef<NamedAttribute> entries) {
    types.push_back(type);
    dictionaries.push_back(Attribute::dictionary(p.context(), entries));
    hasAttributes |= !entries.empty();
  }
  void parseUnnamed(OpParser &p) {
    Type type = p.type();
    SmallVector<NamedAttribute> entries;
    if (p.at("{"))
      p.dictionary(entries);
    add(p, type, entries);
  }
  void setAttributes(OpParser &p, StringRef name, LocalRange range) const {
    if (hasAttributes)
      p.op().set(name, Attribute::array(p.context(), dictionaries), range);
  }
};

void printParameters(Printer &out, ArrayRef<Type> types, ArrayRef<Value> named,
                     Attribute dictionaries) {
  SmallVector<Attribute> each = dictionaries ? dictionaries.elements() : SmallVector<Attribute>();
  for (auto [i, type] : llvm::enumerate(types)) {
    out << (i == 0 ? "" : ", ");
    if (!named.empty())
      out << named[i] << ": ";
    out << type;
    if (!each.empty() && !each[i].entries().empty())
      (out << " ").spell().writeDictionary(each[i].entries());
    if (!named.empty())
      out.argumentLocation(named[i]);
  }
}

void printFunction(Printer &out, const Operation &op) {
  const Region &body = op.regions[0];
  Type type = op.attribute("function_type").type();
  if (Attribute visibility = op.attribute("sym_visibility"))
    out << " " << visibility.text();
  kSymbolName.print(out << " ", op.attribute("sym_name"));
  printParameters(out << "(", type.inputs(), body.arguments, op.attribute("arg_attrs"));
  out << ")";
  if (Attribute dictionaries = op.attribute("res_attrs")) {
    printParameters(out << " -> (", type.results(), {}, dictionaries);
    out << ")";
  } else if (!type.results().empty()) {
    (out << " -> ").spell().writeResults(type.results());
  }
  out.attributes(op, {"sym_name", "sym_visibility", "function_type", "arg_attrs", "res_attrs"},
                 "attributes");
  if (body.blockCount > 0)
    (out << " ").region(op, body);
}

void checkParameterAttributes(Verifier &v, const Operation &op, StringRef name, size_t count,
                              StringRef noun) {
  if (!op.attribute(name))
    return;
  SmallVector<Attribute> dictionaries = op.attribute(name).elements();
  if (dictionaries.size() != count)
    v.report(Code::InvalidAttribute, op.rangeOf(name),
             say("`", name, "` has ", dictionaries.size(), " entries for ", counted(count, noun)));
  for (Attribute dictionary : dictionaries)
    for (const NamedAttribute &entry : dictionary.entries())
      if (!entry.name().contains('.'))
        v.report(
             Code::InvalidAttribute, op.rangeOf(name),
             say("`", entry.name(), "` needs a dialect's prefix, as in `my.", entry.name(), "`"))
            .inMlir(say(noun, "s may only have dialect attributes"));
}

void verifyFunction(Verifier &v, const Operation &op) {
  Type type = op.attribute("function_type").type();
  checkParameterAttributes(v, op, "arg_attrs", type.inputs().size(), "argument");
  checkParameterAttributes(v, op, "res_attrs", type.results().size(), "result");
  const Region &body = op.regions[0];
  Attribute visibility = op.attribute("sym_visibility");
  if (body.blockCount > 0) {
    checkArguments(v, op, body, type.inputs(), "entry block");
  } else if (op.form == Form::Custom && !body.range.empty()) {
    v.report(Code::MissingTerminator, body.range, say(op.symbol, " needs at least a `return`"))
        .inMlir("expected non-empty function body");
  } else if (!visibility || visibility.text() == "public") {
    LocalRange name = op.rangeOf("sym_name");
    LocalDiagnostic &error = v.report(Code::InvalidOperation, name,
                                      say(op.symbol, " has no body, so it must be `private`"))
                                 .inMlir("symbol declaration cannot have public visibility");
    if (op.form == Form::Custom && !visibility)
      error.fix("Make it private", LocalRange::at(name.begin), "private ");
  }
}

/// The type of the function that an attribute names. Null if it is unknown, or was reported.
Type calleeType(Verifier &v, const Operation &op, StringRef attribute) {
  StringRef spelling = op.attribute(attribute).text();
  Name name = v.context().name(say("@", spelling));
  SymbolFacts callee = v.symbol(name);
  bool isOther = callee.definedBy && callee.definedBy.text() != "func.func";
  if (callee.exists != Proof::No && !isOther)
    return callee.type;
  LocalDiagnostic &error =
      v.report(Code::UndefinedSymbol, op.rangeOf(attribute),
               isOther ? say(name, " is a ", callee.definedBy, ", not a function")
                       : say("there is no function ", name, " in this module"))
          .about(name)
          .inMlir(op.is("func.call") ? say("'", spelling, "' does not reference a valid function")
                                     : say("reference to undefined function '", spelling, "'"));
  if (isOther)
    error.noteAtDefinition(name, "defined here");
  return {};
}

void checkCall(Verifier &v, const Operation &op, Type callee, ArrayRef<Operand> arguments,
               Name name) {
  auto mismatch = [&](LocalRange range, const std::string &message, std::string mlirMessage) {
    v.report(Code::SignatureMismatch, range, say(name, message))
        .noteAtDefinition(name, say(name, " is declared here"))
        .inMlir(std::move(mlirMessage));
  };
  SmallVector<Type> inputs = callee.inputs();
  if (inputs.size() != arguments.size()) {
    mismatch(
        rangeOf(op, arguments),
        say(" takes ", counted(inputs.size(), "argument"), ", but is given ", arguments.size()),
        "incorrect number of operands for callee");
    return;
  }
  for (auto [argument, input] : llvm::zip(arguments, inputs))
    if (differ(argument.type, input))
      mismatch(argument.range,
               say(" takes ", input, " here, but ", argument.spelling(), " is ", argument.type),
               "operand type mismatch");
  if (listsDiffer(callee.results(), op.resultTypes()))
    mismatch(resultRange(op),
             say(" returns ", toString(callee.results()), ", not ", toString(op.resultTypes())),
             callee.results().size() == op.results.size()
                 ? "result type mismatch"
                 : "incorrect number of results for callee");
}

void verifyCall(Verifier &v, const Operation &op) {
  if (Type callee = calleeType(v, op, "callee"))
    checkCall(v, op, callee, op.operands,
              v.context().name(say("@", op.attribute("callee").text())));
}

/// `%callee(` operands `)` dictionary? `:` function-type
void parseIndirectCall(OpParser &p) {
  Operand callee = p.operand();
  Operands arguments = p.operands("(", ")");
  if (p.at("<"))
    parseNewClauses(p, newClausesOf("func.call_indirect"));
  p.attributes();
  p.typeColon();
  auto [inputs, results] = p.functionType();
  p.add(callee, WrittenType{Type::function(p.context(), inputs.types, results.types)});
  p.add(arguments, inputs);
  p.addResults(results);
}

/// Once, `constant` gave numbers too.
void parseFunctionConstant(OpParser &p) {
  p.attributes();
  if (!p.at(TokenKind::Symbol) && p.op().nameRange.size() != p.op().name.text().size()) {
    p.parseAs("arith.constant");
    return;
  }
  LocalRange name = p.token().range();
  p.op().set("value", kSymbolUse.parse(p), name);
  p.addResult(p.colonType());
}

void verifyFunctionConstant(Verifier &v, const Operation &op) {
  if (Type type = calleeType(v, op, "value"); differ(type, op.results[0].type))
    v.report(Code::SignatureMismatch, resultRange(op),
             say(op.attribute("value"), " is ", type, ", not ", op.results[0].type))
        .inMlir("reference to function with mismatched type");
}

void verifyReturn(Verifier &v, const Operation &op) {
  checkYield(v, op, op.operands,
             {say("has ", op.operands.size(), " operands, but enclosing function"),
              "doesn't match function result type"});
}

} // namespace

SmallVector<Value> parseSignature(OpParser &p, bool allowsEllipsis) {
  SmallVector<Value> named;
  Parameters inputs;
  Parameters results;
  Offset start = p.offset();
  p.delimited("(", ")", [&] {
    if (allowsEllipsis && p.accept("..."))
      return;
    if (named.empty() && (!inputs.types.empty() || !p.at(TokenKind::Value))) {
      inputs.parseUnnamed(p);
      p.trailingLocation();
      return;
    }
    SmallVector<NamedAttribute> entries;
    named.push_back(p.typedArgument(&entries));
    inputs.add(p, named.back().type, entries);
  });
  if (p.accept("->")) {
    if (p.at("("))
      p.delimited("(", ")", [&] { results.parseUnnamed(p); });
    else
      results.add(p, p.type(), {});
  }
  Type type = Type::function(p.context(), inputs.types, results.types);
  p.op().set("function_type", Attribute::ofType(p.context(), type), p.since(start));
  inputs.setAttributes(p, "arg_attrs", p.since(start));
  results.setAttributes(p, "res_attrs", p.since(start));
  return named;
}

void parseSymbolName(OpParser &p) {
  LocalRange name = p.token().range();
  p.op().set("sym_name", kSymbolName.parse(p), name);
}

void parseFunction(OpParser &p, bool needsBody) {
  bool isPublic = !isVisibility(p.token().text);
  if (!isPublic) {
    syntax::Token word = p.take();
    p.op().set("sym_visibility", Attribute::string(p.context(), word.text), word.range());
  }
  parseSymbolName(p);
  SmallVector<Value> arguments = parseSignature(p);
  size_t ownCount = p.op().attributes.size();
  p.keywordAttributes();
  for (const NamedAttribute &entry : ArrayRef(p.op().attributes).drop_front(ownCount))
    if (entry.name() == "sym_visibility" && isPublic)
      p.report(Code::InvalidAttribute, entry.range,
               "a function's visibility stands before its name, as in `func.func private @f`")
          .inMlir("'sym_visibility' is an inferred attribute and should not be specified in the "
                  "explicit attribute dictionary");
  // A public function needs a body, so the indented lines after it are one that lacks its `{`.
  if (p.at("{") || (needsBody && isPublic && p.isAtIndentedLine()))
    p.region(arguments);
  else
    p.absentRegion();
}

void parseOldFunction(OpParser &p) {
  syntax::Token first = p.token();
  parseFunction(p, /*needsBody=*/true);
  if (!p.ok() || !first.is(TokenKind::Symbol) || !p.op().regions[0].range.empty())
    return;
  p.op().set("sym_visibility", Attribute::string(p.context(), "private"));
  p.legacy(first.range(), say("private ", first.text));
}

void addFunc(Registry &registry) {
  define(registry,
         {.name = "func.func",
          .summary = "A function. Without a body, it declares one that is defined elsewhere.",
          .traits =
              trait::kIsolatedFromAbove | trait::kAffineScope | trait::kSymbol | trait::kFunction,
          .attributes = {needs("sym_name", kSymbolName), needs("function_type", kFunctionType),
                         allows("sym_visibility", kVisibility), allows("arg_attrs", kDictionaries),
                         allows("res_attrs", kDictionaries)},
          .regionCount = 1,
          .defaultDialect = "func",
          .syntax = "(`private`)? custom<Example>(`@name`) `(` custom<Example>(`%argument: type`) "
                    "`)` (`->` type($results)^)? attr-dict-with-keyword regions",
          .parse = [](OpParser &p) { parseFunction(p, /*needsBody=*/true); },
          .print = printFunction,
          .verify = verifyFunction,
          .yieldedTypes = [](const Operation &op,
                             size_t) { return op.attribute("function_type").type().results(); },
          .means = {.effects = noEffects}});
  define(registry, {.name = "func.return",
                    .summary = "Leaves the function, with its results.",
                    .traits = trait::kTerminator,
                    .operands = {many("values", kAnyType)},
                    .parents = {"func.func"},
                    .syntax = "attr-dict ($values^ `:` type($values))?",
                    .verify = verifyReturn});
  define(registry,
         {.name = "func.call",
          .summary = "Calls a function of the same module by name.",
          .operands = {many("arguments", kAnyType)},
          .results = {many("results", kAnyType)},
          .attributes = {needs("callee", kSymbolUse), allows("arg_attrs", kDictionaries),
                         allows("res_attrs", kDictionaries), allows("no_inline", kUnit)},
          .syntax = "$callee `(` $arguments `)` attr-dict `:` functional-type(operands, results)",
          .verify = verifyCall,
          .means = {.call = [](const Operation &op) {
            return Call{op.findAttribute("callee"), op.operands};
          }}});
  define(registry,
         {.name = "func.call_indirect",
          .summary = "Calls the function that a value holds.",
          .operands = {one("callee", kFunction), many("arguments", kAnyType)},
          .results = {many("results", kAnyType)},
          .attributes = {allows("arg_attrs", kDictionaries), allows("res_attrs", kDictionaries)},
          .syntax = "$callee `(` $arguments `)` attr-dict `:` type($callee)",
          .parse = parseIndirectCall,
          .verify = [](Verifier &v, const Operation &op) {
            checkCall(v, op, op.operands[0].type, op.operands.drop_front(), op.operands[0].name);
          }});
  define(registry, {.name = "func.constant",
                    .summary = "A function, as a value.",
                    .traits = trait::kPure | trait::kConstant,
                    .results = {one("result", kAnyType)},
                    .attributes = {needs("value", kSymbolUse)},
                    .syntax = "attr-dict $value `:` type($result)",
                    .parse = parseFunctionConstant,
                    .verify = verifyFunctionConstant});
}

bool isPrivateFunction(const Operation &function) {
  Attribute visibility = function.attribute("sym_visibility");
  return visibility && visibility.text() == "private";
}

bool isNoAlias(const Operation &function, size_t argument) {
  Attribute all = function.attribute("arg_attrs");
  SmallVector<Attribute> dictionaries = all ? all.elements() : SmallVector<Attribute>();
  return argument < dictionaries.size() &&
         llvm::any_of(
             dictionaries[argument].entries(),
             [](const NamedAttribute &entry) { return entry.name() == "llvm.noalias"; });
}

} // namespace alsp::dialects
