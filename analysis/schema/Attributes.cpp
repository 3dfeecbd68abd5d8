#include "schema/Attributes.h"

#include "schema/Enums.h"
#include "schema/Evaluate.h"
#include "syntax/AttributeParser.h"
#include "syntax/TypeParser.h"

#include "llvm/ADT/StringSwitch.h"

namespace alsp::schema {

using namespace ir;
using syntax::OpParser;
using syntax::TokenKind;

namespace {

using Look = AttributeRule::Look;

/// A string that starts its line and has a `(` after it is the next operation, unless it is a
/// message with its arguments.
bool isAtString(OpParser &p) {
  return p.at(TokenKind::String) && (!p.token().startsLine || !p.peek().is("(") ||
                                     p.isAtIndentedLine() || p.token().text.contains(' '));
}

bool isAtNumber(OpParser &p) {
  return p.at(TokenKind::Integer) || p.at(TokenKind::Float) || p.at("-");
}

/// The element of the dense array that a class of this name holds, or an empty string.
StringRef denseElementOf(StringRef className) {
  return llvm::StringSwitch<StringRef>(className)
      .Case("DenseBoolArrayAttr", "i1")
      .Case("DenseI8ArrayAttr", "i8")
      .Case("DenseI16ArrayAttr", "i16")
      .Case("DenseI32ArrayAttr", "i32")
      .Case("DenseI64ArrayAttr", "i64")
      .Case("DenseF32ArrayAttr", "f32")
      .Case("DenseF64ArrayAttr", "f64")
      .Default("");
}

Type typeNamed(Context &context, StringRef name) {
  return Evaluator{.context = &context}.typeOf({.kind = TermValue::Kind::TypeName, .text = name});
}

/// `[1, 2]`.
void writeAsDenseArray(AttributeRule &rule, StringRef elementName) {
  rule.isNext = [](OpParser &p) { return p.at("[") || p.at("array"); };
  rule.parse = [elementName](OpParser &p) {
    if (p.at(TokenKind::Hash) || p.at("array"))
      return p.attribute();
    Type element = typeNamed(p.context(), elementName);
    SmallVector<int64_t> values;
    p.delimited("[", "]", [&] {
      llvm::APInt bits = syntax::bitsOf(p, syntax::parseLiteral(p), element);
      values.push_back(p.ok() ? bits.getSExtValue() : 0);
    });
    return Attribute::denseArray(p.context(), element, values);
  };
  rule.print = [](Printer &out, Attribute value) {
    std::string whole;
    Speller(whole).write(value);
    out << "[" << StringRef(whole).drop_back().split(": ").second << "]";
  };
}

void writeAsEnum(AttributeRule &rule, const EnumDescription &cases, bool allowsList = false) {
  rule.look = Look::Keyword;
  rule.keywords = keywordsOf(cases);
  rule.isNext = [&cases](OpParser &p) { return isAtString(p) || findCase(cases, p.token().text); };
  rule.parse = [&cases, allowsList](OpParser &p) {
    uint64_t value = parseEnum(p, cases, allowsList);
    return Attribute::number(p.context(), Type::integer(p.context(), cases.bitWidth),
                             llvm::APInt(64, value).zextOrTrunc(cases.bitWidth));
  };
  rule.print = [&cases, allowsList](Printer &out, Attribute value) {
    std::string spelling = spellEnum(cases, value.bits().getLimitedValue());
    out << (allowsList && !cases.separator.empty() ? StringRef(spelling).trim('"') : spelling);
  };
  rule.accepts = [&cases](Attribute value) {
    return value.is(AttributeKind::Integer) && value.type().isSignless(cases.bitWidth) &&
           !spellEnum(cases, value.bits().getLimitedValue()).empty();
  };
}

void writeAsSymbolName(AttributeRule &rule) {
  rule.look = Look::SymbolName;
  rule.isNext = [](OpParser &p) { return p.at(TokenKind::Symbol); };
  rule.parse = [](OpParser &p) { return Attribute::string(p.context(), p.symbolName()); };
  rule.print = [](Printer &out, Attribute name) { out.spell().writeSymbol(name.text()); };
}

/// Leaves out `#dialect.mnemonic`.
void writeStripped(AttributeRule &rule, const Definition &definition,
                   const DialectSymbols &symbols) {
  if (definition.parameters.size() == 1 && definition.parameters[0].enumeration) {
    rule.keywords = keywordsOf(*definition.parameters[0].enumeration);
    rule.look = symbols.opensWithBracket(definition) ? Look::Flags : Look::Keyword;
  }
  rule.isNext = [&definition, &symbols, keywords = rule.keywords](OpParser &p) {
    return p.at(TokenKind::Hash) ||
           (symbols.opensWithBracket(definition) ? p.at("<")
                                                 : llvm::is_contained(keywords, p.token().text));
  };
  rule.parse = [&](OpParser &p) { return symbols.readAttribute(p, definition); };
  rule.print = [&](Printer &out, Attribute value) {
    StringRef body = value.is(AttributeKind::Dialect) && !value.type()
                         ? strippedBodyOf(value.text(), definition)
                         : "";
    body.empty() ? out << value : out << body;
  };
}

/// Leaves out `: type`.
void writeUntyped(AttributeRule &rule, const Term &impliedType) {
  rule.parse = [&impliedType](OpParser &p) {
    if (p.at(TokenKind::String))
      return Attribute::string(p.context(), syntax::unescape(p.take().text));
    Evaluator evaluator{.context = &p.context()};
    Type type = evaluator.typeOf(evaluator.evaluate(impliedType));
    if (!type && (isAtNumber(p) || p.at("dense")))
      p.giveUp();
    return p.attribute(type.is(TypeKind::None) ? Type() : type);
  };
  rule.print = [](Printer &out, Attribute value) { out.spell().writeUntyped(value); };
}

void describeBuiltin(AttributeRule &rule, StringRef className) {
  if (className == "UnitAttr") {
    rule.look = Look::Unit;
    rule.isNext = [](OpParser &p) { return p.at("unit"); };
  } else if (className == "StringAttr") {
    rule.look = Look::Quoted;
    rule.isNext = isAtString;
  } else if (className.ends_with("SymbolRefAttr")) {
    rule.look = Look::SymbolUse;
    rule.isNext = [](OpParser &p) { return p.at(TokenKind::Symbol); };
  } else if (className == "ArrayAttr") {
    rule.isNext = [](OpParser &p) { return p.at("["); };
  } else if (className == "IntegerAttr" || className == "FloatAttr" || className == "BoolAttr") {
    rule.isNext = [](OpParser &p) {
      return isAtNumber(p) || p.at("true") || p.at("false") || p.at(TokenKind::Hash);
    };
  } else if (className == "DictionaryAttr" || className == "Attribute") {
    rule.isNext = [](OpParser &p) { return p.at("{") || isAtAttribute(p); };
  }
}

/// A property is held as the attribute that is written most like it.
void describeProperty(AttributeRule &rule, const AttributeDescription &property) {
  static const Term kInteger{.kind = TermKind::Type, .text = "i64"};
  if (property.property == PropertySyntax::Enum && property.constraint.enumeration) {
    writeAsEnum(rule, *property.constraint.enumeration, /*allowsList=*/true);
  } else if (property.property == PropertySyntax::IntegerArray) {
    writeAsDenseArray(rule, "i64");
  } else if (property.property == PropertySyntax::Unit) {
    describeBuiltin(rule, "UnitAttr");
    rule.parse = [](OpParser &p) {
      p.noteGuess();
      return p.attribute();
    };
  } else if (property.property == PropertySyntax::Integer ||
             property.property == PropertySyntax::Bool ||
             property.property == PropertySyntax::String) {
    writeUntyped(rule, kInteger);
  } else {
    rule.isNext = [](OpParser &p) { return !p.at(":") && !p.at(",") && !p.at("{"); };
    rule.parse = [](OpParser &p) { return p.giveUp(), Attribute(); };
  }
  // C++ converts it from the attribute of the generic form.
  rule.accepts = [](Attribute) { return true; };
  rule.print = [print = std::move(rule.print),
                isEnum = rule.look == Look::Keyword](Printer &out, Attribute value) {
    print && (!isEnum || value.is(AttributeKind::Integer)) ? print(out, value) : void(out << value);
  };
}

const AttributeRule &declaredRule(const OpDefinition &definition, StringRef name) {
  static const AttributeRule kAny{};
  for (const AttributeSlot &slot : definition.attributes)
    if (slot.name == name)
      return *slot.rule;
  return kAny;
}

} // namespace

AttributeRule attributeRuleOf(const AttributeDescription &attribute,
                              const DialectSymbols &symbols) {
  const AttributeConstraint &constraint = attribute.constraint;
  AttributeRule rule{[&](Attribute value) {
                       return Evaluator{&symbols}.holds(constraint.predicate,
                                                        TermValue::of(value)) != Proof::No;
                     },
                     constraint.summary.empty() ? "of another kind" : constraint.summary.c_str()};
  StringRef className = builtinClassName(constraint.cppClass);
  const Definition *definition = symbols.find('#', constraint.definition);
  if (attribute.property != PropertySyntax::NotProperty) {
    describeProperty(rule, attribute);
  } else if (constraint.enumeration) {
    writeAsEnum(rule, *constraint.enumeration);
  } else if (constraint.isSymbolName) {
    writeAsSymbolName(rule);
  } else if (StringRef element = denseElementOf(className); !element.empty()) {
    writeAsDenseArray(rule, element);
  } else if (definition && hasOwnSyntax(*definition)) {
    writeStripped(rule, *definition, symbols);
  } else if (!definition && mayHaveOwnSyntax(constraint.cppClass)) {
    rule.parse = [](OpParser &p) {
      if (!p.at(TokenKind::Hash))
        p.giveUp();
      return p.attribute();
    };
  } else {
    describeBuiltin(rule, className);
    if (constraint.hasImpliedType)
      writeUntyped(rule, constraint.impliedType);
  }
  return rule;
}

bool isAtAttribute(OpParser &p) {
  constexpr StringRef kKeywords[] = {"true",       "false", "unit",   "affine_map",
                                     "affine_set", "dense", "sparse", "dense_resource",
                                     "array",      "["};
  return isAtNumber(p) || isAtString(p) || p.at(TokenKind::Hash) || p.at(TokenKind::Symbol) ||
         llvm::is_contained(kKeywords, p.token().text) || syntax::isAtType(p);
}

Attribute parseAttribute(OpParser &p, const AttributeRule &rule) {
  return rule.parse ? rule.parse(p) : p.attribute();
}

void printAttribute(Printer &out, const AttributeRule &rule, Attribute value, bool isQualified) {
  bool isStripped = value.is(AttributeKind::Dialect) || value.is(AttributeKind::DenseArray);
  if (rule.print && !(isQualified && isStripped))
    rule.print(out, value);
  else
    out << value;
}

void parseAttributeOf(OpParser &p, StringRef name) {
  Offset start = p.offset();
  Attribute value = parseAttribute(p, declaredRule(*p.op().definition, name));
  if (p.ok())
    p.op().set(name, value, p.since(start));
}

void printAttributeOf(Printer &out, const Operation &op, StringRef name) {
  printAttribute(out, declaredRule(*op.definition, name), op.attribute(name));
}

StringRef keywordOf(Attribute value) {
  StringRef text = value.is(AttributeKind::Dialect) ? value.text() : "";
  StringRef mnemonic = nameOfDialectSymbol(text).second;
  return mnemonic.empty() ? "" : text.substr(mnemonic.end() - text.begin()).trim("<>\" \t\r\n");
}

} // namespace alsp::schema
