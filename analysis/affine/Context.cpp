#include "affine/Context.h"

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

llvm::hash_code hashOf(const ExprNode &node) { return llvm::hash_value(keyOf(node)); }
llvm::hash_code hashOf(const MapNode &node) {
  llvm::hash_code hash = llvm::hash_combine(node.dimCount, node.symbolCount);
  for (Expr result : node.results)
    hash = llvm::hash_combine(hash, result.get());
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
  /// Guards the other fields.
  std::mutex mutex;
  llvm::BumpPtrAllocator arena;
  llvm::DenseSet<const ExprNode *, ByValue<ExprNode>> exprs;
  llvm::DenseSet<const MapNode *, ByValue<MapNode>> maps;
};

Context::Context() : tables(std::make_unique<Tables>()) {}
Context::~Context() = default;

Expr Context::intern(ExprNode node) {
  std::scoped_lock lock(tables->mutex);
  if (auto found = tables->exprs.find_as(node); found != tables->exprs.end())
    return Expr(*found);
  node.context = this;
  return Expr(*tables->exprs.insert(new (tables->arena) ExprNode(node)).first);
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
  std::scoped_lock lock(tables->mutex);
  if (auto found = tables->maps.find_as(node); found != tables->maps.end())
    return Map(*found);
  node.results = results.copy(tables->arena);
  return Map(*tables->maps.insert(new (tables->arena) MapNode(node)).first);
}

size_t Context::bytesAllocated() const {
  std::scoped_lock lock(tables->mutex);
  return tables->arena.getTotalMemory();
}

} // namespace alsp::affine
