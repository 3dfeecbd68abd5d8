#include "ir/Spelling.h"

#include "affine/Print.h"
#include "ir/Wording.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"

namespace alsp::ir {
namespace {

/// MLIR 22 reads a decimal as a double and then converts it, where later releases read it directly.
bool readsBackAs(StringRef text, const llvm::APFloat &value) {
  llvm::APFloat throughDouble(llvm::APFloat::IEEEdouble(), text);
  bool losesInfo = false;
  throughDouble.convert(value.getSemantics(), llvm::APFloat::rmNearestTiesToEven, &losesInfo);
  return throughDouble.bitwiseIsEqual(value) &&
         llvm::APFloat(value.getSemantics(), text).bitwiseIsEqual(value);
}

/// The shortest of MLIR's three forms that reads back as the same bits.
std::string spellFloat(const llvm::fltSemantics &semantics, const llvm::APInt &bits) {
  llvm::APFloat value(semantics, bits);
  llvm::SmallString<64> text;
  // An f80 has several encodings of some values.
  if (value.isFinite() && value.bitcastToAPInt() == bits) {
    value.toString(text, /*FormatPrecision=*/6, /*FormatMaxPadding=*/0, /*TruncateZero=*/false);
    if (readsBackAs(text, value))
      return std::string(text);
    text.clear();
    value.toString(text);
    if (text.str().contains('.') && readsBackAs(text, value))
      return std::string(text);
    text.clear();
  }
  bits.toString(text, 16, /*Signed=*/false, /*formatAsCLiteral=*/true);
  return std::string(text);
}

bool isBareIdentifier(StringRef name) {
  return !name.empty() && (llvm::isAlpha(name[0]) || name[0] == '_') &&
         llvm::all_of(name,
                      [](char c) { return llvm::isAlnum(c) || StringRef("_$.").contains(c); });
}

template <typename T>
std::string spellBriefly(T item) {
  // Aliases let a short text stand for a huge tree.
  constexpr uint32_t kMaxNodes = 1000;
  if (item && item.get()->expandedSize > kMaxNodes)
    return "...";
  std::string text;
  Speller(text).write(item);
  return abbreviate(text);
}

} // namespace

bool Speller::writeAlias(const Node *node) {
  StringRef alias = aliases.lookup(node);
  out += alias;
  return !alias.empty();
}

void Speller::writeSize(int64_t size) { out += size == kDynamic ? "?" : std::to_string(size); }

void Speller::writeShaped(Type type) {
  bool isVector = type.is(TypeKind::Vector);
  out += isVector ? "vector<" : type.isMemRef() ? "memref<" : "tensor<";
  if (!type.isRanked())
    out += "*x";
  for (auto [i, size] : llvm::enumerate(type.shape())) {
    bool isScalable = isVector && type.scalableFlags()[i] != 0;
    out += isScalable ? "[" : "";
    writeSize(size);
    out += isScalable ? "]x" : "x";
  }
  write(type.element());
  if (type.layout()) {
    out += ", ";
    type.isMemRef() ? writeElement(type.layout()) : write(type.layout());
  }
  if (type.memorySpace()) {
    out += ", ";
    writeElement(type.memorySpace());
  }
  out += '>';
}

void Speller::write(Type type) {
  if (!type) {
    out += "<unknown>";
    return;
  }
  if (writeAlias(type.get()))
    return;
  switch (type.kind()) {
  case TypeKind::Index:
    out += "index";
    return;
  case TypeKind::None:
    out += "none";
    return;
  case TypeKind::Token:
    out += "token";
    return;
  case TypeKind::Integer:
    out += type.isSignless() ? "i" : type.signedness() == Signedness::Signed ? "si" : "ui";
    out += std::to_string(type.width());
    return;
  case TypeKind::Float:
  case TypeKind::Dialect:
    out += type.get()->text;
    return;
  case TypeKind::Complex:
    out += "complex<";
    write(type.element());
    out += '>';
    return;
  case TypeKind::Tuple:
    out += "tuple<";
    write(type.inputs());
    out += '>';
    return;
  case TypeKind::Function:
    writeFunctionType(type.inputs(), type.results());
    return;
  case TypeKind::Vector:
  case TypeKind::Tensor:
  case TypeKind::MemRef:
    writeShaped(type);
    return;
  }
}

void Speller::write(ArrayRef<Type> types) {
  llvm::interleave(types, [&](Type type) { write(type); }, [&] { out += ", "; });
}

void Speller::writeResults(ArrayRef<Type> types) {
  bool isBare = types.size() == 1 && !types[0].is(TypeKind::Function);
  out += isBare ? "" : "(";
  write(types);
  out += isBare ? "" : ")";
}

void Speller::writeFunctionType(ArrayRef<Type> inputs, ArrayRef<Type> results) {
  out += '(';
  write(inputs);
  out += ") -> ";
  writeResults(results);
}

void Speller::writeString(StringRef value) {
  out += '"';
  for (char c : value) {
    if (c == '\\')
      out += "\\\\";
    else if (llvm::isPrint(c) && c != '"')
      out += c;
    else
      out += "\\" + llvm::toHex(StringRef(&c, 1));
  }
  out += '"';
}

void Speller::writeIdentifier(StringRef name) {
  if (isBareIdentifier(name))
    out += name;
  else
    writeString(name);
}

void Speller::writeSymbol(StringRef name) {
  out += '@';
  writeIdentifier(name);
}

void Speller::writeNumber(Type type, const llvm::APInt &bits) {
  if (type.isFloat())
    out += spellFloat(type.floatSemantics(), bits);
  else if (type.isSignless(1))
    out += bits.isZero() ? "false" : "true";
  else if (bits.getBitWidth() == 0)
    out += '0';
  else
    out += llvm::toString(bits, 10, type.isIndex() || type.signedness() != Signedness::Unsigned);
}

void Speller::writeNumbers(Type type, ArrayRef<int64_t> values, ArrayRef<int64_t> shape) {
  // A bracket opens for each dimension whose row starts at this element.
  auto boundariesAt = [&](size_t index) {
    size_t count = 0;
    for (; count < shape.size() && index % shape[shape.size() - 1 - count] == 0; ++count)
      index /= shape[shape.size() - 1 - count];
    return count;
  };
  for (auto [i, value] : llvm::enumerate(values)) {
    out += i == 0 ? "" : ", ";
    out.append(boundariesAt(i), '[');
    writeNumber(type, llvm::APInt(64, value).sextOrTrunc(type.width()));
    out.append(boundariesAt(i + 1), ']');
  }
}

void Speller::writeDictionary(ArrayRef<NamedAttribute> entries) {
  out += '{';
  for (auto [i, entry] : llvm::enumerate(entries)) {
    out += i == 0 ? "" : ", ";
    writeIdentifier(entry.name());
    if (entry.value.is(AttributeKind::Unit))
      continue;
    out += " = ";
    write(entry.value);
  }
  out += '}';
}

/// Within arrays and types, the default types of numbers are left out.
void Speller::writeElement(Attribute attribute) {
  Type type = attribute.type();
  bool isDefault = attribute.is(AttributeKind::Integer) && type.isSignless(64);
  if (attribute.is(AttributeKind::Float) && type.width() == 64)
    isDefault = StringRef(spellFloat(type.floatSemantics(), attribute.bits())).contains('.');
  isDefault ? writeUntyped(attribute) : write(attribute);
}

void Speller::write(Attribute attribute) {
  if (!attribute) {
    out += "<unknown>";
    return;
  }
  if (inventAlias && attribute.map() && !aliases.contains(attribute.get()))
    useAlias(attribute.get(), inventAlias(attribute));
  if (writeAlias(attribute.get()))
    return;
  writeUntyped(attribute);
  if (!attribute.type() || attribute.isBoolean() || attribute.is(AttributeKind::Type) ||
      attribute.is(AttributeKind::DenseArray) || attribute.is(AttributeKind::Literal))
    return;
  out += " : ";
  write(attribute.type());
}

void Speller::writeUntyped(Attribute attribute) {
  Type type = attribute.type();
  auto comma = [&] { out += ", "; };
  switch (attribute.kind()) {
  case AttributeKind::Unit:
    out += "unit";
    return;
  case AttributeKind::Integer:
  case AttributeKind::Float:
    if (type.isIndex())
      out += std::to_string(attribute.integer());
    else
      writeNumber(type, attribute.bits());
    return;
  case AttributeKind::String:
    writeString(attribute.text());
    return;
  case AttributeKind::Array:
    out += '[';
    llvm::interleave(attribute.elements(), [&](Attribute a) { writeElement(a); }, comma);
    out += ']';
    return;
  case AttributeKind::Dictionary:
    writeDictionary(attribute.entries());
    return;
  case AttributeKind::Type:
    write(type);
    return;
  case AttributeKind::Symbol:
    writeSymbol(attribute.text());
    for (Attribute nested : attribute.elements()) {
      out += "::";
      writeSymbol(nested.text());
    }
    return;
  case AttributeKind::AffineMap:
    out += "affine_map<" + affine::toString(attribute.map()) + ">";
    return;
  case AttributeKind::IntegerSet:
    out += "affine_set<" + affine::toString(attribute.set()) + ">";
    return;
  case AttributeKind::Dense:
    out += "dense<";
    writeNumbers(type.element(), attribute.values(),
                 attribute.values().size() == 1 ? ArrayRef<int64_t>() : type.shape());
    out += '>';
    return;
  case AttributeKind::DenseArray:
    out += "array<";
    write(type);
    out += attribute.values().empty() ? "" : ": ";
    // An array spells each type of one bit with `true` and `false`.
    if (type.width() == 1)
      llvm::interleave(
          attribute.values(), [&](int64_t bit) { out += bit == 0 ? "false" : "true"; }, comma);
    else
      writeNumbers(type, attribute.values(), {});
    out += '>';
    return;
  case AttributeKind::Strided:
    out += "strided<[";
    llvm::interleave(attribute.strides(), [&](int64_t stride) { writeSize(stride); }, comma);
    out += ']';
    if (attribute.offset() != 0) {
      out += ", offset: ";
      writeSize(attribute.offset());
    }
    out += '>';
    return;
  case AttributeKind::Location:
  case AttributeKind::Elements:
  case AttributeKind::Literal:
  case AttributeKind::Dialect:
    out += attribute.text();
    return;
  }
}

std::string toString(Type type) { return spellBriefly(type); }
std::string toString(Attribute attribute) { return spellBriefly(attribute); }

std::string toString(ArrayRef<Type> types) {
  return "(" + llvm::join(llvm::map_range(types, spellBriefly<Type>), ", ") + ")";
}

} // namespace alsp::ir
