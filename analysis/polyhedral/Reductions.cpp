#include "polyhedral/Reductions.h"

#include "ir/Interfaces.h"
#include "polyhedral/memory/FootprintIndex.h"

#include <map>
#include <set>

namespace alsp::polyhedral {

using namespace ir;

struct UseIndex {
  struct Use {
    Index statement = 0;
    size_t operand = 0;
  };

  explicit UseIndex(const Nest &nest) {
    for (auto [i, statement] : llvm::enumerate(nest.statements))
      for (auto [operand, use] : llvm::enumerate(statement.uses))
        uses[use.value].push_back({static_cast<Index>(i), operand});
  }

  /// The uses are in the order of the text.
  static ArrayRef<Use> usesOf(const Nest &nest, const Value &value) {
    if (!nest.useIndex)
      nest.useIndex = std::make_shared<UseIndex>(nest);
    auto found = nest.useIndex->uses.find(&value);
    return found == nest.useIndex->uses.end() ? ArrayRef<Use>() : found->second;
  }

  llvm::DenseMap<const Value *, SmallVector<Use, 1>> uses;
};

namespace {

/// Follows values through the operations that accumulate in them.
class ReductionTracer {
public:
  using Use = UseIndex::Use;
  /// What the values have met so far.
  struct Trace {
    std::optional<dialects::ReductionKind> kind;
    bool isConditional = false;

    std::optional<Reduction> reduction() const {
      return kind ? std::optional(Reduction{*kind, isConditional}) : std::nullopt;
    }
  };

  explicit ReductionTracer(const Nest &nest) : nest(nest) {}

  /// Returns the first use of the accumulated value that does not accumulate in it, provided that
  /// this is its only one, and stands directly in `place`.
  std::optional<Use> follow(const Value &value, Index place, Trace &trace) const {
    return follow(usesOf(value), place, trace);
  }

  /// Whether an `affine.for` only accumulates in one of its `iter_args`.
  bool passesThroughLoop(Index loop, size_t position, Trace &trace) const {
    const Statement &statement = nest.statements[loop];
    ArrayRef<Value> arguments = statement.op->regions[0].arguments;
    return position + 1 < arguments.size() &&
           yieldedAs(usesOf(arguments[position + 1]), statement.bodies[0], trace) == position;
  }

private:
  ArrayRef<Use> usesOf(const Value &value) const { return UseIndex::usesOf(nest, value); }

  /// The statement in `place` that holds this one, or `kNone`.
  Index holderOf(Index statement, Index place) const {
    while (statement != kNone && nest.statements[statement].place != place)
      statement = nest.statements[statement].parent;
    return statement;
  }

  std::optional<size_t> yieldedAs(ArrayRef<Use> all, Index place, Trace &trace) const {
    std::optional<Use> last = follow(all, place, trace);
    return last && nest.statements[last->statement].op->has(trait::kTerminator) == Proof::Yes
               ? std::optional(last->operand)
               : std::nullopt;
  }

  /// Returns the result that both branches give the value to.
  std::optional<size_t> passThroughIf(Index index, ArrayRef<Use> all, Trace &trace) const {
    ArrayRef<Index> branches = nest.statements[index].bodies;
    ArrayRef<Use> first =
        all.take_while([&](Use use) { return holderOf(use.statement, branches[0]) != kNone; });
    std::optional<size_t> result = yieldedAs(first, branches[0], trace);
    trace.isConditional = true;
    return result == yieldedAs(all.drop_front(first.size()), branches[1], trace) ? result
                                                                                 : std::nullopt;
  }

  std::optional<Use> follow(ArrayRef<Use> all, Index place, Trace &trace) const {
    for (Index previous = 0; !all.empty();) {
      Index index = holderOf(all.front().statement, place);
      // In a graph region, a use may come before its definition.
      if (index == kNone || index <= previous || holderOf(all.back().statement, place) != index)
        return std::nullopt;
      previous = index;
      const Operation &user = *nest.statements[index].op;
      std::optional<size_t> result;
      if (controlOf(user) == Control::IntegerSet) {
        result = passThroughIf(index, all, trace);
      } else if (all.size() > 1 || all[0].statement != index) {
        return std::nullopt;
      } else if (isSequentialAffineLoop(user)) {
        size_t bounds = user.operands.size() - user.results.size();
        if (all[0].operand >= bounds && passesThroughLoop(index, all[0].operand - bounds, trace))
          result = all[0].operand - bounds;
      } else if (std::optional<dialects::ReductionKind> kind =
                     dialects::reductionKindCombinedBy(user)) {
        if (std::exchange(trace.kind, kind).value_or(*kind) == kind)
          result = 0;
      } else {
        return all[0];
      }
      if (!result || *result >= user.results.size())
        return std::nullopt;
      all = usesOf(user.results[*result]);
    }
    return std::nullopt;
  }

