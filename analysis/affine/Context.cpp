#include "affine/Context.h"

#include "affine/Interning.h"
#include "affine/NodeSet.h"
#include "llvm/Support/Allocator.h"
#include "llvm/Support/CheckedArithmetic.h"

#include <array>
#include <numeric>

namespace alsp::affine {
namespace {

auto keyOf(const ExprNode &node) { return std::tuple(node.kind, node.value, node.lhs, node.rhs); }
auto keyOf(const MapNode &node) {
  return std::tuple(node.dimCount, node.symbolCount, node.results);
}

uint64_t hashOf(const ExprNode &node) {
  return mix(mix(mix(mix(0, static_cast<uint64_t>(node.kind)), node.value), node.lhs), node.rhs);
}
uint64_t hashOf(const MapNode &node) {
  uint64_t hash = mix(uint64_t{node.dimCount} << 32, node.symbolCount);
  for (Expr result : node.results)
    hash = mix(hash, result.get());
  return hash;
}

uint64_t divisorOf(ExprKind kind, Expr lhs, Expr rhs) {
  if (kind == ExprKind::Add || kind == ExprKind::Mod)
    return std::gcd(lhs.knownDivisor(), rhs.knownDivisor());
  if (kind == ExprKind::Mul)
    return llvm::checkedMulUnsigned(lhs.knownDivisor(), rhs.knownDivisor()).value_or(1);
  int64_t divisor = rhs.constant().value_or(0);
  return divisor > 0 && lhs.knownDivisor() % divisor == 0 ? lhs.knownDivisor() / divisor : 1;
}

} // namespace

struct Context::Tables {
  NodeSet<ExprNode> exprs;
  NodeSet<MapNode> maps;
  /// Nearly every expression has some of these.
  std::array<Expr, 8> firstDims;
};

Context::Context() : tables(std::make_unique<Tables>()) {
  for (unsigned position = 0; position < tables->firstDims.size(); ++position)
    tables->firstDims[position] = dim(position);
}

Context::~Context() = default;

Expr Context::intern(ExprNode node) {
  node.hash = hashOf(node);
  node.context = this;
  return Expr(tables->exprs.findOrMake(
      node.hash, [&](const ExprNode &other) { return keyOf(node) == keyOf(other); },
      [&](llvm::BumpPtrAllocator &arena) { return new (arena) ExprNode(node); }));
}

Expr Context::constant(int64_t value) {
  auto bits = static_cast<uint64_t>(value);
  return intern({.kind = ExprKind::Constant, .value = value, .divisor = value < 0 ? -bits : bits});
}

Expr Context::dim(unsigned position) {
  if (position < tables->firstDims.size() && tables->firstDims[position])
    return tables->firstDims[position];
  return intern({.kind = ExprKind::Dim, .usesDims = true, .value = position});
}

Expr Context::symbol(unsigned position) {
  return intern({.kind = ExprKind::Symbol, .value = position});
}

Expr Context::binary(ExprKind kind, Expr lhs, Expr rhs) {
  return intern({.kind = kind,
                 .usesDims = lhs.usesDims() || rhs.usesDims(),
                 .height = std::max(lhs.get()->height, rhs.get()->height) + 1,
                 .divisor = divisorOf(kind, lhs, rhs),
                 .lhs = lhs.get(),
                 .rhs = rhs.get()});
}

Map Context::map(unsigned dimCount, unsigned symbolCount, llvm::ArrayRef<Expr> results) {
  MapNode node{dimCount, symbolCount, results, this};
  node.hash = hashOf(node);
  return Map(tables->maps.findOrMake(
      node.hash, [&](const MapNode &other) { return keyOf(node) == keyOf(other); },
      [&](llvm::BumpPtrAllocator &arena) {
        node.results = results.copy(arena);
        return new (arena) MapNode(node);
      }));
}

size_t Context::bytesAllocated() const {
  return tables->exprs.bytesAllocated() + tables->maps.bytesAllocated();
}

} // namespace alsp::affine
