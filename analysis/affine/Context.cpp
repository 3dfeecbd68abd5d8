#include "affine/Context.h"

#include "affine/Interning.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/Allocator.h"
#include "llvm/Support/CheckedArithmetic.h"

#include <mutex>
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

/// Stores pointers, and finds them by the value of the node.
template <typename Node>
struct ByValue : llvm::DenseMapInfo<const Node *> {
  using Base = llvm::DenseMapInfo<const Node *>;
  using Base::isEqual;
  static unsigned getHashValue(const Node *node) { return hashOf(*node); }
  static unsigned getHashValue(const Node &node) { return hashOf(node); }
  static bool isEqual(const Node &wanted, const Node *stored) {
    return stored != Base::getEmptyKey() && stored != Base::getTombstoneKey() &&
           keyOf(wanted) == keyOf(*stored);
  }
};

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
  RecentNodes<ExprNode> recentExprs;
  RecentNodes<MapNode> recentMaps;
  /// Guards the fields below.
  std::mutex mutex;
  llvm::BumpPtrAllocator arena;
  llvm::DenseSet<const ExprNode *, ByValue<ExprNode>> exprs;
  llvm::DenseSet<const MapNode *, ByValue<MapNode>> maps;
};

Context::Context() : tables(std::make_unique<Tables>()) {}
Context::~Context() = default;

Expr Context::intern(ExprNode node) {
  auto isWanted = [&](const ExprNode *recent) { return keyOf(node) == keyOf(*recent); };
  return Expr(tables->recentExprs.get(hashOf(node), isWanted, [&] {
    std::scoped_lock lock(tables->mutex);
    if (auto found = tables->exprs.find_as(node); found != tables->exprs.end())
      return *found;
    node.context = this;
    return *tables->exprs.insert(new (tables->arena) ExprNode(node)).first;
  }));
}

Expr Context::constant(int64_t value) {
  auto bits = static_cast<uint64_t>(value);
  return intern({.kind = ExprKind::Constant, .value = value, .divisor = value < 0 ? -bits : bits});
}

Expr Context::dim(unsigned position) {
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
  auto isWanted = [&](const MapNode *recent) { return keyOf(node) == keyOf(*recent); };
  return Map(tables->recentMaps.get(hashOf(node), isWanted, [&] {
    std::scoped_lock lock(tables->mutex);
    if (auto found = tables->maps.find_as(node); found != tables->maps.end())
      return *found;
    node.results = results.copy(tables->arena);
    return *tables->maps.insert(new (tables->arena) MapNode(node)).first;
  }));
}

size_t Context::bytesAllocated() const {
  std::scoped_lock lock(tables->mutex);
  return tables->arena.getTotalMemory();
}

} // namespace alsp::affine
