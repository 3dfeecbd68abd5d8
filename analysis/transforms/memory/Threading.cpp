#include "transforms/memory/Threading.h"

#include "module/Names.h"
#include "transforms/memory/Mover.h"

#include "llvm/ADT/StringExtras.h"

namespace alsp::transforms {

using namespace ir;

namespace {

class Threader {
public:
  Threader(LoopBuilder &b, MemoryModel &model, Op &loop, const LoopContents &contents,
           ArrayRef<CarriedElement> elements)
      : b(b), model(model), loop(loop), elements(elements) {
    for (const Value *value : llvm::make_first_range(contents.definers))
      ++nameCounts[value->name];
    for (auto [i, element] : llvm::enumerate(elements)) {
      loaded.push_back(element.load->op->results[0]);
      for (const MemoryUse *use : element.uses) {
        elementOf[use->op] = i;
        for (const Op *op = use->op; use->writes && op != &loop;)
          if (SmallVector<size_t, 2> &list = changedBy[op = op->parent()];
              list.empty() || list.back() != i)
            list.push_back(i);
      }
      const Op *innermost = element.load->op->parent();
      while (innermost != &loop &&
             !(dialects::isOp<dialects::ForOp>(*innermost) &&
               llvm::is_contained(ArrayRef(changedBy[innermost]).take_back(), i)))
        innermost = innermost->parent();
      namesakes.push_back(innermost);
    }
  }

  void run() {
    SmallVector<MutableArrayRef<Value>> firsts;
    for (size_t i = 0; i < elements.size(); ++i) {
      firsts.push_back(b.pack(loaded[i].type, stemOf(i, "init")));
      values.push_back(module::useOf(firsts.back()[0]));
    }
    passThroughLoop(loop);
    Index place = model.nest.statements[model.statementOf(loop)].place;
    b.insertAfter(loop);
    for (auto [element, first, last] : llvm::zip(elements, firsts, values)) {
      element.load->op->results = first;
      loop.block->insert(loop.getIterator(), *element.load->op);
      module::rebind(element.store->stored(), last);
      b.insert(*element.store->op);
      element.load->place = element.store->place = place;
    }
  }

private:
  bool hasOwnName(size_t element) const {
    Name name = loaded[element].name;
    return name && !llvm::isDigit(name.text()[1]);
  }

  std::string stemOf(size_t element, StringRef suffix) const {
    StringRef stem = hasOwnName(element) ? loaded[element].name.text().substr(1) : "acc";
    // The load has already left an inner loop.
    if (module::hasSuggestedName(loaded[element]))
      stem.consume_back("_init");
    return suffix.empty() ? stem.str() : say(stem, "_", suffix);
  }

  /// The innermost loop calls its argument as the load called its result, so its body reads as it
  /// did. The others add the name of their variable.
  Value argumentFor(const Op &op, size_t element) {
    Value old = loaded[element];
    if (&op != namesakes[element])
      return b.value(old.type, stemOf(element, plainStemOf(op.regions[0].arguments[0].name)));
    bool isFree =
        old.name && nameCounts.lookup(old.name) == 1 && !b.module.looseNames.contains(old.name);
    return isFree ? Value{.name = old.name, .type = old.type, .isTentative = old.isTentative}
                  : b.value(old.type, stemOf(element, ""));
  }

  /// Returns the added ones, in their new place.
  ArrayRef<Value> extend(MutableArrayRef<Value> &list, ArrayRef<Value> added) {
    SmallVector<Value> all(list.begin(), list.end());
    llvm::append_range(all, added);
    MutableArrayRef<Value> old = std::exchange(list, copyInto<Value>(b.module.arena, all));
    for (auto [before, after] : llvm::zip(old, list))
      b.module.replaceAllUses(before, module::useOf(after));
    return list.take_back(added.size());
  }

  Operands valuesOf(ArrayRef<size_t> changed) const {
    return Operands(llvm::map_range(changed, [&](size_t i) { return values[i]; }));
  }

