#include "ir/Context.h"

#include "affine/Interning.h"
#include "affine/NodeSet.h"
#include "ir/NodePool.h"
#include "ir/Type.h"

#include "llvm/Support/Allocator.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/xxhash.h"

namespace alsp::ir {
namespace {

constexpr size_t kShortName = 8;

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

Node withOwnParts(Node node, uint32_t hash, llvm::BumpPtrAllocator &arena) {
  node.hash = hash;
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
  return node;
}

/// Returns a word that differs for any two texts of one size, of up to `kShortName` bytes.
uint64_t wordOf(StringRef text) {
  const unsigned char *bytes = text.bytes_begin();
  size_t size = text.size();
  if (size >= 4)
    return llvm::support::endian::read32le(bytes) |
           (uint64_t{llvm::support::endian::read32le(bytes + size - 4)} << 32);
  return size == 0 ? 0 : bytes[0] | (bytes[size / 2] << 8) | (bytes[size - 1] << 16);
}

} // namespace

struct Context::Tables {
  affine::NodeSet<NameNode> names;
  affine::NodeSet<Node> nodes;
  /// Each is guarded by the lock of its set.
  NodePool<NameNode> namePool;
  NodePool<Node> nodePool;
};

Context::Context()
    : tables(std::make_unique<Tables>()),
      index(intern({.kind = static_cast<uint8_t>(TypeKind::Index)})) {
  i1 = Type::integer(*this, 1).get();
  i32 = Type::integer(*this, 32).get();
  i64 = Type::integer(*this, 64).get();
}

Context::~Context() = default;

Name Context::name(StringRef spelling) {
  // Most names are too short to be worth a call to hash them, and another to compare them.
  bool isShort = spelling.size() <= kShortName;
  uint64_t word = isShort ? wordOf(spelling) : llvm::xxh3_64bits(spelling);
  uint32_t hash = affine::mix(word, spelling.size());
  auto isWanted = [&](const NameNode &other) {
    return other.spelling.size() == spelling.size() &&
           (isShort ? wordOf(other.spelling) == word : other.spelling == spelling);
  };
  auto make = [&](llvm::BumpPtrAllocator &arena) {
    return tables->namePool.add({spelling.copy(arena), hash});
  };
  return Name(tables->names.findOrMake(hash, isWanted, make)->handle);
}

const Node *Context::intern(const Node &node) {
  uint32_t hash = hashOf(node);
  return tables->nodes.findOrMake(
      hash, [&](const Node &other) { return areEqual(node, other); },
      [&](llvm::BumpPtrAllocator &arena) {
        return tables->nodePool.add(withOwnParts(node, hash, arena));
      });
}

size_t Context::bytesAllocated() const {
  return tables->names.bytesAllocated() + tables->namePool.bytesAllocated() +
         tables->nodes.bytesAllocated() + tables->nodePool.bytesAllocated() +
         algebra.bytesAllocated();
}

} // namespace alsp::ir
