#include "syntax/TypeParser.h"

#include "ir/Spelling.h"
#include "ir/Undecided.h"
#include "syntax/AttributeParser.h"

#include "llvm/ADT/StringExtras.h"

namespace alsp::syntax {

using namespace ir;

namespace {

constexpr uint64_t kMaxIntegerWidth = (1U << 24) - 1;

/// The digits of `i32`, `si32` or `ui32`; otherwise nothing.
StringRef widthDigits(StringRef word) {
  if (!word.consume_front("i") && !word.consume_front("si") && !word.consume_front("ui"))
    return {};
  return llvm::all_of(word, llvm::isDigit) ? word : StringRef();
}

Type parseIntegerType(Parser &p) {
  Token word = p.take();
  uint64_t width = 0;
  if (widthDigits(word.text).getAsInteger(10, width) || width > kMaxIntegerWidth) {
    p.fail(Code::InvalidType, word.range(),
           say("an integer has at most ", kMaxIntegerWidth, " bits"))
        .inMlir(say("integer bitwidth is limited to ", kMaxIntegerWidth, " bits"));
    return {};
  }
  char first = word.text[0];
  return Type::integer(p.context(), width,
                       first == 'i'   ? Signedness::Signless
                       : first == 's' ? Signedness::Signed
                                      : Signedness::Unsigned);
}

void expectCross(Parser &p) {
  if (p.at(TokenKind::Word) && p.token().text[0] == 'x')
    p.resumeAt(p.offset() + 1);
  else
    p.expected("`x` after the size").inMlir("expected 'x' in dimension list");
}

int64_t parseDimension(Parser &p) {
  // `0xf32` is a size of 0, and no hexadecimal number.
  if (p.token().text.starts_with("0x")) {
    p.resumeAt(p.offset() + 1);
    return 0;
  }
  return parseSize(p);
}

/// `*x` | ((`?` | integer) `x`)*
std::optional<SmallVector<int64_t>> parseShape(Parser &p) {
  if (p.accept("*")) {
    expectCross(p);
    return std::nullopt;
  }
  SmallVector<int64_t> sizes;
  while (p.at(TokenKind::Integer) || p.at("?")) {
    sizes.push_back(parseDimension(p));
    expectCross(p);
  }
  return sizes;
}

Shape asShape(const std::optional<SmallVector<int64_t>> &sizes) {
  return sizes ? Shape(*sizes) : std::nullopt;
}

bool isScalar(Type type) { return type.isIndex() || type.isInteger() || type.isFloat(); }

bool isTensorElement(Type type) {
  return isScalar(type) || type.is(TypeKind::Complex) || type.is(TypeKind::Vector) ||
         type.is(TypeKind::Dialect);
}

Type parseElement(Parser &p, StringRef container, bool (*isAllowed)(Type)) {
  Offset start = p.offset();
  Type element = p.type();
  if (element && !isAllowed(element) && !isUndecided(element.get()))
    p.fail(Code::InvalidType, p.since(start), say("a ", container, " cannot hold ", element))
        .inMlir(say("invalid ", container, " element type"));
  return element;
}

/// `vector<` ((size | `[` size `]`) `x`)* type `>`
Type parseVector(Parser &p) {
  SmallVector<int64_t> sizes;
  SmallVector<int64_t> isScalable;
  while (p.at(TokenKind::Integer) || p.at("[")) {
    isScalable.push_back(p.accept("[") ? 1 : 0);
    Offset start = p.offset();
    sizes.push_back(parseDimension(p));
    if (sizes.back() < 1)
      p.fail(Code::InvalidType, p.since(start), "a vector's sizes are constants of 1 or more")
          .inMlir("vector types must have positive constant sizes");
    if (isScalable.back() != 0)
      p.expect("]");
    expectCross(p);
  }
  Type element =
      parseElement(p, "vector", [](Type t) { return isScalar(t) || t.is(TypeKind::Dialect); });
  return p.ok() ? Type::vector(p.context(), sizes, isScalable, element) : Type();
}

/// `tensor<` shape type (`,` encoding)? `>`
Type parseTensor(Parser &p) {
  auto sizes = parseShape(p);
  Type element = parseElement(p, "tensor", isTensorElement);
  // MLIR allows a comma with no encoding after it.
  bool hasComma = p.at(",") && (sizes || p.peek().is(">")) && p.accept(",");
  Attribute encoding = hasComma && !p.at(">") ? p.attribute() : Attribute();
  return p.ok() ? Type::tensor(p.context(), asShape(sizes), element, encoding) : Type();
}

/// `offset:` size `,` `strides:` `[` sizes `]`
Attribute parseOldStridedLayout(Parser &p) {
  Offset start = p.take().offset;
  p.expect(":");
  int64_t offset = parseSize(p);
  for (StringRef mark : {",", "strides", ":"})
    p.expect(mark);
  SmallVector<int64_t> strides;
  p.delimited("[", "]", [&] { strides.push_back(parseSize(p)); });
  Attribute layout = Attribute::strided(p.context(), strides, offset);
  std::string modern;
  Speller(modern).write(layout);
  p.legacy(p.since(start), modern);
  return layout;
}

void checkLayout(Parser &p, Attribute layout, Shape shape, LocalRange range) {
  if (!shape) {
    p.fail(Code::InvalidType, range, "an unranked memref has no layout")
        .inMlir("cannot have affine map for unranked memref type");
    return;
  }
  bool isMap = layout.is(AttributeKind::AffineMap);
  size_t count = isMap ? layout.map().dimCount() : layout.strides().size();
  if (count != shape->size())
    p.fail(Code::InvalidType, range,
           say("the layout has ", counted(count, isMap ? "dimension" : "stride"),
               ", but the memref has rank ", shape->size()))
        .inMlir(isMap ? say("memref layout mismatch between rank and affine map: ", shape->size(),
                            " != ", count)
                      : "expected the number of strides to match the rank");
}

bool isMemorySpace(Attribute space) {
  return space.is(AttributeKind::Integer) || space.is(AttributeKind::String) ||
         space.is(AttributeKind::Dictionary) || space.is(AttributeKind::Dialect);
}

/// `memref<` shape type (`,` layout)? (`,` memory-space)? `>`
Type parseMemRef(Parser &p) {
  auto sizes = parseShape(p);
  Type element =
      parseElement(p, "memref", [](Type t) { return isTensorElement(t) || t.isMemRef(); });
  Attribute layout;
  Attribute space;
  while (p.accept(",")) {
    Offset start = p.offset();
    Attribute next = p.at("offset") ? parseOldStridedLayout(p) : p.attribute();
    // A dialect's attribute is a layout only if a memory space follows it.
    if (space.is(AttributeKind::Dialect) && !layout)
      layout = std::exchange(space, {});
    if (space) {
      p.fail(Code::InvalidType, p.since(start), "nothing may follow a memref's memory space")
          .inMlir("expected memory space to be last in memref type");
    } else if (next.is(AttributeKind::AffineMap) || next.is(AttributeKind::Strided)) {
      layout = next;
      checkLayout(p, layout, asShape(sizes), p.since(start));
    } else if (isMemorySpace(next)) {
      space = next;
    } else {
      p.fail(Code::InvalidType, p.since(start), "this is neither a layout nor a memory space")
          .inMlir("unsupported memory space Attribute");
    }
  }
  return p.ok() ? Type::memref(p.context(), asShape(sizes), element, layout, space) : Type();
}

Type parseComplex(Parser &p) {
  Type element = parseElement(p, "complex", [](Type t) { return t.isInteger() || t.isFloat(); });
  return p.ok() ? Type::complex(p.context(), element) : Type();
}

Type parseTuple(Parser &p) {
  TypeList elements = p.at(">") ? TypeList() : p.typeList();
  return p.ok() ? Type::tuple(p.context(), elements.types) : Type();
}

using BodyParser = Type (*)(Parser &);

BodyParser bodyParserOf(StringRef keyword) {
  return keyword == "memref"    ? parseMemRef
         : keyword == "tensor"  ? parseTensor
         : keyword == "vector"  ? parseVector
         : keyword == "complex" ? parseComplex
         : keyword == "tuple"   ? parseTuple
                                : nullptr;
}

Type parseKeywordType(Parser &p) {
  Token word = p.token();
  if (p.accept("index"))
    return Type::index(p.context());
  if (BodyParser parseBody = bodyParserOf(word.text)) {
    p.take();
    p.expect("<");
    Type type = parseBody(p);
    p.expect(">");
    return type;
  }
  if (!widthDigits(word.text).empty())
    return parseIntegerType(p);
  if (Type floating = Type::floating(p.context(), word.text)) {
    p.take();
    return floating;
  }
  if (p.accept("none"))
    return Type::none(p.context());
  if (p.accept("token"))
    return Type::token(p.context());
  if (p.accept("affineint")) {
    p.legacy(word.range(), "index");
    return Type::index(p.context());
  }
  LocalDiagnostic &error = p.expected("a type").inMlir("expected non-function type");
  StringRef meant = closestSpelling(word.text, {"index", "memref", "tensor", "vector"});
  if (!meant.empty() && !word.startsLine)
    error.fix(say("Change to ", meant), word.range(), meant.str());
  return {};
}

void addType(Parser &p, TypeList &list) {
  Offset start = p.offset();
  Type type = p.type();
  list.add(type, p.since(start));
}

TypeList unplaced(ArrayRef<Type> types, LocalRange range) {
  TypeList list{.range = range};
  for (Type type : types)
    list.add(type, {});
  return list;
}

} // namespace

int64_t parseSize(Parser &p) {
  if (p.accept("?"))
    return kDynamic;
  Offset start = p.offset();
  int64_t size = p.integer();
  if (size == kDynamic)
    p.fail(Code::InvalidType, p.since(start), "this integer is too small for a stride or an offset")
        .inMlir("expected a 64-bit signed integer or '?'");
  return size;
}

bool isAtType(Parser &p) {
  return p.at("(") || p.at(TokenKind::Bang) ||
         (p.at(TokenKind::Word) && isTypeKeyword(p.context(), p.token().text));
}

bool isTypeKeyword(Context &context, StringRef word) {
  return word == "index" || word == "none" || word == "token" || bodyParserOf(word) ||
         !widthDigits(word).empty() || Type::floating(context, word);
}

bool startsType(const Token &token) {
  return token.is("(") || token.is(TokenKind::Bang) || token.is(TokenKind::Word);
}

std::optional<DialectSymbol> parseDialectSymbol(Parser &p) {
  Token name = p.token();
  Token next = p.peek();
  bool hasBody = next.is("<") && next.offset == name.end();
  if (!hasBody && !name.text.contains('.'))
    return std::nullopt;
  p.take();
  bool isUndecided = p.dialectSymbolBody(name, hasBody);
  return DialectSymbol{p.spelling(p.since(name.offset)), isUndecided};
}

Type parseType(Parser &p) {
  if (p.at("(")) {
    auto [inputs, results] = p.functionType();
    return p.ok() ? Type::function(p.context(), inputs.types, results.types) : Type();
  }
  if (!p.at(TokenKind::Bang))
    return parseKeywordType(p);
  std::optional<DialectSymbol> symbol = parseDialectSymbol(p);
  if (!symbol)
    return Type(p.alias());
  Type type = Type::dialect(p.context(), symbol->spelling);
  return symbol->isUndecided ? Type(markUndecided(p.context(), type.get())) : type;
}

TypeList Parser::typeList() {
  TypeList list;
  Offset start = offset();
  do
    addType(*this, list);
  while (accept(","));
  list.range = since(start);
  return list;
}

TypeList Parser::resultTypeList() {
  TypeList list;
  Offset start = offset();
  if (at("("))
    delimited("(", ")", [&] { addType(*this, list); });
  else
    addType(*this, list);
  list.range = since(start);
  return list;
}

std::pair<TypeList, TypeList> Parser::functionType() {
  Offset start = offset();
  if (at("(")) {
    TypeList inputs = resultTypeList();
    expect("->");
    return {std::move(inputs), resultTypeList()};
  }
  Type function = type();
  if (function.is(TypeKind::Function))
    return {unplaced(function.inputs(), since(start)), unplaced(function.results(), since(start))};
  fail(Code::InvalidType, since(start), "expected a function type, such as `(i32) -> i32`")
      .inMlir("expected function type");
  return {};
}

} // namespace alsp::syntax
