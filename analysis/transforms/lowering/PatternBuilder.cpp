#include "transforms/lowering/PatternBuilder.h"

#include "ir/OpDefinition.h"
#include "module/Names.h"

#include "llvm/Support/SaveAndRestore.h"

namespace alsp::transforms {

using namespace ir;

bool PatternBuilder::rewriteAll(Module &module, Pattern pattern) {
  PatternBuilder builder(module, pattern);
  for (const module::Section &section : module.sections)
    for (const module::Run &run : section.runs)
      builder.rewriteBody(*run.body);
  module.finishChanges();
  return builder.hasReplaced;
}

void PatternBuilder::rewriteBody(const module::Body &body) {
  for (module::Block *block : body.blocks) {
    for (Op &op : llvm::make_early_inc_range(block->ops)) {
      if (op.isModelled())
        rewriteOne(op);
      if (op.results.size() == 1 && op.isModelled())
        definers[op.results.data()] = &op;
      llvm::SaveAndRestore<const Op *> within(owner, &op);
      for (const module::Body *inner : op.bodies)
        if (inner->owner->block)
          rewriteBody(*inner);
    }
  }
}

void PatternBuilder::rewriteOne(Op &op) {
  rewrite(op, [&] {
    Op *previous = op.previous();
    if (!pattern(*this, op))
      return;
    hasReplaced = true;
    if (Op *made = op.previous(); made != previous)
      carryAttributes(op, *made);
    erase(op);
  });
}

void PatternBuilder::carryAttributes(const Op &old, Op &made) {
  if (made.definition == old.definition)
    return;
  for (const NamedAttribute &entry : module::discardableAttributesOf(old)) {
    ArrayRef<AttributeSlot> slots = made.definition->attributes;
    const AttributeSlot *slot = std::ranges::find(slots, entry.name(), &AttributeSlot::name);
    // Only the hints of an access mean the same whether or not they are declared.
    bool isAccess =
        llvm::any_of(made.operands, [](const Operand &each) { return each.type.isMemRef(); });
    if (made.attribute(entry.name()) || (slot != slots.end() && !isAccess))
      refuse(old.rangeOf(entry.name()),
             say("the attribute `", entry.name(), "` would mean something else on ", made.name));
    else if (slot != slots.end() && !slot->rule->accepts(entry.value))
      refuse(old.rangeOf(entry.name()),
             say("on ", made.name, ", `", entry.name(), "` must be ", slot->rule->description));
    else
      module.setAttribute(made, entry.name(), entry.value);
  }
}

std::optional<dialects::MapUse> PatternBuilder::applyOf(const Operand &operand) {
  const Op *definer = definerOf(operand);
  if (!definer || !dialects::isOp<dialects::ApplyOp>(*definer))
    return std::nullopt;
  return dialects::MapOp{*definer}.use();
}

std::optional<int64_t> PatternBuilder::constantOf(const Operand &operand) {
  const Op *definer = definerOf(operand);
  if (!definer || definer->has(trait::kConstant) != Proof::Yes ||
      !definer->attribute("value").is(AttributeKind::Integer))
    return std::nullopt;
  return definer->attribute("value").integer();
}

/// Finds the operation that this pattern has made for a value that has no final name yet.
Op *PatternBuilder::newDefinerOf(Operand value) const {
  if (!module::hasSuggestedName(*value.value))
    return nullptr;
  for (Op *op = last(); op && !op->isUntouched; op = op->previous())
    if (op->results.data() == value.value)
      return op;
  return nullptr;
}

void PatternBuilder::suggestName(Operand value, StringRef stem) {
  if (Op *definer = newDefinerOf(value); definer && definer->has(trait::kConstant) != Proof::Yes)
    module::suggestName(context(), definer->results[0], stem);
}

void PatternBuilder::replace(const Value &old, Operand value) {
  // In a graph region a value can be made of itself, and then nothing could stand for it.
  if (module.current(value).value == &old) {
    refuse(source, say(old.name, " is defined as itself"));
    return;
  }
  module.replaceAllUses(old, value);
  Op *definer = old.name ? newDefinerOf(value) : nullptr;
  if (definer && old.packSize == 1)
    definer->results[0] = {old.name, value.type};
  else if (definer)
    module::suggestName(context(), definer->results[0], module::stemOf(old.name, say(old.number)));
}

void PatternBuilder::refuse(LocalRange range, std::string reason) {
  module.errors.push_back({Code::CannotLower, unmoved(range), std::move(reason)});
}

void PatternBuilder::remark(LocalRange range, std::string reason) {
  module.remarks.push_back({unmoved(range), std::move(reason)});
}

} // namespace alsp::transforms
