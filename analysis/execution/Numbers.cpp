#include "execution/Numbers.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Error.h"

#include <array>
#include <charconv>
#include <cmath>

namespace alsp::execution {

using namespace ir;
using llvm::APFloat;
using llvm::APInt;

namespace {

std::optional<APInt> parseInteger(StringRef text, unsigned width) {
  bool isNegative = text.consume_front("-");
  unsigned radix = text.consume_front("0x") ? 16 : 10;
  APInt magnitude;
  if (text.getAsInteger(radix, magnitude) || magnitude.getActiveBits() > width)
    return std::nullopt;
  APInt bits = magnitude.zextOrTrunc(width);
  if (isNegative && bits.ugt(APInt::getSignedMinValue(width)))
    return std::nullopt;
  return isNegative ? -bits : bits;
}

bool isUnsigned(Type type) {
  return type.isInteger() && (type.signedness() == Signedness::Unsigned || type.width() == 1);
}

template <typename... Arguments>
std::string charactersOf(Arguments... arguments) {
  std::array<char, 64> text{};
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), arguments...).ptr};
}

} // namespace

std::optional<APInt> parseNumber(StringRef text, Type type) {
  if (type.isInteger() && type.width() == 1 && (text == "true" || text == "false"))
    return APInt(1, text == "true" ? 1 : 0);
  if (!type.isFloat() || text.starts_with("0x"))
    return parseInteger(text, type.width());
  // LLVM's library stops the process if it is asked for a value that a format lacks.
  const llvm::fltSemantics &semantics = type.floatSemantics();
  bool isNumeral = text.find_first_not_of("+-.0123456789eE") == StringRef::npos;
  if ((!isNumeral && !APFloat::semanticsHasNaN(semantics)) ||
      (text.starts_with("-") && !APFloat::semanticsHasSignedRepr(semantics)))
    return std::nullopt;
  APFloat value(semantics);
  llvm::Expected<APFloat::opStatus> status =
      value.convertFromString(text, APFloat::rmNearestTiesToEven);
  if (llvm::errorToBool(status.takeError()))
    return std::nullopt;
  return value.bitcastToAPInt();
}

double approximate(const APInt &bits, Type type) {
  if (!type.isFloat())
    return bits.roundToDouble(!isUnsigned(type));
  APFloat value(type.floatSemantics(), bits);
  bool losesInformation = false;
  value.convert(APFloat::IEEEdouble(), APFloat::rmNearestTiesToEven, &losesInformation);
  return value.convertToDouble();
}

std::string spellNumber(const APInt &bits, Type type) {
  if (!type.isFloat())
    return llvm::toString(bits, 10, !isUnsigned(type));
  APFloat value(type.floatSemantics(), bits);
  if (!value.isFinite())
    return value.isNaN() ? "nan" : value.isNegative() ? "-inf" : "inf";
  llvm::SmallString<40> text;
  if (type.width() > 64)
    value.toString(text);
  else if (type.width() == 64)
    text = charactersOf(value.convertToDouble());
  else
    text = charactersOf(value.convertToFloat());
  if (text.find_first_of(".eE") == StringRef::npos)
    text += ".0";
  return text.str().lower();
}

std::string spellAsPrinted(const APInt &bits, Type type) {
  constexpr int kDigits = 6;
  if (type.isIndex())
    return llvm::toString(bits, 10, /*Signed=*/false);
  if (!type.isFloat() || std::isnan(approximate(bits, type)))
    return spellNumber(bits, type);
  return charactersOf(approximate(bits, type), std::chars_format::general, kDigits);
}

} // namespace alsp::execution
