#include "ir/Undecided.h"
#include "syntax/AttributeParser.h"

#include "syntax/TypeParser.h"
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
  LocalRange range;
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

Type parseElementsType(Parser &p, Type known, bool mayBeDynamic = false) {
  if (!known)
    p.expect(":");
  Offset start = p.offset();
  Type type = known ? known : p.type();
  // A dialect's type may be shaped too.
  if (!(mayBeDynamic ? type.isShaped() : type.hasStaticShape()) && !type.is(TypeKind::Dialect))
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
  if (isUndecided(scalar.get()))
    return std::nullopt;
  if (!scalar.isInteger() && !scalar.isIndex() && !scalar.isFloat()) {
    for (const Literal &value : literal.values)
      if (!value.token.is(TokenKind::String))
        p.fail(Code::InvalidAttribute, value.range(),
               say("an element of type ", scalar, " is written as a string"))
            .inMlir("expected string token");
    return std::nullopt;
  }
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
  if (isComplex || !isDecoded(scalar))
    return std::nullopt;
  return values;
}

Attribute keptAsSpelled(Parser &p, AttributeKind kind, LocalRange written, Type type) {
  if (std::optional<StringRef> uncopied = p.source().view(unmoved(written)))
    return Attribute::verbatim(p.context(), kind, *uncopied, type);
  return Attribute::verbatim(p.context(), kind, p.spelling(written), type);
}

/// type `:` attribute `>`, which is newer than MLIR 22.
Attribute parseDenseWithTypeFirst(Parser &p, Offset start) {
  Type type = parseElementsType(p, p.type());
  p.expect(":");
  p.attribute();
  p.expect(">");
  return keptAsSpelled(p, AttributeKind::Literal, p.since(start), type);
}

/// `<` literal `>` type
Attribute parseDense(Parser &p, Offset start, Type known) {
  p.expect("<");
  if (!p.at("(") && isAtType(p))
    return parseDenseWithTypeFirst(p, start);
  TensorLiteral literal = parseTensorLiteral(p);
  p.expect(">");
  LocalRange written = p.since(start);
  Type type = parseElementsType(p, known);
  if (p.ok() && type.isShaped())
    if (std::optional<std::vector<int64_t>> values = valuesOf(p, literal, type))
      return Attribute::dense(p.context(), type, *values);
  return keptAsSpelled(p, AttributeKind::Elements, written, type);
}

/// Checks that each value has one index for each dimension, and that those are in bounds. A single
/// number stands for a whole list.
void checkSparse(Parser &p, const TensorLiteral &indices, const TensorLiteral &values, Type type) {
  auto rank = static_cast<int64_t>(type.rank());
  SmallVector<int64_t> shape = indices.shape.value_or(SmallVector<int64_t>{1, rank});
  SmallVector<int64_t> count{shape[0]};
  if ((shape.size() == 2 ? shape[1] != rank : shape.size() != 1 || rank != 1) ||
      values.shape.value_or(count) != count) {
    p.fail(Code::InvalidAttribute, indices.range.through(values.range),
           say("each value needs one list of ", rank, rank == 1 ? " index" : " indices"))
        .inMlir(values.shape.value_or(count).size() == 1
                    ? "expected shape"
                    : "expected 1-d tensor for sparse element values");
    return;
  }
  valuesOf(p, values, Type::tensor(p.context(), count, type.element(), {}));
  Type i64 = Type::integer(p.context(), 64);
  for (size_t i = 0; i < indices.values.size() && p.ok(); ++i) {
    llvm::APInt index = bitsOf(p, indices.values[i], i64);
    ArrayRef<int64_t> sizes = indices.shape ? type.shape().slice(i % rank, 1) : type.shape();
    if (p.ok() && llvm::any_of(sizes, [&](int64_t size) { return index.uge(size); }))
      p.fail(Code::InvalidAttribute, indices.values[i].range(),
             say("this index lies outside ", type))
          .inMlir("is not contained within the value shape");
  }
}

/// `<` (indices `,` values)? `>` type
Attribute parseSparse(Parser &p, Offset start, Type known) {
  TensorLiteral indices;
  TensorLiteral values;
  p.expect("<");
  bool isEmpty = p.at(">");
  if (!isEmpty) {
    indices = parseTensorLiteral(p);
    p.expect(",");
    values = parseTensorLiteral(p);
  }
  p.expect(">");
  LocalRange written = p.since(start);
  Type type = parseElementsType(p, known);
  if (p.ok() && type.isShaped() && !isEmpty)
    checkSparse(p, indices, values, type);
  return keptAsSpelled(p, AttributeKind::Elements, written, type);
}

} // namespace

Attribute parseElements(Parser &p, Type known) {
  Token keyword = p.take();
  if (keyword.is("dense"))
    return parseDense(p, keyword.offset, known);
  if (keyword.is("sparse"))
    return parseSparse(p, keyword.offset, known);

  if (keyword.is("opaque") && p.at("<")) {
    p.report(Code::LegacySyntax, keyword.range(), "this file is spelled as in an older MLIR");
    p.skipBracketed();
  } else {
    p.expect("<");
    if (!p.at(TokenKind::Word) && !p.at(TokenKind::String))
      p.expected("the name of a resource").inMlir("expected identifier key for 'resource' entry");
    p.take();
    p.expect(">");
  }
  LocalRange written = p.since(keyword.offset);
  return keptAsSpelled(p, AttributeKind::Elements, written,
                       parseElementsType(p, known, /*mayBeDynamic=*/true));
}

Attribute parseDenseArray(Parser &p) {
  Offset arrayStart = p.take().offset;
  p.expect("<");
  Offset start = p.offset();
  Type element = p.type();
  if ((!element.isInteger() && !element.isFloat()) ||
      (element.width() % 8 != 0 && element.width() != 1))
    p.fail(Code::InvalidType, p.since(start), say("an array cannot hold ", element))
        .inMlir("expected integer or float type");
  SmallVector<int64_t> values;
  if (p.accept(":")) {
    do {
      if (element.width() == 1 && p.at(TokenKind::Integer))
        p.expected("`true` or `false`").inMlir("expected 'true' or 'false' values for i1 type");
      llvm::APInt bits = bitsOf(p, parseLiteral(p), element);
      values.push_back(bits.getBitWidth() == 0 ? 0 : bits.sextOrTrunc(64).getSExtValue());
    } while (p.accept(","));
  }
  p.expect(">");
  if (p.ok() && !isDecoded(element))
    return keptAsSpelled(p, AttributeKind::Literal, p.since(arrayStart), {});
  return Attribute::denseArray(p.context(), element, values);
}

} // namespace alsp::syntax
