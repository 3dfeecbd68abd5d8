#pragma once

// Affine maps and integer sets. A `Map` is a pointer to a node of a `Context`, and is passed by
// value. Its dimensions and symbols together are called its inputs.

#include "affine/Expr.h"

namespace alsp::affine {

/// The storage behind a `Map`.
struct MapNode {
  unsigned dimCount = 0;
  unsigned symbolCount = 0;
  llvm::ArrayRef<Expr> results;
  Context *context = nullptr;
  uint32_t hash = 0;
};

/// A map has the form `(dimensions)[symbols] -> (results)`. Equal maps of one context are the same
/// node.
class Map {
public:
  Map() = default;
  explicit Map(const MapNode *node) : node(node) {}
  explicit operator bool() const { return node != nullptr; }
  bool operator==(const Map &) const = default;

  unsigned dimCount() const { return node->dimCount; }
  unsigned symbolCount() const { return node->symbolCount; }
  unsigned inputCount() const { return dimCount() + symbolCount(); }
  llvm::ArrayRef<Expr> results() const { return node->results; }
  Context &context() const { return *node->context; }
  const MapNode *get() const { return node; }

  /// Returns the position of a dimension or symbol among the inputs, where dimensions come first.
  unsigned inputPosition(Expr input) const {
    return input.position() + (input.kind() == ExprKind::Symbol ? dimCount() : 0);
  }

  bool isIdentity() const;
  bool isPermutation() const;

private:
  const MapNode *node = nullptr;
};

/// The set of points at which each result of `constraints` is at least zero, or is exactly zero if
/// its entry in `isEquality` is true.
struct IntegerSet {
  Map constraints;
  llvm::SmallVector<bool> isEquality;
};

} // namespace alsp::affine
