#include "syntax/AttributeParser.h"

#include "ir/Undecided.h"
#include "syntax/AffineParser.h"
#include "syntax/TypeParser.h"

#include "llvm/ADT/DenseSet.h"

namespace alsp::syntax {

using namespace ir;

namespace {

Type typeAfterColon(Parser &p, Type known) { return !known && p.accept(":") ? p.type() : known; }

Attribute parseNumber(Parser &p, Type known) {
  Literal literal = parseLiteral(p);
  Type type = typeAfterColon(p, known);
  if (!type)
    type = literal.token.is(TokenKind::Float) ? Type::floating(p.context(), "f64")
                                              : Type::integer(p.context(), 64);
  // Most numbers are small indices, which need no `APInt`.
  if (type.isIndex() && p.ok() && !literal.isNegative && literal.token.is(TokenKind::Integer))
    if (uint64_t value = magnitudeOf(literal.token).value_or(UINT64_MAX); value <= INT64_MAX)
      return Attribute::integer(p.context(), type, static_cast<int64_t>(value));
  if (!isUndecided(type.get())) {
    llvm::APInt bits = bitsOf(p, literal, type);
    if (!p.ok())
      return {};
    if (!type.isFloat() || hasCertainBits(literal, type))
      return Attribute::number(p.context(), type, bits);
  }
  return Attribute::verbatim(p.context(), AttributeKind::Literal,
                             say(literal.isNegative ? "-" : "", literal.token.text, " : ", type),
                             type);
}

Attribute parseArray(Parser &p) {
  SmallVector<Attribute> elements;
  p.delimited("[", "]", [&] { elements.push_back(p.attribute()); });
  return p.ok() ? Attribute::array(p.context(), elements) : Attribute();
}

/// `@name` (`::` `@name`)*
Attribute parseSymbol(Parser &p) {
  SmallVector<std::string, 1> path{p.symbolName()};
  while (p.at(":") && p.peek().is(":")) {
    p.take();
    p.take();
    path.push_back(p.symbolName());
  }
  return Attribute::symbol(p.context(), path);
}

/// `strided<[` sizes `]` (`, offset:` size)? `>`
Attribute parseStrided(Parser &p) {
  SmallVector<int64_t> strides;
  int64_t offset = 0;
  p.expect("<");
  p.delimited("[", "]", [&] { strides.push_back(parseSize(p)); });
  if (p.accept(",") && p.expect("offset") && p.expect(":"))
    offset = parseSize(p);
  p.expect(">");
  return Attribute::strided(p.context(), strides, offset);
}

Attribute parseHashed(Parser &p, Type known) {
  std::optional<DialectSymbol> symbol = parseDialectSymbol(p);
  if (!symbol)
    return Attribute(p.alias());
  Type type = p.accept(":") ? p.type() : known;
  Attribute value =
      Attribute::verbatim(p.context(), AttributeKind::Dialect, symbol->spelling, type);
  return symbol->isUndecided ? Attribute(markUndecided(p.context(), value.get())) : value;
}

/// `distinct[` integer `]<` attribute? `>`
void skipDistinct(Parser &p) {
  p.expect("[");
  p.expect(TokenKind::Integer, "an integer");
  p.expect("]");
  p.expect("<");
  if (!p.at(">"))
    p.attribute();
  p.expect(">");
}

Attribute parseKeywordAttribute(Parser &p, Type known) {
  Context &context = p.context();
  Offset start = p.offset();
  if (p.at("true") || p.at("false"))
    return Attribute::boolean(context, p.take().is("true"));
  if (p.at("affine_map") || p.at("affine_set"))
    return parseMapOrSet(p);
  if (p.at("dense") || p.at("sparse") || p.at("dense_resource") || p.at("opaque"))
    return parseElements(p, known);
  if (p.accept("unit"))
    return Attribute::unit(context);
  if (p.at("array"))
    return parseDenseArray(p);
  if (p.accept("strided"))
    return parseStrided(p);
  if (p.accept("distinct")) {
    skipDistinct(p);
    return Attribute::verbatim(context, AttributeKind::Dialect, p.spelling(p.since(start)));
  }
  if (p.accept("loc")) {
    p.expect("(");
    p.locationBody();
    p.expect(")");
    return Attribute::verbatim(context, AttributeKind::Location, p.spelling(p.since(start)));
  }
  if (!startsType(p.token()))
    p.expected("an attribute").inMlir("expected attribute value");
  Type type = p.type();
  return type ? Attribute::ofType(context, type) : Attribute();
}

void parseLineOrColumn(Parser &p, StringRef what) {
  Token digits = p.expect(TokenKind::Integer, say("a ", what, " number"));
  if (magnitudeOf(digits).value_or(UINT64_MAX) > UINT32_MAX)
    p.fail(Code::SyntaxError, digits.range(), say("this is too large for a ", what, " number"))
        .inMlir(say("expected integer ", what, " number in FileLineColRange"));
}

/// line (`:` column (`to` line? `:` column)?)?
void parseFilePosition(Parser &p) {
  parseLineOrColumn(p, "line");
  if (!p.accept(":"))
    return;
  parseLineOrColumn(p, "column");
  if (!p.accept("to"))
    return;
  if (p.at(TokenKind::Integer))
    parseLineOrColumn(p, "line");
  p.expect(":");
  parseLineOrColumn(p, "column");
}

} // namespace

Attribute parseAttribute(Parser &p, Type known) {
  if (p.at(TokenKind::Integer) || p.at(TokenKind::Float) || p.at("-"))
    return parseNumber(p, known);
  if (p.at(TokenKind::Hash))
    return parseHashed(p, known);
  if (p.at(TokenKind::Symbol))
    return parseSymbol(p);
  if (p.at(TokenKind::String)) {
    std::string value = unescape(p.take().text);
    return Attribute::string(p.context(), value, typeAfterColon(p, known));
  }
  if (p.at("["))
    return parseArray(p);
  if (!p.at("{"))
    return parseKeywordAttribute(p, known);
  SmallVector<NamedAttribute> entries;
  p.dictionary(entries);
  return p.ok() ? Attribute::dictionary(p.context(), entries) : Attribute();
}

void Parser::dictionary(SmallVectorImpl<NamedAttribute> &entries) {
  llvm::SmallDenseSet<Name, 8> seen;
  delimited("{", "}", [&] {
    if ((!at(TokenKind::Word) && !at(TokenKind::String)) || at("\"\""))
      expected("an attribute's name").inMlir("expected attribute name");
    Token key = take();
    Name name = irContext.name(key.is(TokenKind::String) ? unescape(key.text) : key.text.str());
    if (!seen.insert(name).second)
      fail(Code::InvalidAttribute, key.range(), say("`", name, "` is given twice"))
          .inMlir(say("duplicate key '", name, "' in dictionary attribute"));
    bool hasValue = accept("=");
    Offset start = hasValue ? offset() : key.offset;
    Attribute value = hasValue ? attribute() : Attribute::unit(irContext);
    if (ok())
      entries.push_back({name.text(), value, since(start)});
  });
}

void Parser::locationBody() {
  Nesting level(*this);
  Offset start = offset();
  if (at(TokenKind::Hash)) {
    Attribute value = attribute();
    if (!value.is(AttributeKind::Location) && !value.is(AttributeKind::Dialect))
      fail(Code::InvalidAttribute, since(start), "this is not a location")
          .inMlir("expected location attribute");
  } else if (at(TokenKind::String)) {
    take();
    if (accept(":")) {
      parseFilePosition(*this);
    } else if (accept("(")) {
      locationBody();
      expect(")");
    }
  } else if (accept("callsite")) {
    expect("(");
    locationBody();
    expect("at");
    locationBody();
    expect(")");
  } else if (accept("fused")) {
    if (accept("<")) {
      attribute();
      expect(">");
    }
    delimited("[", "]", [&] { locationBody(); });
  } else if (!accept("unknown")) {
    expected("a location").inMlir("expected location instance");
  }
}

} // namespace alsp::syntax
