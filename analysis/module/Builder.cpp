#include "module/Builder.h"

#include "dialects/Dialects.h"
#include "dialects/Rules.h"
#include "module/Names.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/SaveAndRestore.h"

namespace alsp::module {

using namespace ir;

void Builder::keepingPlace(llvm::function_ref<void()> build) {
  llvm::SaveAndRestore place(point);
  build();
}

void Builder::rewrite(Op &op, llvm::function_ref<void()> build) {
  Block &block = *op.block;
  Op *previous = op.previous();
  auto end = std::next(op.getIterator());
  // Copies of the operation must not repeat the comments around it.
  Gap before{std::exchange(op.before.range, {}), op.before.margin};
  Gap inherited = std::exchange(op.inherited, {});
  Gap after = std::exchange(op.after, {});
  origin = op.origin;
  source = op.range;
  insertBefore(op);
  build();

  auto first = previous ? std::next(previous->getIterator()) : block.ops.begin();
  if (first == end)
    return;
  // The printer finds another place for the comments that get none here.
  if (&*first == &op)
    op.before = before;
  first->inherited = &*first == &op || !inherited.range.empty() ? inherited : before;
  if (Op &last = *std::prev(end); last.after.range.empty())
    last.after = after;
}

OperationDraft Builder::start(StringRef name, ArrayRef<Operand> operands) {
  OperationDraft draft;
  // A pass builds a few operations again and again, and their names mostly end differently.
  OperationHead &recent = recentHeads[(name.back() + name.size()) % recentHeads.size()];
  if (recent.name.text() == name) {
    static_cast<OperationHead &>(draft) = recent;
  } else {
    draft.define(context(), *dialects::registry().find(name));
    recent = draft;
  }
  draft.operands.assign(operands.begin(), operands.end());
  return draft;
}

Value Builder::value(Type type, StringRef stem) {
  Value made{.type = type};
  suggestName(context(), made, stem);
  return made;
}

MutableArrayRef<Value> Builder::pack(ArrayRef<Type> types, StringRef stem) {
  SmallVector<Value> values;
  for (Type type : types) {
    values.push_back(value(type, stem));
    values.back().number = values.size() - 1;
    values.back().packSize = types.size();
  }
  return copyInto<Value>(module.arena, values);
}

Region Builder::region(ArrayRef<Value> arguments) {
  return {.arguments = copyInto(module.arena, arguments), .blockCount = 1};
}

Op &Builder::create(OperationDraft &draft) {
  draft.range = draft.nameRange = source;
  Op &op = *new (module.arena) Op(*draft.create(module.arena));
  op.origin = origin;
  SmallVector<Body *> bodies;
  for (const Region &each : op.regions)
    bodies.push_back(&module.makeBody(&op, each.blockCount));
  op.bodies = copyInto<Body *>(module.arena, bodies);
  insert(op);
  return op;
}

Operand Builder::create(OperationDraft &draft, Type result, StringRef stem) {
  draft.results.push_back(value(result, stem));
  return useOf(create(draft).results[0]);
}

Op &Builder::createInPlaceOf(OperationDraft &draft, const Op &old) {
  source = old.range;
  Op &op = create(draft);
  op.nameRange = old.nameRange;
  op.results = old.results;
  op.regions = old.regions;
  op.bodies = old.bodies;
  for (Body *body : op.bodies)
    body->owner = &op;
  return op;
}

Operand Builder::lookup(const ValueMap &map, Operand operand) const {
  operand = module.current(operand);
  if (auto found = map.find(operand.value); found != map.end()) {
    // An opaque operation has one value for a whole pack, so the use has the number.
    uint32_t number = operand.value->type ? found->second.number : operand.number;
    operand.value = found->second.value;
    operand.number = number;
  }
  return operand;
}

MutableArrayRef<Value> Builder::copyOf(ArrayRef<Value> values, ValueMap &map) {
  MutableArrayRef<Value> copies = copyInto(module.arena, values);
  for (auto [old, copy] : llvm::zip(values, copies))
    map[&old] = useOf(copy);
  return copies;
}

Op &Builder::copyOf(const Op &op, ValueMap &map) {
  Op &copy = *new (module.arena) Op(op);
  copy.block = nullptr;
  copy.results = copyOf(op.results, map);
  copy.operands = copyInto<Operand>(module.arena, op.operands);
  copy.regions = copyInto<Region>(module.arena, op.regions);
  copy.bodies = copyInto<Body *>(module.arena, op.bodies);
  for (auto [region, body] : llvm::zip(copy.regions, copy.bodies)) {
    region.arguments = copyOf(region.arguments, map);
    const Body &old = *body;
    body = &module.makeBody(&copy, old.blocks.size());
    MutableArrayRef<Block *> blocks = body->blocks;
    *body = old;
    body->owner = &copy;
    body->blocks = blocks;
    for (auto [from, to] : llvm::zip(old.blocks, blocks)) {
      to->label = from->label ? &copyOf(*from->label, map) : nullptr;
      for (const Op &inner : from->ops)
        to->append(copyOf(inner, map));
    }
  }
  return copy;
}

Op &Builder::clone(const Op &op, ValueMap &map) {
  Op &copy = copyOf(op, map);
  // A use may come before its definition, so operands are mapped once all values have copies.
  auto remap = [&](Op &each) {
    for (Operand &operand : each.operands)
      operand = lookup(map, operand);
  };
  remap(copy);
  for (const Body *body : copy.bodies)
    walk(*body, remap);
  insert(copy);
  return copy;
}

MutableArrayRef<Value> Builder::renewArguments(Op &op, size_t region) {
  MutableArrayRef<Value> &arguments = op.regions[region].arguments;
  return std::exchange(arguments, copyInto<Value>(module.arena, arguments));
}

Operand Builder::constant(Attribute value, StringRef stem) {
  OperationDraft draft = start("arith.constant", {});
  draft.set("value", value);
  return create(draft, value.type(), stem);
}

Operand Builder::index(int64_t value) {
  return constant(Attribute::integer(context(), Type::index(context()), value),
                  "c" + std::to_string(value));
}

Operand Builder::arith(StringRef name, ArrayRef<Operand> operands, Attribute overflow) {
  OperationDraft draft = start(llvm::SmallString<32>{"arith.", name}, operands);
  if (overflow)
    draft.set("overflowFlags", overflow);
  return create(draft, operands.back().type, name.take_front(3));
}

Operand Builder::compare(StringRef predicate, Operand lhs, Operand rhs) {
  bool isFloat = dialects::scalarOf(lhs.type).isFloat();
  OperationDraft draft = start(isFloat ? "arith.cmpf" : "arith.cmpi", {lhs, rhs});
  draft.set("predicate", (isFloat ? dialects::kFloatPredicates : dialects::kIntegerPredicates)
                             .make(context(), predicate));
  return create(draft, derive(context(), Derivation::Booleans, lhs.type), "cmp");
}

} // namespace alsp::module
