#include "ide/hover/NameHover.h"

#include "dialects/memref/Layout.h"
#include "ide/completion/Signatures.h"
#include "ide/query/Mentions.h"
#include "ide/query/Types.h"
#include "ir/Spelling.h"

#include "llvm/Support/FormatVariadic.h"

#include <cmath>

namespace alsp::ide {

using namespace ir;
using dialects::sizeProduct;

namespace {

constexpr size_t kLongestDefinition = 400;

/// Nothing where the size depends on how the target pads it. An index counts as 64 bits.
std::optional<int64_t> bytesOf(Type element) {
  if (element.is(TypeKind::Complex) || element.is(TypeKind::Vector)) {
    bool isVector = element.is(TypeKind::Vector);
    std::optional<int64_t> bytes = bytesOf(element.element());
    if (!bytes || (isVector && (element.element().width() % 8 != 0 ||
                                llvm::is_contained(element.scalableFlags(), 1))))
      return std::nullopt;
    for (int64_t size : isVector ? element.shape() : ArrayRef<int64_t>())
      bytes = sizeProduct(*bytes, size);
    bytes = sizeProduct(*bytes, isVector ? 1 : 2);
    return *bytes > 0 && llvm::isPowerOf2_64(*bytes) ? bytes : std::nullopt;
  }
  if (!element.isIndex() && !element.isInteger() && !element.isFloat())
    return std::nullopt;
  unsigned bits = element.width();
  if (bits == 0 || (bits > 8 && !llvm::isPowerOf2_32(bits)))
    return std::nullopt;
  return std::max(bits / 8, 1U);
}

std::string grouped(int64_t number, StringRef noun) {
  return say(llvm::formatv("{0:N}", number).str(), " ", noun, number == 1 ? "" : "s");
}

std::string spellBytes(int64_t bytes) {
  constexpr const char *kUnits[] = {"KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
  if (bytes < 1024)
    return grouped(bytes, "byte");
  unsigned power = llvm::Log2_64(bytes) / 10;
  std::string scaled = llvm::formatv("{0:F1}", std::ldexp(bytes, -10 * static_cast<int>(power)));
  StringRef number = scaled;
  number.consume_back(".0");
  return say(grouped(bytes, "byte"), " (", number, " ", kUnits[power - 1], ")");
}

void describeMemRef(Hover &hover, Type memref) {
  std::optional<int64_t> each = bytesOf(memref.element());
  std::string ofElement =
      say(" of ", memref.element(), each ? say(", ", grouped(*each, "byte"), " each") : "",
          memref.element().isIndex() ? " on a 64-bit target" : "");
  if (!memref.isRanked()) {
    hover.prose(say("Any number of dimensions, with elements", ofElement, "."));
    return;
  }
  int64_t count = 1;
  for (int64_t size : memref.shape())
    count = sizeProduct(count, size == kDynamic ? 1 : size);
  size_t unknown = count == 0 ? 0 : memref.dynamicSizeCount();
  int64_t bytes = each ? sizeProduct(count, *each) : kDynamic;
  if (count == kDynamic)
    hover.prose("It has more elements than 63 bits can count.");
  else if (unknown > 0)
    hover.prose(say(count == 1 ? "A dynamic number of elements"
                               : say("A dynamic multiple of ", grouped(count, "element")),
                    ofElement, "."));
  else
    hover.prose(say(grouped(count, "element"), ofElement,
                    bytes == kDynamic ? "" : say(": ", spellBytes(bytes)), "."));
  if (std::optional<dialects::Strides> layout = dialects::stridesOf(memref))
    hover.prose(say("Strides ", bracketed(layout->strides), " and offset ",
                    layout->offset == kDynamic ? "?" : say(layout->offset), ", in elements."));
  else if (memref.layout())
    hover.prose("Its layout is not known to be strided.");
}

void describeAlias(Hover &hover, const text::Text &text, const document::LocatedOp &alias) {
  hover.code(excerpt(text, alias.range(), kLongestDefinition));
  if (Attribute value = alias.op->attribute("value");
      value.is(AttributeKind::Type) && value.type().isMemRef())
    describeMemRef(hover, value.type());
}

} // namespace

std::optional<Hover> hoverOnName(const document::Snapshot &snapshot, Offset offset) {
  std::optional<Mention> mention = mentionAt(snapshot, offset);
  if (!mention || !mention->target || !mention->range.contains(offset) ||
      mention->kind == NameKind::Value || mention->kind == NameKind::MapInput)
    return std::nullopt;
  const text::Text &text = snapshot.text();
  const document::LocatedOp &statement = mention->target->statement;
  const Operation &op = *statement.op;
  uint32_t line = text.lineOf(mention->target->range.begin);
  Hover hover{mention->range};
  if (mention->kind == NameKind::Alias) {
    describeAlias(hover, text, statement);
  } else if (mention->kind == NameKind::Label) {
    hover.code(excerpt(text, {mention->target->range.begin, text.lineRange(line).end},
                       kLongestDefinition));
    hover.prose(say("The block on line ", line + 1, "."));
  } else {
    std::optional<Signature> signature = signatureOf(op);
    Type type = document::typeOfSymbol(op);
    hover.code(abbreviate(say(op.name, " ", signature ? signature->label : spellSymbol(op.symbol),
                              type && !signature ? say(" : ", type) : ""),
                          kLongestDefinition));
    bool isDeclaration =
        signature && op.isModelled() && !op.regions.empty() && op.regions[0].blockCount == 0;
    hover.prose(say(isDeclaration ? "Declared" : "Defined", " on line ", line + 1, "."));
    if (type.isMemRef())
      describeMemRef(hover, type);
  }
  return hover;
}

std::optional<Hover> hoverOnType(const document::Snapshot &snapshot, Offset offset) {
  std::optional<Hover> hover;
  inspectHits(snapshot, offset, [&](const document::Visit &visit) {
    Tokens tokens = ownTokens(snapshot.text(), visit);
    std::vector<size_t> partners = pairBrackets(tokens);
    for (size_t i = tokens.size(); i-- > 1;) {
      if (!tokens[i].is("<") || !tokens[i - 1].is("memref") || partners[i] == kUnpaired)
        continue;
      Range range = tokens[i - 1].documentRange().through(tokens[partners[i]].documentRange());
      if (!range.contains(offset))
        continue;
      if (Type type = typeOf(snapshot.context(), visit.scope,
                             ArrayRef(tokens).slice(i - 1, partners[i] - i + 2))) {
        hover = {range};
        hover->code(toString(type));
        describeMemRef(*hover, type);
      }
      return false;
    }
    return true;
  });
  return hover;
}

} // namespace alsp::ide
