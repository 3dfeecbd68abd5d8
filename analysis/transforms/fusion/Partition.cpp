#include "transforms/fusion/Partition.h"

#include "ir/Interfaces.h"
#include "polyhedral/Dependences.h"
#include "polyhedral/Overlaps.h"
#include "transforms/fusion/Bodies.h"

#include "llvm/ADT/IntEqClasses.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SCCIterator.h"

namespace alsp::transforms {

using namespace ir;
using polyhedral::Access;

namespace {

/// The most copies of pure operations that one distribution makes.
constexpr size_t kMostPureCopies = 1'000'000;

/// Statements and carried values that values join, as a node of the graph of dependences.
struct Cluster {
  std::vector<size_t> members;
  std::vector<const Access *> accesses;
  /// It writes memory or carries a value, so it is worth a loop of its own.
  bool hasOutcome = false;
  /// The clusters that must not run after it.
  std::vector<Cluster *> sources;
};

struct ClusterGraph {
  using NodeRef = Cluster *;
  using ChildIteratorType = std::vector<Cluster *>::iterator;
  // NOLINTBEGIN(readability-identifier-naming): LLVM's graph algorithms need these names.
  static ChildIteratorType child_begin(Cluster *node) { return node->sources.begin(); }
  static ChildIteratorType child_end(Cluster *node) { return node->sources.end(); }
  // NOLINTEND(readability-identifier-naming)
  static Cluster *getEntryNode(Cluster *root) { return root; }
};

using Clusters = std::vector<Cluster *>;

bool isCopyable(const Op &op) {
  return isSpeculatable(op) || (op.regions.empty() && op.has(trait::kMayTrap) == Proof::Yes);
}

/// Its nodes are the statements of the body, followed by the carried values.
class Partitioner {
public:
  explicit Partitioner(const LoopView &loop) : loop(loop), solver(loop.solver) {
    module::Block &body = loop.op.entry();
    for (Op &op : body.ops)
      if (&op != body.terminator())
        result.statements.push_back(&op);
  }

  Partition run() {
    followValues();
    makeClusters();
    if (llvm::count_if(clusters, std::mem_fn(&Cluster::hasOutcome)) < 2)
      return {};
    if (std::string obstacle = obstacleIn(loop.nest, loop.index); !obstacle.empty())
      return {.refusal = obstacle};
    // The dependences between neighbours on one buffer nearly always give a legal order. Other
    // pairs are asked about only if it turns out not to be.
    constexpr size_t kNear = 4;
    std::vector<Clusters> order;
    for (auto [farthest, pairsAll] :
         {std::pair(kNear, false), std::pair(SIZE_MAX, false), std::pair(SIZE_MAX, true)}) {
      order = findOrder(farthest, pairsAll);
      if (order.size() < 2)
        break;
      if (check(order, /*explains=*/false).holds == Proof::Yes)
        return withParts(order);
    }
    order.clear();
    for (Cluster &cluster : clusters)
      order.push_back({&cluster});
    std::string reason = check(order, /*explains=*/true).reason;
    return {.refusal = reason.empty() ? polyhedral::kOverBudget.str() : reason};
  }

private:
  size_t statementCount() const { return result.statements.size(); }

  /// A pure operation that needs no other kind of statement can be copied, and so joins nothing.
  void followValues() {
    size_t count = statementCount() + loop.carried.size();
    joined.grow(count);
    isCopied.resize(count);
    copiesNeeded.resize(count);
    llvm::DenseMap<const Value *, size_t> definers;
    for (auto [i, value] : llvm::enumerate(loop.carried))
      definers[&value] = statementCount() + i;
    auto note = [&](size_t user, const Operand &operand) {
      auto found = definers.find(loop.module.current(operand).value);
      if (found == definers.end())
        return;
      if (isCopied[found->second]) {
        copiesNeeded[user].push_back(found->second);
      } else {
        joined.join(user, found->second);
        isCopied[user] = false;
      }
    };
    for (auto [i, statement] : llvm::enumerate(result.statements)) {
      isCopied[i] = isCopyable(*statement);
      walkWith(*statement, [&, i = i](const Op &op) {
        for (const Operand &operand : op.operands)
          note(i, operand);
      });
      for (const Value &value : statement->results)
        definers[&value] = i;
    }
    for (auto [i, operand] : llvm::enumerate(yieldedBy(loop.op.entry())))
      note(statementCount() + i, operand);
  }

  void makeClusters() {
    const polyhedral::Nest &nest = loop.nest;
    llvm::DenseMap<Offset, SmallVector<const Access *, 1>> accessesAt;
    for (const Access &access : nest.accessesIn(loop.index))
      accessesAt[nest.statements[access.statement].range().begin].push_back(&access);
    llvm::DenseSet<Offset> obstacles;
    for (Index obstacle : nest.obstaclesIn(loop.index))
      obstacles.insert(nest.statements[obstacle].range().begin);

    llvm::DenseMap<unsigned, size_t> positions;
    for (size_t node = 0; node < isCopied.size(); ++node) {
      if (isCopied[node])
        continue;
      auto [position, isNew] = positions.try_emplace(joined.findLeader(node), clusters.size());
      Cluster &cluster = isNew ? clusters.emplace_back() : clusters[position->second];
      cluster.members.push_back(node);
      if (node >= statementCount()) {
        cluster.hasOutcome = true;
        continue;
      }
      walkWith(*result.statements[node], [&](const Op &op) {
        cluster.hasOutcome |= obstacles.contains(op.range.begin);
        for (const Access *access : accessesAt.lookup(op.range.begin)) {
          cluster.accesses.push_back(access);
          cluster.hasOutcome |= access->writes();
        }
      });
    }
  }

