#pragma once

#include "affine/Expr.h"

namespace alsp::affine {

struct MapNode {
  unsigned dimCount = 0;
  unsigned symbolCount = 0;
  llvm::ArrayRef<Expr> results;
  Context *context = nullptr;
};

/// `(dimensions)[symbols] -> (results)`. Equal maps of one context are the same node.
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

  /// The position of a dimension or symbol among the inputs, where dimensions come first.
  unsigned inputPosition(Expr input) const {
    return input.position() + (input.kind() == ExprKind::Symbol ? dimCount() : 0);
  }

  bool isIdentity() const;
  bool isPermutation() const;

private:
  const MapNode *node = nullptr;
};

/// The points at which each result of `constraints` is zero, or at least zero.
struct IntegerSet {
  Map constraints;
  llvm::SmallVector<bool> isEquality;
};

} // namespace alsp::affine
