#include "execution/machine/Fingerprints.h"

#include "execution/Hashing.h"

#include "llvm/ADT/APFloat.h"

namespace alsp::execution {

using dialects::Primitive;
using llvm::APFloat;

namespace {

using Product = unsigned __int128;

/// These identify the terms that are no primitive of a program.
enum SpecialTerm : uint8_t {
  UndefinedTerm = 1,
  SelectionTerm,
  BytesTerm,
  SumTerm,
  ProductTerm,
  ByteTerm
};

uint64_t powerModulo(uint64_t base, uint64_t exponent, uint64_t modulus) {
  uint64_t result = 1;
  for (; exponent > 0; exponent /= 2, base = Product{base} * base % modulus)
    if (exponent % 2 != 0)
      result = Product{result} * base % modulus;
  return result;
}

/// The test of Miller and Rabin, for a number that is 3 modulo 4. These bases decide it for 64
/// bits.
bool isPrime(uint64_t number) {
  return llvm::all_of(std::array{2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37}, [&](uint64_t base) {
    uint64_t power = powerModulo(base, number / 2, number);
    return power == 1 || power == number - 1;
  });
}

bool isFloat(const Fingerprints::Term &term, const CompiledScalar &op,
             bool (*test)(const APFloat &)) {
  return term.number &&
         test(APFloat(*op.result.semantics, WideNumbers().bitsOf({*term.number}, op.result.width)));
}

/// Whether combining any value with the term gives that value.
bool isNeutral(const CompiledScalar &op, const Fingerprints::Term &term, bool regroupsFloats) {
  if (!term.number)
    return false;
  int64_t least = op.result.width <= 64 ? llvm::minIntN(op.result.width) : 0;
  switch (op.primitive) {
    using enum Primitive;
  case And:
  case MinU:
    return term.number == -1;
  case MaxS:
    return least != 0 && term.number == least;
  case MinS:
    return least != 0 && term.number == ~least;
  case AddF:
  case SubF:
    return isFloat(term, op, [](const APFloat &x) { return x.isZero(); }) &&
           (regroupsFloats || (*term.number < 0) == (op.primitive == AddF));
  case MulF:
  case DivF:
    return isFloat(term, op,
                   [](const APFloat &x) { return x == APFloat::getOne(x.getSemantics()); });
  case MaximumF:
    return isFloat(term, op, [](const APFloat &x) { return x.isNegInfinity(); });
  case MinimumF:
    return isFloat(term, op, [](const APFloat &x) { return x.isPosInfinity(); });
  case MaxNumF:
  case MinNumF:
    return isFloat(term, op, [](const APFloat &x) { return x.isNaN(); });
  default:
    return term.number == 0;
  }
}

} // namespace

Fingerprints::Fingerprints(uint64_t seed) : key(hashOf(seed, 1)) {
  // With the top bits set, nearly every word is a residue.
  constexpr uint64_t kFixedBits = 0xff00'0000'0000'0003;
  do
    prime = (seed = hashOf(seed, 2)) | kFixedBits;
  while (!isPrime(prime));
  inversePrime = inverseOf(prime);
  wordSize = Product{-prime} * -prime % prime;
  minusOne = ofNumber(-1);
}

uint64_t Fingerprints::multiply(uint64_t a, uint64_t b) const {
  Product product = Product{a} * b;
  uint64_t multiple = static_cast<uint64_t>(product) * inversePrime;
  return subtract(product >> 64, Product{multiple} * prime >> 64);
}

uint64_t Fingerprints::ofNumber(int64_t number) const {
  auto bits = static_cast<uint64_t>(number);
  return multiply(number < 0 ? bits + prime : bits, wordSize);
}

uint64_t Fingerprints::ofOther(Cell cell, const WideNumbers &wide) const {
  if (cell.tag == Tag::Number)
    return ofNumber(cell.bits);
  if (cell.isUndefined())
    return hash(UndefinedTerm, 0, 0);
  const llvm::APInt &number = wide.numbers[cell.bits];
  uint64_t magnitude = multiply(number.abs().urem(prime), wordSize);
  return number.isNegative() ? subtract(0, magnitude) : magnitude;
}

uint64_t Fingerprints::hash(uint64_t identity, uint64_t a, uint64_t b) const {
  uint64_t word = mixed(mixed(mixed(identity ^ key) + a) + b);
  return word >= prime ? word - prime : word;
}

uint64_t Fingerprints::hashEitherWay(uint64_t identity, uint64_t a, uint64_t b) const {
  // Which is smaller is a matter of chance, so a branch on it would be mispredicted half the time.
  uint64_t swap = (a ^ b) & -static_cast<uint64_t>(a > b);
  return hash(identity, a ^ swap, b ^ swap);
}

uint64_t Fingerprints::scramble(uint64_t identity, uint64_t a) const {
  uint64_t mask = mixed(identity ^ key);
  do
    a = mixed(a ^ mask);
  while (a >= prime);
  return a;
}

uint64_t Fingerprints::unscramble(uint64_t identity, uint64_t a) const {
  uint64_t mask = mixed(identity ^ key);
  do
    a = unmixed(a) ^ mask;
  while (a >= prime);
  return a;
}

uint64_t Fingerprints::gather(uint64_t identity, uint64_t a, uint64_t b) const {
  return unscramble(identity, add(scramble(identity, a), scramble(identity, b)));
}

uint64_t Fingerprints::select(uint64_t condition, uint64_t a, uint64_t b) const {
  if (a == b)
    return a;
  uint64_t opposite = inverted(condition);
  return condition < opposite ? hash(hash(SelectionTerm, condition, 0), a, b)
                              : hash(hash(SelectionTerm, opposite, 0), b, a);
}

/// A comparison equals its mirror image, and is the inverse of its opposite.
uint64_t Fingerprints::compare(const CompiledScalar &op, uint64_t a, uint64_t b) const {
  using namespace dialects::outcome;
  bool hasIntegers = op.primitive == Primitive::CompareI;
  unsigned outcomes = op.detail;
  if (a == b && hasIntegers)
    return (outcomes & kEqual) != 0 ? minusOne : 0;
  if (a > b && ((outcomes & kLess) != 0) != ((outcomes & kGreater) != 0))
    outcomes ^= kLess | kGreater;
  bool isInverse = (outcomes & kEqual) != 0;
  if (isInverse)
    outcomes ^= kLess | kEqual | kGreater | (hasIntegers ? 0 : kUnordered);
  uint64_t print = hashEitherWay(op.identity + outcomes, a, b);
  return isInverse ? inverted(print) : print;
}

uint64_t Fingerprints::applyToFloats(const CompiledScalar &op, Laws laws, const Term &a,
                                     const Term &b, const Term &c) const {
  using enum Primitive;
  if (op.primitive == CompareF)
    return compare(op, a.print, c.print);
  if (op.primitive <= MinNumF) {
    if (isNeutral(op, c, laws.regroupsFloats))
      return a.print;
    if (op.primitive != SubF && op.primitive != DivF && isNeutral(op, a, laws.regroupsFloats))
      return c.print;
    if (op.primitive >= MaximumF)
      return a.print == c.print ? a.print : gather(op.identity, a.print, c.print);
  }
  bool commutes = op.primitive == AddF || op.primitive == MulF || op.primitive == Fma;
  if (op.primitive == NegF || (laws.regroupsFloats && (commutes || op.primitive == SubF))) {
    uint64_t format = APFloat::SemanticsToEnum(*op.result.semantics);
    uint64_t sum = hashOf(SumTerm, format);
    uint64_t product = hashOf(ProductTerm, format);
    if (op.primitive == Fma && isFloat(c, op, [](const APFloat &x) { return x.isZero(); }))
      return gather(product, a.print, b.print);
    auto negated = [&](uint64_t x) { return unscramble(sum, subtract(0, scramble(sum, x))); };
    return op.primitive == NegF   ? negated(a.print)
           : op.primitive == MulF ? gather(product, a.print, c.print)
           : op.primitive == Fma
               ? gather(sum, gather(product, a.print, b.print), c.print)
               : gather(sum, a.print, op.primitive == SubF ? negated(c.print) : c.print);
  }
  uint64_t print =
      commutes ? hashEitherWay(op.identity, a.print, b.print) : hash(op.identity, a.print, b.print);
  return op.arity == 3 ? hash(op.identity, print, c.print) : print;
}

uint64_t Fingerprints::apply(const CompiledScalar &op, Laws laws, const Term &a, const Term &b,
                             const Term &c) const {
  if (op.primitive >= Primitive::AddF) {
    uint64_t print = applyToFloats(op, laws, a, b, c);
    uint8_t promises = laws.ignoresPromises ? 0 : op.promises & ~laws.ignoredFastMath;
    return promises == 0 ? print : hash(op.identity + promises, print, 0);
  }
  if (op.promises != 0 && !laws.ignoresPromises) {
    bool commutes = op.primitive == Primitive::AddI || op.primitive == Primitive::MulI;
    return commutes ? hashEitherWay(op.identity + op.promises, a.print, c.print)
                    : hash(op.identity + op.promises, a.print, c.print);
  }
  if (laws.keepsPoison) {
    bool regroups = op.primitive <= Primitive::MaxU && op.primitive != Primitive::SubI;
    return regroups ? gather(op.identity, a.print, c.print)
                    : hash(hash(op.identity + op.detail, a.print, b.print), c.print, 0);
  }
  switch (op.primitive) {
    using enum Primitive;
  case AddI:
    return add(a.print, c.print);
  case SubI:
    return subtract(a.print, c.print);
  case MulI:
    return multiply(a.print, c.print);
  case ShiftLeft:
    if (c.number && *c.number >= 0 && *c.number < std::min<int64_t>(op.result.width, 63))
      return multiply(a.print, ofNumber(int64_t{1} << *c.number));
    break;
  case ShiftRightS:
  case ShiftRightU:
    if (c.number == 0)
      return a.print;
    break;
  case DivS:
  case DivU:
  case CeilDivS:
  case CeilDivU:
  case FloorDivS:
    if (c.number == 1)
      return a.print;
    break;
  case Xor:
    if (a.number == -1 || c.number == -1)
      return inverted(c.number == -1 ? a.print : c.print);
    [[fallthrough]];
  case And:
  case Or:
  case MinS:
  case MinU:
  case MaxS:
  case MaxU:
    if (a.print == c.print)
      return op.primitive == Xor ? 0 : a.print;
    if (isNeutral(op, a, false) || isNeutral(op, c, false))
      return isNeutral(op, c, false) ? a.print : c.print;
    return gather(op.identity, a.print, c.print);
  case CompareI:
    return compare(op, a.print, c.print);
  case ResizeS:
  case ResizeU:
    // Only the low bits of a term count, so dropping high ones changes nothing.
    if (op.result.width <= op.first.width)
      return a.print;
    return hash(hashOf(static_cast<uint64_t>(op.primitive), op.first.width), a.print, 0);
  case Select:
    return select(a.print, b.print, c.print);
  default:
    break;
  }
  return hash(op.identity, a.print, c.print);
}

uint64_t Fingerprints::combine(const CompiledScalar &op, Laws laws, uint64_t a, uint64_t b) const {
  if (!laws.regroupsFloats && op.promises == 0 &&
      (op.primitive == Primitive::AddF || op.primitive == Primitive::MulF))
    return hashEitherWay(op.identity, a, b);
  Term last{b};
  return apply(op, laws, {a}, last, last);
}

uint64_t Fingerprints::byteOf(uint64_t whole, size_t index, size_t size) const {
  return scramble(hashOf(ByteTerm + index, size), whole);
}

uint64_t Fingerprints::ofBytes(ArrayRef<uint64_t> bytes) const {
  uint64_t whole = unscramble(hashOf(ByteTerm, bytes.size()), bytes[0]);
  uint64_t all = 0;
  bool isIntact = true;
  for (auto [i, byte] : llvm::enumerate(bytes)) {
    isIntact &= byte == byteOf(whole, i, bytes.size());
    all = hash(BytesTerm, all, byte);
  }
  return isIntact ? whole : all;
}

} // namespace alsp::execution
