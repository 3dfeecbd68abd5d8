#pragma once

// Stands a 64-bit number for each term that a program computes from its data. Equal terms get equal
// fingerprints, and so do terms that a few exact laws make equal. Others collide only by chance.
//
// A fingerprint is a residue modulo a prime. It stands for an integer whose low bits are the value,
// so sums and products of integers are those of the field, and every identity of polynomials holds.
// Any other primitive is a hash of its operands. The prime and the key of the hash are drawn from a
// seed, so no constant of a program is special.

#include "execution/Program.h"

namespace alsp::execution {

class Fingerprints {
public:
  explicit Fingerprints(uint64_t seed);

  /// An operand, with its bits if it is a number of up to 64 of them.
  struct Term {
    uint64_t print = 0;
    std::optional<int64_t> number;
  };

  /// Which laws hold beyond the exact ones.
  struct Laws {
    /// Sums and products of floats may be grouped and ordered in any way.
    bool regroupsFloats = false;
    /// An operation that promises not to wrap equals one that does not.
    bool ignoresPromises = false;
    /// These promises make no difference to a float operation.
    uint8_t ignoredFastMath = 0;
    /// No law lets a term cancel, as in `t - t`, since the term may be poison.
    bool keepsPoison = false;
  };

  uint64_t ofInput(uint64_t source, uint64_t index) const { return hash(source, index, 0); }
  uint64_t ofNumber(int64_t number) const;
  /// An undefined cell has one fingerprint, wherever it came from.
  uint64_t of(Cell cell, const WideNumbers &wide) const {
    return cell.tag == Tag::Symbolic ? cell.bits : ofOther(cell, wide);
  }

  /// A primitive with fewer than three operands has its first in `a` and its last in `c`.
  uint64_t apply(const CompiledScalar &op, Laws laws, const Term &a, const Term &b,
                 const Term &c) const;
  /// The same, for two operands that are no numbers.
  uint64_t combine(const CompiledScalar &op, Laws laws, uint64_t a, uint64_t b) const;
  uint64_t select(uint64_t condition, uint64_t a, uint64_t b) const;
  /// The term with all bits flipped.
  uint64_t inverted(uint64_t a) const { return subtract(minusOne, a); }
  uint64_t hash(uint64_t identity, uint64_t a, uint64_t b) const;

  /// A byte of a scalar of `size` bytes, and the scalar that such bytes make up.
  uint64_t byteOf(uint64_t whole, size_t index, size_t size) const;
  uint64_t ofBytes(ArrayRef<uint64_t> bytes) const;

private:
  uint64_t ofOther(Cell cell, const WideNumbers &wide) const;
  uint64_t applyToFloats(const CompiledScalar &op, Laws laws, const Term &a, const Term &b,
                         const Term &c) const;
  uint64_t compare(const CompiledScalar &op, uint64_t a, uint64_t b) const;
  uint64_t hashEitherWay(uint64_t identity, uint64_t a, uint64_t b) const;
  /// Combines terms by a primitive that is associative and commutative.
  uint64_t gather(uint64_t identity, uint64_t a, uint64_t b) const;
  /// A permutation of the field for each identity, and its inverse.
  uint64_t scramble(uint64_t identity, uint64_t a) const;
  uint64_t unscramble(uint64_t identity, uint64_t a) const;

  uint64_t add(uint64_t a, uint64_t b) const { return subtract(a, prime - b); }
  uint64_t subtract(uint64_t a, uint64_t b) const {
    return a - b + (prime & -static_cast<uint64_t>(a < b));
  }
  /// Residues are in Montgomery's form, in which a product needs no division.
  uint64_t multiply(uint64_t a, uint64_t b) const;

  uint64_t key = 0;
  uint64_t prime = 0;
  uint64_t inversePrime = 0;
  /// The residue that stands for 2^64, by which a number is multiplied to bring it into the form.
  uint64_t wordSize = 0;
  uint64_t minusOne = 0;
};

} // namespace alsp::execution
