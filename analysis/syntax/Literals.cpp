#include "syntax/AttributeParser.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/Support/Error.h"

#include <charconv>

namespace alsp::syntax {

using namespace ir;
using llvm::APFloat;
using llvm::APInt;

namespace {

/// Converting digits takes quadratic time.
constexpr size_t kMaxDigits = 4096;

bool isHex(const Token &token) { return token.text.starts_with("0x"); }

APInt wideMagnitudeOf(const Token &token) {
  if (std::optional<uint64_t> small = magnitudeOf(token))
    return {64, *small};
  APInt magnitude;
  token.text.getAsInteger(isHex(token) ? 0 : 10, magnitude);
  return magnitude;
}

APFloat readDecimal(const Literal &literal, const llvm::fltSemantics &semantics) {
  APFloat value(semantics);
  llvm::consumeError(
      value.convertFromString(literal.token.text, APFloat::rmNearestTiesToEven).takeError());
  if (literal.isNegative)
    value.changeSign();
  return value;
}

/// MLIR 22 reads a double, and then rounds that.
APFloat readThroughDouble(const Literal &literal, Type type) {
  APFloat value = readDecimal(literal, APFloat::IEEEdouble());
  bool losesInfo = false;
  value.convert(type.floatSemantics(), APFloat::rmNearestTiesToEven, &losesInfo);
  return value;
}

APInt floatBits(Parser &p, const Literal &literal, Type type) {
  const Token &token = literal.token;
  if (token.is(TokenKind::Float)) {
    bool isSigned =
        type.hasFloatSemantics() && APFloat::semanticsHasSignedRepr(type.floatSemantics());
    if (literal.isNegative && !isSigned)
      p.fail(Code::InvalidAttribute, literal.range(), say(type, " has no negative values"));
    return p.ok() && type.hasFloatSemantics() ? readThroughDouble(literal, type).bitcastToAPInt()
                                              : APInt();
  }
  if (!isHex(token)) {
    p.fail(Code::InvalidAttribute, literal.range(),
           say("a value of ", type, " needs a decimal point"))
        .inMlir("unexpected decimal integer literal for a floating point value")
        .safeFix("Add `.0`", LocalRange::at(token.end()), ".0");
    return APInt();
  }
  APInt bits = wideMagnitudeOf(token);
  if (literal.isNegative || bits.getActiveBits() > type.width())
    p.fail(Code::InvalidAttribute, literal.range(), say("these are not the bits of an ", type))
        .inMlir("hexadecimal float constant out of range for type");
  return bits.zextOrTrunc(type.width());
}

APInt integerBits(Parser &p, const Literal &literal, Type type) {
  APInt magnitude = wideMagnitudeOf(literal.token);
  APInt bits = magnitude.zextOrTrunc(type.width());
  bool isSigned = type.isIndex() || type.signedness() == Signedness::Signed;
  bool fits = magnitude.getActiveBits() <= type.width();
  if (literal.isNegative) {
    bits.negate();
    fits = fits && type.width() > 0 && bits.isSignBitSet() &&
           (isSigned || type.signedness() == Signedness::Signless);
  } else if (isSigned && type.width() > 0) {
    fits = fits && !bits.isSignBitSet();
  }
  if (!fits)
    p.fail(Code::InvalidAttribute, literal.range(),
           say(abbreviate(p.spelling(literal.range()), 40), " is not a value of ", type))
        .inMlir("integer constant out of range for attribute");
  return bits;
}

} // namespace

std::optional<uint64_t> magnitudeOf(const Token &token) {
  StringRef digits = token.text.drop_front(isHex(token) ? 2 : 0);
  uint64_t value = 0;
  auto [end, error] = std::from_chars(digits.begin(), digits.end(), value, isHex(token) ? 16 : 10);
  return error == std::errc() && end == digits.end() ? std::optional(value) : std::nullopt;
}

Literal parseLiteral(Parser &p) {
  Offset start = p.offset();
  bool isNegative = p.accept("-");
  bool isBoolean = !isNegative && (p.at("true") || p.at("false"));
  if (!p.at(TokenKind::Integer) && !p.at(TokenKind::Float) && !isBoolean)
    p.expected("a number").inMlir("expected constant integer or floating point value");
  if (p.token().text.size() > kMaxDigits)
    p.fail(Code::LimitExceeded, p.token().range(),
           say("a number has at most ", kMaxDigits, " digits"));
  return {p.take(), start, isNegative};
}

bool hasCertainBits(const Literal &literal, Type type) {
  if (!type.hasFloatSemantics())
    return false;
  // A double cannot hold all that a wider float can.
  return type.width() <= 64 || !literal.token.is(TokenKind::Float) ||
         readThroughDouble(literal, type)
             .bitwiseIsEqual(readDecimal(literal, type.floatSemantics()));
}

APInt bitsOf(Parser &p, const Literal &literal, Type type) {
  const Token &token = literal.token;
  if (!p.ok())
    return APInt();
  if (token.is(TokenKind::Word)) {
    if (type.isInteger() && type.width() == 1)
      return {1, token.is("true") ? 1U : 0U};
  } else if (type.isFloat()) {
    return floatBits(p, literal, type);
  } else if (token.is(TokenKind::Integer) && (type.isInteger() || type.isIndex())) {
    return integerBits(p, literal, type);
  }
  p.fail(Code::InvalidAttribute, literal.range(),
         say(abbreviate(p.spelling(literal.range()), 40), " is not a value of ", type))
      .inMlir(token.is(TokenKind::Float) ? "floating point value not valid for specified type"
                                         : "integer literal not valid for specified type");
  return APInt();
}

} // namespace alsp::syntax
