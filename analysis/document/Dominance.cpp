#include "document/Dominance.h"

#include "llvm/ADT/DenseMap.h"

#include <numeric>

namespace alsp::document {

using namespace ir;

namespace {

using Graph = std::vector<SmallVector<uint32_t, 2>>;
constexpr uint32_t kNone = UINT32_MAX;

Graph successorsOf(ArrayRef<ArrayRef<Operation *>> runs) {
  llvm::DenseMap<Name, uint32_t> blocks;
  SmallVector<std::pair<uint32_t, Name>> branches;
  uint32_t block = 0;
  for (ArrayRef<Operation *> run : runs) {
    for (const Operation *op : run) {
      if (op->form == Form::Label)
        blocks.try_emplace(op->name, ++block);
      for (const Successor &successor : op->successors)
        branches.emplace_back(block, successor.label);
    }
  }
  Graph graph(block + 1);
  for (auto [from, label] : branches)
    if (auto to = blocks.find(label); to != blocks.end())
      graph[from].push_back(to->second);
  return graph;
}

/// The reachable blocks, renumbered in the order of a depth-first search.
struct Search {
  std::vector<uint32_t> blockOf;
  std::vector<uint32_t> parent;
  Graph predecessors;

  explicit Search(const Graph &successors) {
    std::vector<uint32_t> numberOf(successors.size(), kNone);
    SmallVector<std::pair<uint32_t, uint32_t>> work{{0, kNone}};
    while (!work.empty()) {
      auto [block, from] = work.pop_back_val();
      if (numberOf[block] == kNone) {
        numberOf[block] = blockOf.size();
        blockOf.push_back(block);
        parent.push_back(from);
        predecessors.emplace_back();
        for (uint32_t next : successors[block])
          work.emplace_back(next, numberOf[block]);
      }
      if (from != kNone)
        predecessors[numberOf[block]].push_back(from);
    }
  }
};

/// The algorithm of Lengauer and Tarjan. The simpler iterative one is quadratic on a long chain of
/// blocks that can each branch to one exit.
std::vector<uint32_t> immediateDominators(const Search &search) {
  size_t count = search.parent.size();
  std::vector<uint32_t> semi(count);
  std::iota(semi.begin(), semi.end(), 0);
  std::vector<uint32_t> best = semi;
  std::vector<uint32_t> ancestor(count, kNone);
  std::vector<uint32_t> dominator(count, 0);
  Graph waiting(count);

  auto lowestOnPath = [&](uint32_t node) {
    SmallVector<uint32_t, 16> path;
    for (uint32_t at = node; ancestor[at] != kNone && ancestor[ancestor[at]] != kNone;
         at = ancestor[at])
      path.push_back(at);
    for (uint32_t at : llvm::reverse(path)) {
      if (semi[best[ancestor[at]]] < semi[best[at]])
        best[at] = best[ancestor[at]];
      ancestor[at] = ancestor[ancestor[at]];
    }
    return best[node];
  };
  for (uint32_t node = count - 1; node > 0; --node) {
    for (uint32_t from : search.predecessors[node])
      semi[node] = std::min(semi[node], semi[lowestOnPath(from)]);
    waiting[semi[node]].push_back(node);
    uint32_t parent = ancestor[node] = search.parent[node];
    for (uint32_t each : std::exchange(waiting[parent], {})) {
      uint32_t lowest = lowestOnPath(each);
      dominator[each] = semi[lowest] < semi[each] ? lowest : parent;
    }
  }
  for (uint32_t node = 1; node < count; ++node)
    if (dominator[node] != semi[node])
      dominator[node] = dominator[dominator[node]];
  return dominator;
}

} // namespace

Dominance::Dominance(ArrayRef<ArrayRef<Operation *>> runs) {
  Graph successors = successorsOf(runs);
  Search search(successors);
  std::vector<uint32_t> dominator = immediateDominators(search);

  // A dominator has a lower number than the blocks that it dominates.
  std::vector<uint32_t> sizes(dominator.size(), 1);
  for (size_t node = dominator.size() - 1; node > 0; --node)
    sizes[dominator[node]] += sizes[node];
  std::vector<uint32_t> nextFree(dominator.size(), 0);
  spans.resize(successors.size());
  for (size_t node = 0; node < dominator.size(); ++node) {
    uint32_t start = nextFree[dominator[node]];
    nextFree[dominator[node]] += sizes[node];
    nextFree[node] = start + 1;
    spans[search.blockOf[node]] = {start, sizes[node]};
  }
}

} // namespace alsp::document
