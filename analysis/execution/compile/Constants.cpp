// Reads the values of constants and globals, including those that the parser keeps as spelled.

#include "execution/Numbers.h"
#include "execution/compile/Compiler.h"

#include "llvm/ADT/StringExtras.h"

namespace alsp::execution {

using namespace ir;
using llvm::APInt;

namespace {

using Cells = std::optional<std::vector<Cell>>;

/// Elements are little-endian, and each takes whole bytes. Booleans may also be packed.
Cells cellsOfHex(StringRef digits, Type type, WideNumbers &wide) {
  std::string bytes;
  if (!llvm::tryGetFromHex(digits, bytes) || bytes.empty())
    return std::nullopt;
  unsigned width = type.element().width();
  size_t count = 1;
  for (uint64_t size : type.shape())
    count = llvm::SaturatingMultiply<uint64_t>(count, size);
  std::vector<Cell> cells;
  if (width == 1 && bytes.size() == llvm::divideCeil(count, 8)) {
    for (size_t i = 0; i < count; ++i)
      cells.push_back({-int64_t{(static_cast<uint8_t>(bytes[i / 8]) >> (i % 8)) & 1}});
    return cells;
  }
  size_t each = llvm::divideCeil(width, 8);
  for (size_t start = 0; start + each <= bytes.size(); start += each) {
    APInt bits(each * 8, 0);
    for (size_t i = 0; i < each; ++i)
      bits.insertBits(static_cast<uint8_t>(bytes[start + i]), i * 8, 8);
    cells.push_back(wide.cellOf(bits.zextOrTrunc(width)));
  }
  return cells;
}

/// Reads numbers between commas, and ignores the brackets around them.
Cells cellsOfList(StringRef list, Type element, WideNumbers &wide) {
  std::vector<Cell> cells;
  for (StringRef item : llvm::split(list, ',')) {
    std::optional<APInt> bits = parseNumber(item.trim("[] \t\r\n"), element);
    if (!bits)
      return std::nullopt;
    cells.push_back(wide.cellOf(*bits));
  }
  return cells;
}

} // namespace

Cells cellsOf(Attribute value, WideNumbers &wide) {
  if (value.is(AttributeKind::Integer) || value.is(AttributeKind::Float))
    return std::vector{wide.cellOf(value.bits())};
  bool isSpelled = value.is(AttributeKind::Literal) || value.is(AttributeKind::Elements);
  if (!isSpelled && !value.is(AttributeKind::Dense))
    return std::nullopt;
  Type element = value.type().elementOrSelf();
  if (!dialects::formatOf(element))
    return std::nullopt;
  if (!isSpelled) {
    std::vector<Cell> cells;
    for (int64_t bits : value.values())
      cells.push_back({llvm::SignExtend64(bits, std::min(element.width(), 64U))});
    return cells;
  }
  StringRef text = value.text();
  if (!text.consume_front("dense"))
    return value.type().isShaped() ? std::nullopt
                                   : cellsOfList(text.split(':').first, element, wide);
  text = text.split('<').second.split('>').first.trim();
  return text.consume_front("\"0x") ? cellsOfHex(text.drop_back(), value.type(), wide)
                                    : cellsOfList(text, element, wide);
}

std::optional<Global> readGlobal(const document::LocatedOp &statement, WideNumbers &wide) {
  const Operation &op = *statement.op;
  Attribute type = op.isModelled() ? op.attribute("type") : Attribute();
  if (!type.is(AttributeKind::Type) || !type.type().isMemRef() || !type.type().hasStaticShape())
    return std::nullopt;
  Attribute value = op.attribute("initial_value");
  Global global{op.symbol.str(), type.type(), statement, bool(op.attribute("constant")),
                value.is(AttributeKind::Unit)};
  if (!value || global.startsUnwritten)
    return global;
  Cells cells = cellsOf(value, wide);
  if (!cells)
    return std::nullopt;
  global.contents = std::move(*cells);
  return global;
}

} // namespace alsp::execution
