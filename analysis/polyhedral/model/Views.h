#pragma once

// The way from a memref to its buffer, through views and casts, and what each step does to a
// subscript.

#include "polyhedral/model/Values.h"

namespace alsp::polyhedral {

using Coordinates = SmallVector<LinearForm, 2>;

class ViewChain {
public:
  /// One of the memrefs. Each but the last is a view of the next.
  struct Link {
    const ir::Operand *memref = nullptr;
    Values::Origin origin;
    ir::Provenance from;

    ir::Type type() const { return memref->type; }
    bool is(ir::Provenance::Kind kind) const { return from.kind == kind; }
  };

  ViewChain(Values &values, const ir::Operand &memref);

  ArrayRef<Link> links() const { return all; }
  const Link &root() const { return all.back(); }

  /// Turns coordinates in a link into those in its source. False unless it is a cast, a transpose
  /// or a slice; a slice's strides must be constants if `needsAffine`.
  bool translate(size_t link, Coordinates &coordinates, bool needsAffine = true);
  /// The strides of a link, in elements. One that is not a constant is `kDynamic`.
  std::optional<SmallVector<int64_t>> stridesOf(size_t link);
  /// How many elements from the start of the buffer the coordinates are, if that is affine.
  std::optional<LinearForm> offsetOf(size_t link, ArrayRef<LinearForm> coordinates);
  Layout layoutOf(size_t link);
  Coordinates sizesOf(size_t link);
  /// Whether a reinterpretation lays its elements out one after another, in row-major order.
  bool isRowMajor(size_t link);
  DistinctObject distinctObject() const;

  Values &values;

private:
  SmallVector<Link, 1> all;
};

/// Nothing unless the size of the element is the same on every target.
std::optional<int64_t> bytesOf(ir::Type element);

} // namespace alsp::polyhedral
