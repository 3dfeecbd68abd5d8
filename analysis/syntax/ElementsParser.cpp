#include "syntax/AttributeParser.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MathExtras.h"

namespace alsp::syntax {

using namespace ir;

namespace {

/// What stands within `dense<...>`.
struct TensorLiteral {
  /// Two for each complex number.
  std::vector<Literal> values;
  /// Nothing for a single value, which stands for all.
  std::optional<SmallVector<int64_t>> shape;
  size_t complexCount = 0;
  Range range;
};

/// Returns the shape of what it read.
SmallVector<int64_t> parseNested(Parser &p, TensorLiteral &literal) {
  Parser::Nesting level(p);
  if (p.at(TokenKind::String)) {
    Token text = p.take();
    literal.values.push_back({text, text.offset});
    return {};
  }
  if (p.accept("(")) {
    literal.values.push_back(parseLiteral(p));
    p.expect(",");
    literal.values.push_back(parseLiteral(p));
    p.expect(")");
    ++literal.complexCount;
    return {};
  }
  if (!p.at("[")) {
    literal.values.push_back(parseLiteral(p));
    return {};
  }
  SmallVector<int64_t> shape;
  int64_t count = 0;
  p.delimited("[", "]", [&] {
    Offset start = p.offset();
    SmallVector<int64_t> inner = parseNested(p, literal);
    if (count++ > 0 && inner != shape)
      p.fail(Code::InvalidAttribute, p.since(start),
             "this differs in shape from the rows before it")
          .inMlir("tensor literal is invalid; ranks are not consistent between elements");
    shape = std::move(inner);
  });
  shape.insert(shape.begin(), count);
  return shape;
}

TensorLiteral parseTensorLiteral(Parser &p) {
  TensorLiteral literal;
  Offset start = p.offset();
  if (p.at("["))
    literal.shape = parseNested(p, literal);
  else if (!p.at(">"))
    parseNested(p, literal);
  literal.range = p.since(start);
  return literal;
}

Type parseElementsType(Parser &p, Type known) {
  if (!known)
    p.expect(":");
  Offset start = p.offset();
  Type type = known ? known : p.type();
  // A dialect's type may be shaped too.
  if (!type.hasStaticShape() && !type.is(TypeKind::Dialect))
    p.fail(Code::InvalidType, p.since(start),
           say("elements need a type with a static shape, not ", type))
        .inMlir(type.isShaped() ? "elements literal type must have static shape"
                                : "elements literal must be a shaped type");
  return type;
}

uint64_t elementCount(Type type) {
  uint64_t count = 1;
  for (uint64_t size : type.shape())
    count = llvm::SaturatingMultiply(count, size);
  return count;
}

/// Weights run to many megabytes. A loop of a fixed length, with no branch, is vectorised.
bool areHexDigits(StringRef digits) {
  constexpr size_t kBlock = 256;
  uint8_t faults = 0;
  for (; digits.size() >= kBlock; digits = digits.drop_front(kBlock)) {
    for (size_t i = 0; i < kBlock; ++i) {
      uint8_t digit = digits[i] - '0';
      uint8_t letter = (digits[i] | 0x20) - 'a';
      faults |= static_cast<uint8_t>(digit > 9) & static_cast<uint8_t>(letter > 5);
    }
  }
  return faults == 0 && llvm::all_of(digits, llvm::isHexDigit);
}

void checkHex(Parser &p, const Token &text, Type type, Type scalar) {
  StringRef digits = text.text.drop_front().drop_back();
  if (!digits.consume_front("0x") || digits.size() % 2 != 0 || !areHexDigits(digits)) {
    p.fail(Code::InvalidAttribute, text.range(), "expected `0x` and pairs of hexadecimal digits")
        .inMlir("expected string containing hex digits starting with `0x`");
    return;
  }
  uint64_t each =
      llvm::divideCeil(uint64_t{scalar.width()}, 8) * (scalar == type.element() ? 1 : 2);
  uint64_t all = llvm::SaturatingMultiply(each, elementCount(type));
  uint64_t given = digits.size() / 2;
  bool isPacked = scalar.width() == 1 && given == llvm::divideCeil(elementCount(type), 8);
  if (given != each && given != all && !isPacked)
    p.fail(Code::InvalidAttribute, text.range(),
           say("this has ", counted(given, "byte"), ", but ", type, " needs ", all))
        .inMlir("elements hex data size is invalid for provided type");
}

/// Nothing if the values are valid, but are no numbers of up to 64 bits.
std::optional<std::vector<int64_t>> valuesOf(Parser &p, const TensorLiteral &literal, Type type) {
  if (literal.shape ? ArrayRef(*literal.shape) != type.shape()
                    : literal.values.empty() && elementCount(type) != 0)
    p.fail(Code::InvalidAttribute, literal.range,
           say("these elements have the shape ",
               bracketed(literal.shape.value_or(SmallVector<int64_t>{0})), ", but ", type, " has ",
               bracketed(type.shape())))
        .inMlir("inferred shape of elements literal");
  bool isComplex = type.element().is(TypeKind::Complex);
  Type scalar = isComplex ? type.element().element() : type.element();
  if (!scalar.isInteger() && !scalar.isIndex() && !scalar.isFloat())
    return std::nullopt;
  if (!literal.shape && !literal.values.empty() && literal.values[0].token.is(TokenKind::String)) {
    checkHex(p, literal.values[0].token, type, scalar);
    return std::nullopt;
  }
  if (literal.complexCount * 2 != (isComplex ? literal.values.size() : 0))
    p.fail(Code::InvalidAttribute, literal.range,
           say("these are not elements of type ", type.element()));
  std::vector<int64_t> values;
  for (const Literal &value : literal.values) {
    llvm::APInt bits = bitsOf(p, value, scalar);
    values.push_back(bits.getBitWidth() == 0 ? 0 : bits.sextOrTrunc(64).getSExtValue());
  }
  if (isComplex || scalar.width() > 64)
    return std::nullopt;
  return values;
}

} // namespace

Attribute parseElements(Parser &p, Type known) {
  Token keyword = p.take();
  TensorLiteral literal;
  if (keyword.is("dense")) {
    p.expect("<");
    literal = parseTensorLiteral(p);
    p.expect(">");
  } else if (p.at("<")) {
    p.skipBracketed();
  } else {
    p.expect("<");
  }
  Range written = p.since(keyword.offset);
  Type type = parseElementsType(p, known);
  if (p.ok() && keyword.is("dense") && type.isShaped())
    if (std::optional<std::vector<int64_t>> values = valuesOf(p, literal, type))
      return Attribute::dense(p.context(), type, *values);
  if (std::optional<StringRef> uncopied = p.source().view(written))
    return Attribute::verbatim(p.context(), AttributeKind::Elements, *uncopied, type);
  return Attribute::verbatim(p.context(), AttributeKind::Elements, p.spelling(written), type);
}

Attribute parseDenseArray(Parser &p) {
  p.expect("<");
  Offset start = p.offset();
  Type element = p.type();
  if ((!element.isInteger() && !element.isFloat()) || element.width() > 64 ||
      (element.width() % 8 != 0 && element.width() != 1))
    p.fail(Code::InvalidType, p.since(start), say("an array cannot hold ", element))
        .inMlir("expected integer or float type");
  SmallVector<int64_t> values;
  if (p.accept(":")) {
    do {
      llvm::APInt bits = bitsOf(p, parseLiteral(p), element);
      values.push_back(bits.getBitWidth() == 0 ? 0 : bits.getSExtValue());
    } while (p.accept(","));
  }
  p.expect(">");
  return Attribute::denseArray(p.context(), element, values);
}

} // namespace alsp::syntax