  void addOperands(Op &op, ArrayRef<size_t> changed) {
    Operands operands(op.operands.begin(), op.operands.end());
    llvm::append_range(operands, valuesOf(changed));
    b.module.setOperands(op, operands);
  }

  void yield(module::Block &block, ArrayRef<size_t> changed) {
    if (Op *terminator = block.terminator())
      addOperands(*terminator, changed);
    else
      b.yield(block, valuesOf(changed));
  }

  void addResults(Op &op, ArrayRef<size_t> changed, StringRef suffix) {
    if (!op.results.empty() && !op.results[0].name)
      op.results = b.pack(typesOf(op.results), "unused");
    SmallVector<Value> added;
    for (size_t i : changed)
      added.push_back(b.value(loaded[i].type, stemOf(i, suffix)));
    for (auto [i, result] : llvm::zip(changed, extend(op.results, added)))
      values[i] = module::useOf(result);
    op.isUntouched = false;
  }

  void passThroughLoop(Op &op) {
    SmallVector<size_t, 2> changed = changedBy.lookup(&op);
    SmallVector<int64_t> sizes{std::ssize(op.group(size_t{0})), std::ssize(op.group(1)),
                               std::ssize(op.results) + std::ssize(changed)};
    addOperands(op, changed);
    b.module.setAttribute(
        op, kSegmentSizes,
        Attribute::denseArray(b.context(), Type::integer(b.context(), 32), sizes));
    SmallVector<Value> added;
    for (size_t i : changed)
      added.push_back(argumentFor(op, i));
    for (auto [i, argument] : llvm::zip(changed, extend(op.regions[0].arguments, added)))
      values[i] = module::useOf(argument);
    passThrough(op.entry());
    yield(op.entry(), changed);
    addResults(op, changed, &op == &loop ? "final" : "next");
  }

  void passThroughIf(Op &op) {
    SmallVector<size_t, 2> changed = changedBy.lookup(&op);
    if (op.bodies[1]->blocks.empty()) {
      op.regions[1] = b.region({});
      op.bodies[1] = &b.module.makeBody(&op, 1);
    }
    Operands before = valuesOf(changed);
    for (size_t branch : {0, 1}) {
      for (auto [i, value] : llvm::zip(changed, before))
        values[i] = value;
      passThrough(op.entry(branch));
      yield(op.entry(branch), changed);
    }
    addResults(op, changed, "next");
  }

  void passThrough(module::Block &block) {
    for (Op &op : llvm::make_early_inc_range(block.ops)) {
      if (auto found = elementOf.find(&op); found != elementOf.end()) {
        const MemoryUse &use = *model.usesOf(op)[0];
        if (use.writes)
          values[found->second] = b.module.current(use.stored());
        else
          b.module.replaceAllUses(op.results[0], values[found->second]);
        erase(op);
      } else if (auto changed = changedBy.find(&op);
                 changed != changedBy.end() && !changed->second.empty()) {
        dialects::isOp<dialects::IfOp>(op) ? passThroughIf(op) : passThroughLoop(op);
      } else {
        for (module::Body *body : op.bodies)
          for (module::Block *inner : body->blocks)
            passThrough(*inner);
      }
    }
  }

  LoopBuilder &b;
  MemoryModel &model;
  Op &loop;
  ArrayRef<CarriedElement> elements;
  llvm::DenseMap<Name, size_t> nameCounts;
  llvm::DenseMap<const Op *, size_t> elementOf;
  /// The elements that are stored within each loop or `affine.if`, in order.
  llvm::DenseMap<const Op *, SmallVector<size_t, 2>> changedBy;
  // Each of these has an entry for each element.
  SmallVector<Value> loaded;
  /// The loop whose argument takes the name of the loaded value.
  SmallVector<const Op *> namesakes;
  /// What it holds at the place that the walk has reached.
  Operands values;
};

} // namespace

void threadValues(LoopBuilder &b, MemoryModel &model, Op &loop, const LoopContents &contents,
                  ArrayRef<CarriedElement> elements) {
  Threader(b, model, loop, contents, elements).run();
}

} // namespace alsp::transforms
