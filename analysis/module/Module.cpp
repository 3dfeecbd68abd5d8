#include "module/Module.h"

#include "ir/OpDefinition.h"
#include "module/Names.h"

namespace alsp::module {

using namespace ir;

Op *Op::parent() const { return block->body->owner; }

Op *Op::previous() const {
  return this == &block->ops.front() ? nullptr : &*std::prev(getIterator().getNonConst());
}

Block &Op::entry(size_t region) const { return *bodies[region]->blocks.front(); }

void Block::insert(Position position, Op &op) {
  if (op.block)
    erase(op);
  ops.insert(position, op);
  op.block = this;
}

Op *Block::terminator() {
  return !ops.empty() && ops.back().has(trait::kTerminator) == Proof::Yes ? &ops.back() : nullptr;
}

void erase(Op &op) { std::exchange(op.block, nullptr)->ops.remove(op); }

void walk(const Body &body, llvm::function_ref<void(Op &)> visit) {
  for (Block *block : body.blocks) {
    for (Op &op : block->ops) {
      visit(op);
      for (const Body *inner : op.bodies)
        walk(*inner, visit);
    }
  }
}

void Module::walk(llvm::function_ref<void(Op &)> visit) const {
  for (const Section &section : sections)
    for (const Run &run : section.runs)
      module::walk(*run.body, visit);
}

void Module::replaceAllUses(const Value &old, const Operand &value) { replacements[&old] = value; }

Operand Module::current(Operand operand) const {
  for (auto found = replacements.find(operand.value); found != replacements.end();
       found = replacements.find(operand.value))
    rebind(operand, found->second);
  return operand;
}

void Module::finishChanges() {
  if (!replacements.empty()) {
    walk([&](Op &op) {
      for (Operand &operand : op.operands)
        operand = current(operand);
    });
    for (Operand &use : outerUses)
      use = current(use);
    replacements.clear();
  }
  nameNewValues(*this);
}

void Module::setOperands(Op &op, ArrayRef<Operand> operands) {
  op.operands = copyInto(arena, operands);
  op.isUntouched = false;
}

void Module::setAttribute(Op &op, StringRef name, Attribute value) {
  SmallVector<NamedAttribute> entries(op.attributes);
  llvm::erase_if(entries, [&](const NamedAttribute &each) { return each.name() == name; });
  entries.push_back({name, value});
  setAttributes(op, entries);
}

void Module::setAttributes(Op &op, ArrayRef<NamedAttribute> attributes) {
  CompactArray<NamedAttribute> sorted = copyInto(arena, attributes);
  std::ranges::sort(sorted, {}, &NamedAttribute::name);
  op.attributes = sorted;
  op.isUntouched = false;
}

Body &Module::makeBody(Op *owner, size_t blockCount) {
  Body &body = *new (arena) Body{owner, {arena.Allocate<Block *>(blockCount), blockCount}};
  for (Block *&block : body.blocks)
    block = new (arena) Block{&body};
  return body;
}

SmallVector<Operand> usesOf(ArrayRef<Value> values) {
  return SmallVector<Operand>(llvm::map_range(values, useOf));
}

SmallVector<NamedAttribute> discardableAttributesOf(const Operation &op) {
  SmallVector<NamedAttribute> rest;
  for (const NamedAttribute &entry : op.attributes)
    if (llvm::none_of(op.definition->attributes,
                      [&](const AttributeSlot &slot) { return slot.name == entry.name(); }) &&
        !(entry.name() == kSegmentSizes && op.definition->hasSegments()))
      rest.push_back(entry);
  return rest;
}

} // namespace alsp::module
