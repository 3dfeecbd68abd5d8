#pragma once

// What the definitions of the vector dialect share.

#include "dialects/tensor/Shapes.h"

namespace alsp::dialects {

/// The length of a vector in one dimension.
struct Length {
  int64_t size = 0;
  bool isScalable = false;

  bool operator==(const Length &) const = default;
  /// `4` or `[4]`.
  std::string spell() const { return isScalable ? say("[", size, "]") : say(size); }
};

using Lengths = SmallVector<Length, 4>;

/// A type that is no vector has none.
Lengths lengthsOf(Type type);
Type vectorOf(Context &context, ArrayRef<Length> lengths, Type element);
/// The element itself if there are no lengths.
Type vectorOrScalarOf(Context &context, ArrayRef<Length> lengths, Type element);
Type maskOf(Context &context, ArrayRef<Length> lengths);

/// Checks that the attribute "kind", if there is one, can combine elements of this type.
bool checkCombiningKind(Verifier &v, const Operation &op, Type element, StringRef inMlir);

/// The lengths of the loops of a `vector.contract`, if its maps give each one.
std::optional<Lengths> loopLengthsOf(const Operation &contraction);

void addVectorAccesses(Registry &registry);
void addVectorMasks(Registry &registry);
void addVectorReductions(Registry &registry);
void addVectorShuffles(Registry &registry);
void addVectorTransfers(Registry &registry);

} // namespace alsp::dialects
