#pragma once

// The hash table in which a context keeps its nodes.

#include "llvm/ADT/DenseSet.h"

namespace alsp::affine {

/// Finds nodes by value. Each lies beside its hash, so neither a search nor growing reads the
/// others, which in a large file are far from the cache.
template <typename Node>
class NodeSet {
public:
  template <typename Predicate, typename Maker>
  const Node *findOrMake(uint32_t hash, const Predicate &isWanted, const Maker &make) {
    auto found = entries.find_as(Query<Predicate>{hash, isWanted});
    return found != entries.end() ? found->node : entries.insert({make(), hash}).first->node;
  }

private:
  struct Entry {
    const Node *node;
    uint32_t hash;
  };
  template <typename Predicate>
  struct Query {
    uint32_t hash;
    const Predicate &isWanted;
  };
  struct Info {
    static Entry getEmptyKey() { return {nullptr, 0}; }
    static Entry getTombstoneKey() { return {nullptr, 1}; }
    static unsigned getHashValue(const auto &key) { return key.hash; }
    static bool isEqual(Entry a, Entry b) { return a.node == b.node && a.hash == b.hash; }
    template <typename Predicate>
    static bool isEqual(Query<Predicate> query, Entry entry) {
      return query.hash == entry.hash && entry.node && query.isWanted(entry.node);
    }
  };

  llvm::DenseSet<Entry, Info> entries;
};

} // namespace alsp::affine
