#include "ir/Context.h"

#include "ir/Type.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Allocator.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/xxhash.h"

#include <mutex>

namespace alsp::ir {
namespace {

struct ByValue : llvm::DenseMapInfo<const Node *> {
  using llvm::DenseMapInfo<const Node *>::isEqual;
  static unsigned getHashValue(const Node *node) { return node->hash; }
  static unsigned getHashValue(const Node &node) { return node.hash; }
  static bool isEqual(const Node &a, const Node *b) {
    return b != getEmptyKey() && b != getTombstoneKey() && a.hash == b->hash && a.kind == b->kind &&
           a.numbers == b->numbers && a.children == b->children && a.text == b->text &&
           a.map == b->map;
  }
};

template <typename T>
uint64_t hashBytes(ArrayRef<T> items) {
  if (items.empty())
    return 0;
  return llvm::xxh3_64bits(
      {reinterpret_cast<const uint8_t *>(items.data()), items.size() * sizeof(T)});
}

} // namespace

struct Context::Tables {
  /// Guards the other fields.
  std::mutex mutex;
  llvm::BumpPtrAllocator arena;
  llvm::StringMap<StringRef, llvm::BumpPtrAllocator &> names{arena};
  llvm::DenseSet<const Node *, ByValue> nodes;
};

Context::Context()
    : tables(std::make_unique<Tables>()),
      index(intern({.kind = static_cast<uint8_t>(TypeKind::Index)})) {}

Context::~Context() = default;

Name Context::name(StringRef spelling) {
  std::scoped_lock lock(tables->mutex);
  auto [entry, isNew] = tables->names.try_emplace(spelling);
  if (isNew)
    entry->second = entry->first();
  return Name(&entry->second);
}

const Node *Context::intern(Node node) {
  node.hash =
      llvm::hash_combine(node.kind, hashBytes(node.numbers), hashBytes(node.children),
                         hashBytes(ArrayRef(node.text.data(), node.text.size())), node.map.get());
  std::scoped_lock lock(tables->mutex);
  if (auto found = tables->nodes.find_as(node); found != tables->nodes.end())
    return *found;

  node.expandedSize = 1;
  for (const Node *child : node.children) {
    if (!child)
      continue;
    node.hasVerbatimPart |= child->hasVerbatimPart;
    node.height = std::max(node.height, child->height + 1);
    node.expandedSize = llvm::SaturatingAdd(node.expandedSize, child->expandedSize);
  }
  node.numbers = node.numbers.copy(tables->arena);
  node.children = node.children.copy(tables->arena);
  node.text = node.text.copy(tables->arena);
  return *tables->nodes.insert(new (tables->arena) Node(node)).first;
}

size_t Context::bytesAllocated() const {
  std::scoped_lock lock(tables->mutex);
  return tables->arena.getTotalMemory() + algebra.bytesAllocated();
}

} // namespace alsp::ir
