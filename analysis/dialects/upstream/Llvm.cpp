// What the llvm dialect leaves to C++: functions, calls, globals, addresses and comparisons.

#include "dialects/core/Func.h"
#include "dialects/upstream/Refine.h"

namespace alsp::dialects {
namespace {

const TypeRule kLlvmType{[](Type t) {
                           return t.isSignless() || t.isFloat() || t.is(TypeKind::Dialect) ||
                                  t.is(TypeKind::Token) || t.is(TypeKind::Vector);
                         },
                         "a type that LLVM has"};

/// `overflow<` flags `>`. MLIR holds them as an integer, with `nsw` as its lowest bit.
const AttributeRule kOverflowProperty{
    .accepts = [](Attribute) { return true; },
    .description = "overflow flags",
    .parse =
        [](OpParser &p) {
          p.expect("overflow");
          Attribute flags = kOverflow.parse(p);
          StringRef text = p.ok() ? flags.text() : "";
          return Attribute::integer(p.context(), Type::integer(p.context(), 32),
                                    (text.contains("nsw") ? 1 : 0) |
                                        (text.contains("nuw") ? 2 : 0));
        },
    .print =
        [](Printer &out, Attribute flags) {
          constexpr StringRef kLists[] = {"none", "nsw", "nuw", "nsw, nuw"};
          out << "overflow<" << kLists[flags.is(AttributeKind::Integer) ? flags.integer() & 3 : 0]
              << ">";
        },
    .isNext = [](OpParser &p) { return p.at("overflow"); }};

/// Linkages, visibilities and calling conventions are many, and each release adds some.
void skipModifiers(OpParser &p) {
  while (p.at(TokenKind::Word) && !p.token().text.contains('.')) {
    if (p.take().is("thread_local") && p.at("("))
      p.skipBracketed();
  }
}

void skipCall(OpParser &p, StringRef keyword) {
  if (p.at(keyword) && p.peek().is("("))
    p.take(), p.skipBracketed();
}

/// modifiers `@name` signature clauses (`attributes` dictionary)? region?
void parseLlvmFunction(OpParser &p) {
  skipModifiers(p);
  parseSymbolName(p);
  SmallVector<Value> arguments = parseSignature(p, /*allowsEllipsis=*/true);
  skipCall(p, "vscale_range");
  skipCall(p, "comdat");
  p.keywordAttributes();
  p.at("{") ? p.region(arguments) : p.absentRegion();
}

/// modifiers `@name(` value? `)` comdat? dictionary? (`:` type region?)?
void parseLlvmGlobal(OpParser &p) {
  skipModifiers(p);
  parseSymbolName(p);
  if (p.expect("(") && !p.at(")"))
    schema::parseAttributeOf(p, "value");
  p.expect(")");
  skipCall(p, "comdat");
  p.attributes();
  bool hasType = p.accept(":");
  if (hasType)
    schema::parseAttributeOf(p, "global_type");
  hasType &&p.at("{") ? p.region() : p.absentRegion();
}

/// What follows the callee: `(` operands `)` vararg? dictionary? `:` (pointer `,`)? signature
void parseCallTail(OpParser &p, std::optional<Operand> pointer) {
  Operands arguments = p.operands("(", ")");
  skipCall(p, "vararg");
  // Operand bundles have a syntax of their own.
  if (p.at("["))
    p.giveUp();
  p.attributes();
  p.expect(":");
  if (pointer) {
    p.add(*pointer, p.writtenType());
    p.expect(",");
  }
  auto typesWithAttributes = [&] {
    TypeList list;
    Offset start = p.offset();
    p.delimited("(", ")", [&] {
      WrittenType type = p.writtenType();
      list.add(type.type, type.range);
      if (p.at("{"))
        p.skipBracketed();
    });
    list.range = p.since(start);
    return list;
  };
  if (p.at(TokenKind::Bang))
    p.giveUp();
  p.add(arguments, typesWithAttributes());
  if (p.accept("->"))
    p.addResults(p.at("(") ? typesWithAttributes() : p.resultTypeList());
  p.op().setSegments(p.context(), {static_cast<int64_t>(p.op().operands.size()), 0});
  p.op().setSegments(p.context(), {}, "op_bundle_sizes");
}

void parseLlvmCall(OpParser &p) {
  skipModifiers(p);
  std::optional<Operand> pointer;
  if (p.at(TokenKind::Value))
    pointer = p.operand();
  else if (p.at(TokenKind::Symbol))
    schema::parseAttributeOf(p, "callee");
  else
    p.expected("a `@function` or a `%pointer`");
  parseCallTail(p, pointer);
}

SmallVector<Type> withoutVoid(SmallVector<Type> types) {
  llvm::erase_if(types, [](Type each) { return toString(each) == "!llvm.void"; });
  return types;
}

/// Reports a symbol that does not exist. Returns its function type, if that is known.
Type checkSymbolUse(Verifier &v, const Operation &op, StringRef attribute, StringRef inMlir) {
  Attribute use = op.attribute(attribute);
  if (!use.is(AttributeKind::Symbol))
    return {};
  Name name = v.context().name(say("@", use.text()));
  SymbolFacts found = v.symbol(name);
  if (found.exists == Proof::No)
    v.report(Code::UndefinedSymbol, op.rangeOf(attribute),
             say("there is no ", name, " in this module"))
        .about(name)
        .inMlir(inMlir.str());
  return found.type.is(TypeKind::Function) ? found.type : Type();
}

void verifyLlvmCall(Verifier &v, const Operation &op) {
  Type callee = checkSymbolUse(v, op, "callee", "does not reference a symbol in the current scope");
  if (!callee)
    return;
  SmallVector<Type> given = typesOf(op.group("callee_operands"));
  // A call that passes further arguments says so in a clause, which earlier releases lack.
  if (given.size() > callee.inputs().size() && StringRef(v.source(op.range)).contains("vararg"))
    given.resize(callee.inputs().size());
  if (listsDiffer(given, callee.inputs()) ||
      listsDiffer(withoutVoid(op.resultTypes()), withoutVoid(callee.results())))
    v.report(given.size() > callee.inputs().size() ? Code::OtherRelease : Code::SignatureMismatch,
             op.rangeOf("callee"),
             say(op.attribute("callee"), " is ", callee, ", but is called as ",
                 Type::function(v.context(), given, op.resultTypes())));
}

void verifyLlvmConstant(Verifier &v, const Operation &op) {
  Attribute value = op.attribute("value");
  Type type = op.results[0].type;
  if (!type.isInteger() && !type.isFloat())
    return;
  bool suits =
      value.is(AttributeKind::Integer)
          ? type.isInteger()
          : !value.is(AttributeKind::Float) ||
                (type.isFloat() ? type == value.type() : type.width() == value.type().width());
  if (!suits)
    blameOnRelease(v.report(Code::InvalidType, resultRange(op),
                            say(value, " cannot be a constant of type ", type)));
}

/// (operand | integer),*
void parseAddressIndices(FormatReader &reader, Arguments arguments) {
  OpParser &p = reader.parser();
  Offset start = p.offset();
  Operands values;
  SmallVector<int64_t> constants;
  do {
    bool isValue = p.at(TokenKind::Value);
    if (isValue)
      values.push_back(p.operand());
    constants.push_back(isValue ? INT32_MIN : p.integer());
  } while (p.accept(","));
  reader.setOperands(arguments[0], values);
  reader.setAttribute(arguments[1],
                      Attribute::denseArray(p.context(), Type::integer(p.context(), 32), constants),
                      start);
}

void parseQuotedPredicate(FormatReader &reader, Arguments arguments) {
  if (!reader.parser().at(TokenKind::String))
    reader.parser().expected("a predicate in quotes");
  reader.read(arguments[0]);
}

/// `[` (integer `:` successor (`(` operands `:` types `)`)?),* `]`
void parseSwitchCases(FormatReader &reader, Arguments arguments) {
  OpParser &p = reader.parser();
  Operands values;
  TypeList types;
  SmallVector<int64_t> sizes;
  p.delimited("[", "]", [&] {
    p.accept("-");
    p.expect(TokenKind::Integer, "the value of a case");
    p.expect(":");
    p.successor();
    size_t before = values.size();
    if (p.accept("(")) {
      llvm::append_range(values, p.operands());
      p.expect(":");
      TypeList own = p.typeList();
      for (auto [type, range] : llvm::zip(own.types, own.ranges))
        types.add(type, range);
      p.expect(")");
    }
    sizes.push_back(values.size() - before);
  });
  reader.setOperands(arguments[3], values);
  reader.setInnerSizes(arguments[3], sizes);
  reader.setTypes(arguments[4], std::move(types));
}

template <size_t Index>
void leaveTypeUnknown(FormatReader &reader, Arguments arguments) {
  reader.setTypes(arguments[Index], unknownTypes(1));
}

void addLlvmSymbols(Registry &registry) {
  registry.refine("llvm.func", [](OpDefinition &d) {
    d.syntax = "custom<Example>(`@name`) `(` custom<Example>(`%argument: type`) `)` "
               "(`->` type($results)^)? attr-dict-with-keyword $body";
    d.parse = parseLlvmFunction;
    d.yieldedTypes = [](const Operation &op, size_t) { return withoutVoid(returnedTypes(op, 0)); };
    waive(d, {"function_type"});
  });
  registry.refine("llvm.return", [](OpDefinition &d) {
    d.verify = [](Verifier &v, const Operation &op) {
      // It may also stand in the functions of other dialects, which it does not check.
      if (v.parent().definition && v.parent().definition->description)
        checkYield(v, op, op.operands);
    };
  });
  registry.refine("llvm.mlir.global", [](OpDefinition &d) {
    d.syntax = "custom<Example>(`internal @name`) `(` $value `)` attr-dict `:` $global_type";
    d.parse = parseLlvmGlobal;
    waive(d, {"global_type", "linkage"});
  });
  registry.refine("llvm.mlir.addressof", [](OpDefinition &d) {
    d.verify = [](Verifier &v, const Operation &op) {
      checkSymbolUse(v, op, "global_name", "must reference a global defined by");
    };
  });
  registry.refine("llvm.call", [](OpDefinition &d) {
    d.syntax = "custom<Example>(`@callee`) `(` $callee_operands `)` attr-dict `:` "
               "functional-type(operands, results)";
    d.parse = parseLlvmCall;
    d.verify = verifyLlvmCall;
  });
  registry.refine("llvm.call_intrinsic", [](OpDefinition &d) {
    d.syntax = "custom<Example>(`\"llvm.name\"`) `(` $args `)` attr-dict `:` "
               "functional-type(operands, results)";
    d.parse = [](OpParser &p) {
      schema::parseAttributeOf(p, "intrin");
      parseCallTail(p, std::nullopt);
    };
  });
}

} // namespace

void addLlvm(Registry &registry) {
  addDirectives(registry, "llvm",
                {{"GEPIndices", "oa", parseAddressIndices, nullptr, "indices"},
                 {"Predicate", "a", parseQuotedPredicate, nullptr, "\"predicate\""},
                 {"SwitchOpCases", "tasot", parseSwitchCases, nullptr, "[0: ^block]"},
                 {"InsertExtractValueElementType", "t", leaveTypeUnknown<0>},
                 {"ShuffleType", "tt", leaveTypeUnknown<1>}});
  registry.refineEach("llvm", [](OpDefinition &d) {
    for (ValueGroup &group : llvm::concat<ValueGroup>(d.operands, d.results))
      if (StringRef(group.rule->description) == "LLVM dialect-compatible type")
        group.rule = &kLlvmType;
    for (AttributeSlot &slot : d.attributes)
      if (slot.name == "overflowFlags")
        slot.rule = &kOverflowProperty;
  });
  addLlvmSymbols(registry);
  registry.refine("llvm.alloca", [](OpDefinition &d) {
    d.syntax = "(`inalloca` $inalloca^)? $arraySize `x` $elem_type attr-dict `:` "
               "functional-type(operands, results)";
  });
  for (StringRef name : {"llvm.icmp", "llvm.fcmp"})
    registry.refine(name, [](OpDefinition &d) {
      d.syntax = "custom<Predicate>($predicate) $lhs `,` $rhs attr-dict `:` type($lhs)";
      d.inferTypes = [](Context &context, Operation &op) {
        if (Type type = op.operands[0].type; !type.is(TypeKind::Dialect))
          op.results[0].type = derive(context, Derivation::Booleans, type);
      };
    });
  registry.refine("llvm.mlir.constant", [](OpDefinition &d) { d.verify = verifyLlvmConstant; });
  registry.refine("llvm.br", [](OpDefinition &d) {
    d.verify = [](Verifier &v, const Operation &op) { checkBranch(v, op, 0, op.operands); };
  });
  registry.refine("llvm.cond_br", [](OpDefinition &d) {
    d.verify = [](Verifier &v, const Operation &op) {
      checkBranch(v, op, 0, op.group("trueDestOperands"));
      checkBranch(v, op, 1, op.group("falseDestOperands"));
    };
  });
}

} // namespace alsp::dialects