  /// Whether the groups may run one after another. The premise is that of this answer alone.
  polyhedral::Independence check(ArrayRef<Clusters> order, bool explains) {
    polyhedral::Schedule schedule{.first = loop.index, .last = loop.index};
    schedule.keepsOrderWithinParts = true;
    for (auto [time, group] : llvm::enumerate(order))
      for (const Cluster *cluster : group)
        for (const Access *access : cluster->accesses)
          if (schedule.parts.empty() || schedule.parts.back().statement != access->statement)
            schedule.parts.push_back({access->statement, {{static_cast<int64_t>(time)}}});
    solver.premise = premise;
    return checkOrder(solver, schedule, explains);
  }

  /// Finds the dependences between clusters that touch one buffer. Near ones are asked about first,
  /// and those that are known to lie on one cycle are not, so that a long body costs little.
  void link(ArrayRef<std::pair<size_t, bool>> users, size_t farthest) {
    auto isOneCycle = [&] {
      return llvm::all_of(users, [&](const auto &each) {
        return cycles.findLeader(each.first) == cycles.findLeader(users[0].first);
      });
    };
    auto feeds = [&](Cluster &source, Cluster &target) {
      if (check({{&target}, {&source}}, /*explains=*/false).holds == Proof::Yes)
        return false;
      target.sources.push_back(&source);
      return true;
    };
    if (llvm::none_of(users, [](const auto &each) { return each.second; }))
      return;
    for (size_t gap = 1; gap < users.size() && gap <= farthest && !isOneCycle(); ++gap) {
      for (auto [early, late] : llvm::zip(users, users.drop_front(gap))) {
        if (!solver.spendOnShortcut())
          return;
        if ((!early.second && !late.second) ||
            cycles.findLeader(early.first) == cycles.findLeader(late.first) ||
            !asked.insert({early.first, late.first}).second)
          continue;
        bool goesForward = feeds(clusters[early.first], clusters[late.first]);
        if (feeds(clusters[late.first], clusters[early.first]) && goesForward)
          cycles.join(early.first, late.first);
      }
    }
  }

  std::vector<Clusters> findOrder(size_t farthest, bool pairsAll) {
    // Each buffer has the clusters that touch it, and whether they write it.
    llvm::MapVector<Index, std::vector<std::pair<size_t, bool>>> users;
    for (auto [i, cluster] : llvm::enumerate(clusters)) {
      for (const Access *access : cluster.accesses) {
        auto &list = users[pairsAll ? 0 : access->buffer];
        if (list.empty() || list.back().first != i)
          list.emplace_back(i, false);
        list.back().second |= access->writes();
      }
    }
    cycles.grow(clusters.size());
    for (const auto &[buffer, list] : users)
      link(list, farthest);

    // A component is found after all that it depends on, and otherwise in the order of the text.
    Cluster root;
    for (Cluster &cluster : clusters) {
      root.sources.push_back(&cluster);
      llvm::sort(cluster.sources);
    }
    std::vector<Clusters> order;
    bool isOpen = false;
    for (auto each = llvm::scc_iterator<Cluster *, ClusterGraph>::begin(&root);
         each->front() != &root; ++each) {
      if (!isOpen)
        order.emplace_back();
      llvm::append_range(order.back(), *each);
      isOpen = llvm::none_of(*each, std::mem_fn(&Cluster::hasOutcome));
    }
    // What has no outcome goes with the part after it, or else with the last.
    if (isOpen) {
      llvm::append_range(order[order.size() - 2], order.back());
      order.pop_back();
    }
    return order;
  }

  /// Adds the pure operations that the nodes need, and returns how many those are.
  size_t addCopies(std::vector<size_t> &nodes) const {
    llvm::DenseSet<size_t> seen(nodes.begin(), nodes.end());
    size_t before = nodes.size();
    for (size_t i = 0; i < nodes.size(); ++i)
      for (size_t needed : copiesNeeded[nodes[i]])
        if (seen.insert(needed).second)
          nodes.push_back(needed);
    return nodes.size() - before;
  }

  Partition withParts(ArrayRef<Clusters> order) {
    std::vector<bool> isUsed(isCopied.size());
    for (ArrayRef<size_t> needs : copiesNeeded)
      for (size_t needed : needs)
        isUsed[needed] = true;
    size_t copies = 0;
    for (const Clusters &group : order) {
      std::vector<size_t> nodes;
      for (const Cluster *cluster : group)
        llvm::append_range(nodes, cluster->members);
      // What nothing uses stays in the first loop.
      for (size_t node = 0; result.parts.empty() && node < isCopied.size(); ++node)
        if (isCopied[node] && !isUsed[node])
          nodes.push_back(node);
      if (copies += addCopies(nodes); copies > kMostPureCopies)
        return {.refusal = "its parts would need over a million copies of pure operations"};
      llvm::sort(nodes);
      Partition::Part &part = result.parts.emplace_back();
      for (size_t node : nodes)
        node < statementCount() ? part.statements.push_back(node)
                                : part.carried.push_back(node - statementCount());
    }
    return std::move(result);
  }

  const LoopView &loop;
  polyhedral::Solver &solver;
  polyhedral::Premise premise = solver.premise;
  Partition result;
  llvm::IntEqClasses joined;
  std::vector<bool> isCopied;
  std::vector<SmallVector<size_t, 2>> copiesNeeded;
  std::vector<Cluster> clusters;
  /// Joins the clusters that are known to depend on each other.
  llvm::IntEqClasses cycles;
  llvm::DenseSet<std::pair<size_t, size_t>> asked;
};

} // namespace

Partition partitionOf(const LoopView &loop) { return Partitioner(loop).run(); }

} // namespace alsp::transforms
