#pragma once

// An integer of up to 64 bits with the interface of `llvm::APInt`, all of it inline. With it, the
// templates of Integers.h compile to a few instructions for the widths that programs mostly use.

#include <cstdint>

namespace alsp::dialects {

// NOLINTBEGIN(readability-identifier-naming): the names are those of `llvm::APInt`.
class Word {
public:
  Word(unsigned width, uint64_t bits)
      : value(static_cast<int64_t>(bits << (64 - width)) >> (64 - width)), width(width) {}
  /// `value` must be sign-extended already.
  static Word ofSigned(unsigned width, int64_t value) {
    Word word(64, value);
    word.width = width;
    return word;
  }

  unsigned getBitWidth() const { return width; }
  int64_t getSExtValue() const { return value; }
  uint64_t getZExtValue() const { return bits() << (64 - width) >> (64 - width); }
  bool isZero() const { return value == 0; }
  bool isAllOnes() const { return value == -1; }
  bool isNegative() const { return value < 0; }
  bool isMinSignedValue() const { return value == INT64_MIN >> (64 - width); }

  bool operator==(Word other) const { return value == other.value; }
  bool slt(Word other) const { return value < other.value; }
  bool ult(Word other) const { return bits() < other.bits(); }
  bool uge(uint64_t other) const { return getZExtValue() >= other; }

  Word operator+(Word other) const { return {width, bits() + other.bits()}; }
  Word operator-(Word other) const { return {width, bits() - other.bits()}; }
  Word operator+(uint64_t other) const { return {width, bits() + other}; }
  Word operator-(uint64_t other) const { return {width, bits() - other}; }
  Word operator*(Word other) const { return {width, bits() * other.bits()}; }
  Word operator&(Word other) const { return ofSigned(width, value & other.value); }
  Word operator|(Word other) const { return ofSigned(width, value | other.value); }
  Word operator^(Word other) const { return ofSigned(width, value ^ other.value); }
  Word shl(Word count) const { return {width, bits() << count.getZExtValue()}; }
  Word lshr(Word count) const { return {width, getZExtValue() >> count.getZExtValue()}; }
  Word ashr(Word count) const { return ofSigned(width, value >> count.getZExtValue()); }
  Word sdiv(Word other) const { return ofSigned(width, value / other.value); }
  Word udiv(Word other) const { return {width, getZExtValue() / other.getZExtValue()}; }
  Word srem(Word other) const {
    return ofSigned(width, other.value == -1 ? 0 : value % other.value);
  }
  Word urem(Word other) const { return {width, getZExtValue() % other.getZExtValue()}; }

  Word smul_ov(Word other, bool &overflows) const {
    int64_t exact = 0;
    Word product = *this * other;
    overflows = __builtin_mul_overflow(value, other.value, &exact) || exact != product.value;
    return product;
  }
  Word umul_ov(Word other, bool &overflows) const {
    uint64_t exact = 0;
    Word product = *this * other;
    overflows = __builtin_mul_overflow(getZExtValue(), other.getZExtValue(), &exact) ||
                exact != product.getZExtValue();
    return product;
  }

private:
  uint64_t bits() const { return static_cast<uint64_t>(value); }

  int64_t value;
  unsigned width;
};
// NOLINTEND(readability-identifier-naming)

} // namespace alsp::dialects
