#include "transforms/fusion/MergeLoops.h"

#include "module/Names.h"
#include "module/SourceText.h"
#include "transforms/fusion/Bodies.h"

namespace alsp::transforms {

using namespace ir;
using dialects::ForOp;

namespace {

Op &peeledCopy(LoopBuilder &b, const Op &loop, const Peel &peel) {
  if (const std::optional<Clamp> &clamp = peel.clamp) {
    Name variable = loop.regions[0].arguments[0].name;
    b.inputs.bind(clamp->value, b.extremum(clamp->isMax, clamp->entries,
                                           module::stemOf(variable, clamp->isLower ? "lb" : "ub")));
  }
  module::ValueMap map;
  Op &copy = cloneBare(b, loop, map);
  b.setBounds(copy, peel.extent);
  shiftBody(b, copy, peel.shift, copy.entry());
  return copy;
}

/// The carried values pass from the copy before a loop, through the loop, to the copy after it.
void peelLoops(LoopBuilder &b, ArrayRef<Op *> loops, const FusedRange &range) {
  for (auto [loop, peels] : llvm::zip(loops, range.peels)) {
    if (!peels.before)
      continue;
    Op &copy = peeledCopy(b, *loop, *peels.before);
    copy.results = b.partialResults(loop->results);
    b.setInits(*loop, module::usesOf(copy.results));
  }
  b.insertAfter(*loops[0]);
  for (auto [loop, peels] : llvm::zip(loops, range.peels)) {
    if (!peels.after)
      continue;
    Op &copy = peeledCopy(b, *loop, *peels.after);
    copy.results = b.takeResults(*loop);
    b.setInits(copy, module::usesOf(loop->results));
  }
}

/// Gives the first loop the carried values and the results of all. Returns what stands for their
/// arguments.
module::ValueMap joinArguments(LoopBuilder &b, ArrayRef<Op *> loops) {
  Op &first = *loops[0];
  SmallVector<const Value *> variables;
  SmallVector<const Value *> carried;
  SmallVector<const Value *> oldResults;
  Operands inits;
  for (const Op *loop : loops) {
    variables.push_back(loop->regions[0].arguments.data());
    llvm::append_range(carried, llvm::make_pointer_range(ForOp{*loop}.carried()));
    llvm::append_range(oldResults, llvm::make_pointer_range(loop->results));
    llvm::append_range(inits, ForOp{*loop}.inits());
  }
  module::ValueMap map;
  if (oldResults.size() > first.results.size()) {
    SmallVector<Value> arguments{*variables[0]};
    llvm::append_range(arguments, llvm::make_pointee_range(carried));
    setCarried(b, first, arguments, inits);
    SmallVector<Value> results;
    for (const Value *old : oldResults)
      results.push_back(old->name ? *old : b.value(old->type, "unused"));
    first.results = copyInto<Value>(b.module.arena, results);
    for (auto [old, result] : llvm::zip(oldResults, first.results))
      b.module.replaceAllUses(*old, module::useOf(result));
    for (auto [old, argument] : llvm::zip(carried, ForOp{first}.carried()))
      map[old] = module::useOf(argument);
  }
  for (const Value *variable : variables)
    map[variable] = module::useOf(first.regions[0].arguments[0]);
  return map;
}

/// The comments before a loop go before what was its body.
void passCommentsOn(const module::Module &module, const Op &loop, Op &first) {
  for (const module::Gap &gap : {loop.inherited, loop.before})
    if (first.inherited.range.empty() && !gap.range.empty() &&
        !module::commentsIn(module.snapshot.text(), gap.range).empty())
      first.inherited = gap;
}

void joinBodies(LoopBuilder &b, ArrayRef<Op *> loops) {
  module::ValueMap map = joinArguments(b, loops);
  module::Block &body = loops[0]->entry();
  Op *ownYield = body.terminator();
  Operands yielded;
  for (Op *loop : loops) {
    module::Block &block = loop->entry();
    for (Op &op : block.ops)
      remapUses(b, op, map);
    llvm::append_range(yielded, yieldedBy(block));
    if (Op *yield = block.terminator())
      erase(*yield);
    if (loop == loops[0])
      continue;
    if (!block.ops.empty())
      passCommentsOn(b.module, *loop, block.ops.front());
    while (!block.ops.empty())
      body.append(block.ops.front());
    erase(*loop);
  }
  if (!ownYield)
    return b.yield(body, yielded);
  body.append(*ownYield);
  if (yielded.size() > ownYield->operands.size())
    b.module.setOperands(*ownYield, yielded);
}

} // namespace

void mergeLoops(LoopBuilder &b, ArrayRef<Op *> loops, ArrayRef<Span> spans,
                const FusedRange &range) {
  Op &first = *loops[0];
  // Out of the way, the other loops cannot be taken for part of what replaces the first.
  module::Block &aside = *b.module.makeBody(first.parent(), 1).blocks[0];
  for (Op *loop : loops.drop_front())
    aside.append(*loop);
  b.rewrite(first, [&] {
    peelLoops(b, loops, range);
    // At the start of the fused body, a shifted variable is in sight of inner loops that move up.
    for (auto [loop, span] : llvm::zip(loops, spans))
      shiftBody(b, *loop, span.shift, first.entry());
    if (range.common)
      b.setBounds(first, *range.common);
    joinBodies(b, loops);
  });
}

} // namespace alsp::transforms
