// Before: affine.for %i = 0 to 8 { FIRST(%i) SECOND(%i) }
// After:  affine.for %i = 0 to 8 { FIRST(%i) }
//         affine.for %i = 0 to 8 { SECOND(%i) }

#include "module/Names.h"
#include "transforms/fusion/Bodies.h"
#include "transforms/fusion/Fusion.h"
#include "transforms/fusion/Partition.h"

namespace alsp::transforms {

using namespace ir;

namespace {

/// For each statement, the first part that has it. That part gets the original.
std::vector<size_t> homesOf(const Partition &partition) {
  std::vector<size_t> homes(partition.statements.size());
  for (size_t part = partition.parts.size(); part-- > 0;)
    for (size_t statement : partition.parts[part].statements)
      homes[statement] = part;
  return homes;
}

class Distributor {
public:
  Distributor(LoopBuilder &b, Op &loop, const Partition &partition)
      : b(b), loop(loop), partition(partition), homes(homesOf(partition)),
        arguments(loop.regions[0].arguments), results(loop.results),
        inits(dialects::ForOp{loop}.inits()), yielded(yieldedBy(loop.entry())) {}

  void run() {
    for (Op *op : partition.statements)
      erase(*op);
    // A statement is copied before its original is changed, so the first part comes last.
    std::vector<Op *> loops(partition.parts.size(), &loop);
    for (size_t part = loops.size(); part-- > 0;) {
      module::ValueMap map;
      if (part > 0) {
        b.insertAfter(loop);
        loops[part] = &cloneBare(b, loop, map);
        loops[part]->bodies[0]->opening = loops[part]->bodies[0]->closing = {};
      }
      fill(*loops[part], part, map);
    }
    if (!results.empty())
      renameClashes(b.context(), loops);
  }

private:
  void fill(Op &target, size_t position, module::ValueMap &map) {
    const Partition::Part &part = partition.parts[position];
    if (!results.empty())
      takeCarried(target, part.carried, map);
    Op *yield = target.entry().terminator();
    yield ? b.insertBefore(*yield) : b.insertAtEnd(target.entry());
    for (size_t statement : part.statements) {
      Op &op = *partition.statements[statement];
      if (homes[statement] == position) {
        b.insert(op);
        remapUses(b, op, map);
      } else {
        cloneBare(b, op, map);
      }
    }
    if (results.empty())
      return;
    Operands values;
    for (size_t i : part.carried)
      values.push_back(b.lookup(map, yielded[i]));
    if (values.empty())
      erase(*yield);
    else if (values.size() < results.size())
      b.module.setOperands(*yield, values);
    else
      llvm::copy(values, yield->operands.begin());
  }

  void takeCarried(Op &target, ArrayRef<size_t> carried, module::ValueMap &map) {
    SmallVector<Value> ownArguments{arguments[0]};
    SmallVector<Value> ownResults;
    Operands ownInits;
    for (size_t i : carried) {
      ownArguments.push_back(arguments[i + 1]);
      ownInits.push_back(inits[i]);
      Value &result = ownResults.emplace_back(results[i]);
      if (result.packSize > 1 && carried.size() < results.size())
        result = b.value(result.type, module::stemOf(result.name, say(result.number)));
    }
    setCarried(b, target, ownArguments, ownInits);
    target.results = copyInto<Value>(b.module.arena, ownResults);
    map[arguments.data()] = module::useOf(target.regions[0].arguments[0]);
    for (auto [own, i] : llvm::enumerate(carried)) {
      map[&arguments[i + 1]] = module::useOf(target.regions[0].arguments[own + 1]);
      b.module.replaceAllUses(results[i], module::useOf(target.results[own]));
    }
  }

  LoopBuilder &b;
  Op &loop;
  const Partition &partition;
  std::vector<size_t> homes;
  ArrayRef<Value> arguments;
  ArrayRef<Value> results;
  Operands inits;
  Operands yielded;
};

size_t growthOf(const LoopView &loop, const Partition &partition) {
  std::vector<size_t> homes = homesOf(partition);
  size_t header = loop.op.regions[0].range.begin - loop.op.range.begin;
  size_t growth = (partition.parts.size() - 1) * header;
  for (auto [position, part] : llvm::enumerate(partition.parts))
    for (size_t statement : part.statements)
      growth += homes[statement] == position ? 0 : partition.statements[statement]->range.size();
  return growth;
}

} // namespace

Plan distribute(const LoopView &loop) {
  if (loop.isParallel())
    return {"it is an affine.parallel; make it sequential first"};
  Partition partition = partitionOf(loop);
  if (!partition.refusal.empty())
    return {partition.refusal};
  if (partition.parts.empty())
    return Plan::needless(
        "its body is one statement, or statements that pass values to each other");
  Plan plan{.growth = growthOf(loop, partition)};
  plan.apply = [&op = loop.op, partition = std::move(partition)](LoopBuilder &b) {
    Distributor(b, op, partition).run();
  };
  return plan;
}

Pass makeDistribute(PassOptions &) {
  return onLoops(LoopPass::Takes::EveryFor, "distributed", distribute);
}

} // namespace alsp::transforms