  const Nest &nest;
};

/// Whether it loads or stores one scalar, which is the same throughout a loop of this depth.
bool isFixedElement(const Nest &nest, const Access &access, unsigned depth) {
  std::optional<ElementAccess> element = elementAccessOf(*nest.statements[access.statement].op);
  return element && !element->vector && access.kind != Access::Kind::Atomic &&
         access.frameDepth < depth && nest.buffers[access.buffer].depth < depth &&
         llvm::all_of(
             access.coordinates,
             [&](const LinearForm &each) { return nest.depthOf(each) < depth; });
}

/// Whether only `affine.for` and `affine.if` stand between a statement and the loop around it.
bool runsInOrder(const Nest &nest, Index statement, Index loop) {
  for (Index outer = nest.statements[statement].parent; outer != loop;
       outer = nest.statements[outer].parent)
    if (const Operation &op = *nest.statements[outer].op;
        !isSequentialAffineLoop(op) && controlOf(op) != Control::IntegerSet)
      return false;
  return true;
}

/// The accesses are all those of one element in the loop.
std::optional<Reduction> reductionIn(const Nest &nest, Index loop,
                                     ArrayRef<const Access *> accesses) {
  if (accesses.size() % 2 != 0)
    return std::nullopt;
  ReductionTracer::Trace trace;
  for (; !accesses.empty(); accesses = accesses.drop_front(2)) {
    const Statement &load = nest.statements[accesses[0]->statement];
    if (accesses[0]->writes() || !accesses[1]->writes() || load.op->results.size() != 1 ||
        !runsInOrder(nest, accesses[0]->statement, loop))
      return std::nullopt;
    std::optional<ReductionTracer::Use> last =
        ReductionTracer(nest).follow(load.op->results[0], load.place, trace);
    if (!last || last->statement != accesses[1]->statement || last->operand != 0)
      return std::nullopt;
    trace.isConditional |= !nest.places[load.place].guards.empty();
  }
  return trace.reduction();
}

} // namespace

std::optional<std::pair<Index, size_t>> onlyUseOf(const Nest &nest, Index within,
                                                  const Value &value) {
  std::optional<std::pair<Index, size_t>> only;
  for (auto [statement, operand] : UseIndex::usesOf(nest, value))
    if (statement > within && statement < nest.statements[within].end &&
        std::exchange(only, std::pair(statement, operand)))
      return std::nullopt;
  return only;
}

const Operation *accumulatorOf(const Nest &nest, const Access &a, const Access &b) {
  const Access &read = a.writes() ? b : a;
  const Access &write = a.writes() ? a : b;
  const Statement &load = nest.statements[read.statement];
  if (read.writes() || load.op->results.size() != 1 || load.parent == kNone ||
      read.frame != write.frame || read.coordinates != write.coordinates ||
      nest.placeOf(read) != nest.placeOf(write) || !read.doubt.empty() || !write.doubt.empty())
    return nullptr;
  // Any other operation may do more with the value than to move it.
  if (!elementAccessOf(*load.op) || !elementAccessOf(*nest.statements[write.statement].op))
    return nullptr;
  auto use = onlyUseOf(nest, load.parent, load.op->results[0]);
  const Operation *combiner = use ? nest.statements[use->first].op : nullptr;
  if (!combiner || !dialects::reductionKindCombinedBy(*combiner) || combiner->results.size() != 1)
    return nullptr;
  auto stored = onlyUseOf(nest, load.parent, combiner->results[0]);
  if (!stored || stored->first != write.statement || stored->second != 0)
    return nullptr;
  // In `S = S + S`, only the later load accumulates. The other is a read like any.
  const Value *addend = nest.statements[use->first].uses[1 - use->second].value;
  for (auto other = std::ranges::upper_bound(nest.accesses, read.statement, {}, &Access::statement);
       other != nest.accesses.end() && other->statement < use->first; ++other)
    if (nest.statements[other->statement].op->results.data() == addend &&
        other->frame == read.frame && other->coordinates == read.coordinates)
      return nullptr;
  return combiner;
}

std::optional<Reduction> reductionOf(const Nest &nest, Index loop, size_t position) {
  ReductionTracer::Trace trace;
  return ReductionTracer(nest).passesThroughLoop(loop, position, trace) ? trace.reduction()
                                                                        : std::nullopt;
}

std::vector<MemoryReduction> memoryReductionsOf(Solver &solver, Index loop) {
  const Nest &nest = solver.nest;
  unsigned depth = nest.variable(nest.variablesOf(loop)[0]).depth;
  std::vector<Footprint> footprints;
  std::map<std::vector<int64_t>, size_t> positions;
  std::vector<SmallVector<const Access *, 2>> elements;
  for (const Access &access : nest.accessesIn(loop)) {
    const Footprint &footprint = footprints.emplace_back(nest, access);
    if (!isFixedElement(nest, access, depth))
      continue;
    size_t position = positions.try_emplace(footprint.key(), elements.size()).first->second;
    elements.resize(positions.size());
    elements[position].push_back(&access);
  }
  if (elements.empty())
    return {};

  BufferFacts facts{solver};
  FootprintIndex index(facts);
  for (const Footprint &footprint : footprints)
    index.insert(footprint);
  std::vector<MemoryReduction> found;
  for (const SmallVector<const Access *, 2> &accesses : elements) {
    std::optional<Reduction> reduction = reductionIn(nest, loop, accesses);
    if (!reduction)
      continue;
    Footprint element(nest, *accesses[0]);
    element.place = nest.statements[loop].bodies[0];
    if (!index.find(element, [&](const Footprint &other) {
          return llvm::binary_search(accesses, other.access);
        }))
      found.push_back({*reduction, accesses});
  }
  return found;
}

Independence checkCarriedApartFrom(Solver &solver, Index loop, ArrayRef<MemoryReduction> reductions,
                                   bool explains) {
  const Nest &nest = solver.nest;
  std::set<Index> others(nest.obstaclesIn(loop).begin(), nest.obstaclesIn(loop).end());
  for (const Access &access : nest.accessesIn(loop))
    others.insert(access.statement);
  for (const MemoryReduction &reduction : reductions)
    for (const Access *access : reduction.accesses)
      others.erase(access->statement);
  Schedule schedule{.first = loop, .last = loop};
  for (Index statement : others)
    schedule.parts.push_back(
        {statement, {Schedule::Term::unordered(LinearForm::of(nest.variablesOf(loop)[0]))}});
  return checkOrder(solver, schedule, explains);
}

} // namespace alsp::polyhedral
