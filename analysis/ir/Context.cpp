#include "ir/Context.h"

#include "affine/Interning.h"
#include "affine/NodeSet.h"
#include "ir/Type.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Allocator.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/xxhash.h"

#include <mutex>

namespace alsp::ir {
namespace {

/// Most lists are too short to be worth a call of `memcmp`.
template <typename T>
bool areEqual(ArrayRef<T> a, ArrayRef<T> b) {
  return std::ranges::equal(a, b, [](T x, T y) { return x == y; });
}

bool areEqual(const Node &a, const Node &b) {
  return a.hash == b.hash && a.kind == b.kind && areEqual(a.numbers, b.numbers) &&
         areEqual(a.children, b.children) && a.text == b.text && a.map == b.map;
}

uint32_t hashOf(const Node &node) {
  uint64_t hash = affine::mix(node.text.empty() ? 0 : llvm::xxh3_64bits(node.text), node.kind);
  for (int64_t number : node.numbers)
    hash = affine::mix(hash, number);
  for (const Node *child : node.children)
    hash = affine::mix(hash, child);
  return affine::mix(hash, node.map.get());
}

} // namespace

struct Context::Tables {
  const Node *make(Node &node);

  affine::RecentNodes<StringRef> recentNames;
  affine::RecentNodes<Node> recentNodes;
  /// Guards the fields below.
  std::mutex mutex;
  llvm::BumpPtrAllocator arena;
  llvm::StringMap<StringRef, llvm::BumpPtrAllocator &> names{arena};
  affine::NodeSet<Node> nodes;
};

Context::Context()
    : tables(std::make_unique<Tables>()),
      index(intern({.kind = static_cast<uint8_t>(TypeKind::Index)})) {}

Context::~Context() = default;

Name Context::name(StringRef spelling) {
  uint32_t hash = llvm::StringMapImpl::hash(spelling);
  auto isWanted = [&](const StringRef *recent) { return *recent == spelling; };
  return Name(tables->recentNames.get(hash, isWanted, [&] {
    std::scoped_lock lock(tables->mutex);
    auto [entry, isNew] = tables->names.try_emplace_with_hash(spelling, hash);
    if (isNew)
      entry->second = entry->first();
    return &entry->second;
  }));
}

const Node *Context::intern(Node node) {
  node.hash = hashOf(node);
  auto isWanted = [&](const Node *other) { return areEqual(node, *other); };
  return tables->recentNodes.get(node.hash, isWanted, [&] {
    std::scoped_lock lock(tables->mutex);
    return tables->nodes.findOrMake(node.hash, isWanted, [&] { return tables->make(node); });
  });
}

const Node *Context::Tables::make(Node &node) {
  node.expandedSize = 1;
  for (const Node *child : node.children) {
    if (!child)
      continue;
    node.hasVerbatimPart |= child->hasVerbatimPart;
    node.height = std::max(node.height, child->height + 1);
    node.expandedSize = llvm::SaturatingAdd(node.expandedSize, child->expandedSize);
  }
  node.numbers = node.numbers.copy(arena);
  node.children = node.children.copy(arena);
  node.text = node.text.copy(arena);
  return new (arena) Node(node);
}

size_t Context::bytesAllocated() const {
  std::scoped_lock lock(tables->mutex);
  return tables->arena.getTotalMemory() + algebra.bytesAllocated();
}

} // namespace alsp::ir
