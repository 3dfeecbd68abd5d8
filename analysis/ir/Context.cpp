#include "ir/Context.h"

#include "affine/Interning.h"
#include "affine/NodeSet.h"
#include "ir/Type.h"

#include "llvm/Support/Allocator.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/xxhash.h"

namespace alsp::ir {
namespace {

/// Most lists are too short to be worth a call of `memcmp`.
template <typename T>
bool areEqual(ArrayRef<T> a, ArrayRef<T> b) {
  return std::ranges::equal(a, b, [](T x, T y) { return x == y; });
}

bool areEqual(const Node &a, const Node &b) {
  return a.kind == b.kind && areEqual(a.numbers, b.numbers) && areEqual(a.children, b.children) &&
         a.text == b.text && a.map == b.map;
}

uint32_t hashOf(const Node &node) {
  uint64_t hash = affine::mix(node.text.empty() ? 0 : llvm::xxh3_64bits(node.text), node.kind);
  for (int64_t number : node.numbers)
    hash = affine::mix(hash, number);
  for (const Node *child : node.children)
    hash = affine::mix(hash, child);
  return affine::mix(hash, node.map.get());
}

const Node *storedCopyOf(Node node, llvm::BumpPtrAllocator &arena) {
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

struct NameNode {
  StringRef spelling;
  uint32_t hash;
};

} // namespace

struct Context::Tables {
  affine::NodeSet<NameNode> names;
  affine::NodeSet<Node> nodes;
};

Context::Context()
    : tables(std::make_unique<Tables>()),
      index(intern({.kind = static_cast<uint8_t>(TypeKind::Index)})) {}

Context::~Context() = default;

Name Context::name(StringRef spelling) {
  uint32_t hash = llvm::xxh3_64bits(spelling);
  const NameNode *node = tables->names.findOrMake(
      hash, [&](const NameNode &other) { return other.spelling == spelling; },
      [&](llvm::BumpPtrAllocator &arena) {
        return new (arena) NameNode{spelling.copy(arena), hash};
      });
  return Name(&node->spelling);
}

const Node *Context::intern(Node node) {
  node.hash = hashOf(node);
  return tables->nodes.findOrMake(
      node.hash, [&](const Node &other) { return areEqual(node, other); },
      [&](llvm::BumpPtrAllocator &arena) { return storedCopyOf(node, arena); });
}

size_t Context::bytesAllocated() const {
  return tables->names.bytesAllocated() + tables->nodes.bytesAllocated() + algebra.bytesAllocated();
}

} // namespace alsp::ir
