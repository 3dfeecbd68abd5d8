#include "transforms/Builder.h"

#include "dialects/Dialects.h"
#include "dialects/Rules.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace alsp::transforms {

using namespace ir;

namespace {

Operand useOf(const Value &value) {
  return {.type = value.type, .number = value.number, .value = &value};
}

const AttributeSlot *findSlot(const OpDefinition &definition, StringRef name) {
  auto found = llvm::find_if(definition.attributes,
                             [&](const AttributeSlot &each) { return each.name == name; });
  return found == definition.attributes.end() ? nullptr : &*found;
}

} // namespace

bool Builder::rewriteAll(Module &module, Rewrite rewrite) {
  Builder builder(module, rewrite);
  for (Module::Section &section : module.sections) {
    section.statements = builder.rewriteRun(section.statements);
    builder.rebind(section.statements);
  }
  module.userNames.insert(builder.given.begin(), builder.given.end());
  return builder.hasReplaced;
}

SmallVector<NamedAttribute> discardableAttributesOf(const Operation &op) {
  SmallVector<NamedAttribute> rest;
  for (const NamedAttribute &entry : op.attributes)
    if (!findSlot(*op.definition, entry.name) &&
        !(entry.name == kSegmentSizes && op.definition->hasSegments()))
      rest.push_back(entry);
  return rest;
}

std::string stemOfPackResult(Name pack, uint32_t number) {
  return say(llvm::isDigit(pack.text()[1]) ? "v" : "", pack.text().drop_front(), "_", number);
}

void Builder::setAttribute(Operation &op, StringRef name, Attribute value) {
  SmallVector<NamedAttribute> entries(op.attributes);
  NamedAttribute *at =
      llvm::partition_point(entries, [&](const NamedAttribute &each) { return each.name < name; });
  if (at == entries.end() || at->name != name)
    at = entries.insert(at, {name});
  at->value = value;
  op.attributes = copyInto<NamedAttribute>(module.arena, entries);
}

void Builder::carryAttributes(const Operation &old, Operation &made) {
  if (made.definition == old.definition)
    return;
  // A vector access is made as text, and takes the hints that a scalar one does.
  const OpDefinition &target =
      made.definition ? *made.definition : *dialects::registry().find("memref.load");
  bool isAccess =
      llvm::any_of(made.operands, [](const Operand &each) { return each.type.isMemRef(); });
  for (const NamedAttribute &entry : discardableAttributesOf(old)) {
    const AttributeSlot *slot = findSlot(target, entry.name);
    if (made.definition && (made.attribute(entry.name) || (slot && !isAccess)))
      refuse(old.rangeOf(entry.name),
             say("the attribute `", entry.name, "` would mean something else on ", made.name));
    else if (slot && !slot->rule->accepts(entry.value))
      refuse(old.rangeOf(entry.name),
             say("on ", made.name, ", `", entry.name, "` must be ", slot->rule->description));
    else if (made.definition)
      setAttribute(made, entry.name, entry.value);
  }
}

std::vector<Operation *> Builder::rewriteRun(ArrayRef<Operation *> statements) {
  std::vector<Operation *> rewritten;
  llvm::SaveAndRestore destination(output, &rewritten);
  size_t outerNames = undo.size();
  for (Operation *op : statements) {
    source = op->range;
    size_t before = rewritten.size();
    if (!op->isModelled() || !rewrite(*this, *op)) {
      rewritten.push_back(op);
    } else {
      hasReplaced = true;
      if (rewritten.size() > before)
        carryAttributes(*op, *rewritten.back());
    }
    nameNewValues();
    if (op->results.size() == 1 && op->isModelled())
      definers[op->results.data()] = op;
    llvm::SaveAndRestore<const Operation *> within(owner, op);
    for (Region &body : op->regions)
      body.statements = keep(rewriteRun(body.statements));
  }
  for (; undo.size() > outerNames; undo.pop_back()) {
    auto [name, next] = undo.back();
    if (next == 0)
      taken.erase(name);
    else
      taken[name] = next;
  }
  return rewritten;
}

void Builder::rebind(ArrayRef<Operation *> statements) {
  for (Operation *op : statements) {
    for (Operand &operand : op->operands)
      operand = module.current(operand);
    for (const Region &body : op->regions)
      rebind(body.statements);
  }
}

void Builder::nameNewValues() {
  auto take = [&](Name name, unsigned next) {
    undo.emplace_back(name, std::exchange(taken[name], next));
  };
  for (const Unnamed &each : unnamed) {
    if (each.value->name)
      continue;
    Name plain = context().name("%" + each.stem);
    unsigned number = taken.lookup(plain);
    auto numbered = [&] { return number == 0 ? plain : context().name(say(plain, "_", number)); };
    Name name = numbered();
    while (module.userNames.contains(name) || taken.contains(name)) {
      ++number;
      name = numbered();
    }
    take(plain, number + 1);
    if (name != plain)
      take(name, 1);
    given.push_back(each.value->name = name);
  }
  unnamed.clear();
}

std::optional<dialects::MapUse> Builder::applyOf(const Operand &operand) {
  const Operation *definer = definerOf(operand);
  if (!definer || !definer->is("affine.apply"))
    return std::nullopt;
  return dialects::MapUse{definer->attribute("map").map(), definer->operands};
}

std::optional<int64_t> Builder::constantOf(const Operand &operand) {
  const Operation *definer = definerOf(operand);
  if (!definer || definer->has(trait::kConstant) != Proof::Yes ||
      !definer->attribute("value").is(AttributeKind::Integer))
    return std::nullopt;
  return definer->attribute("value").integer();
}

OperationDraft Builder::start(StringRef name, ArrayRef<Operand> operands) {
  OperationDraft draft;
  draft.define(context(), *dialects::registry().find(name));
  draft.operands.assign(operands.begin(), operands.end());
  return draft;
}

void Builder::finish(OperationDraft &draft) {
  draft.range = draft.nameRange = source;
  output->push_back(draft.create(module.arena));
}

Operand Builder::finish(OperationDraft &draft, Type result, StringRef stem) {
  draft.results.push_back({.type = result});
  finish(draft);
  Value &made = output->back()->results[0];
  unnamed.push_back({&made, stem.str(), draft.has(trait::kConstant) == Proof::Yes});
  return useOf(made);
}

void Builder::finishAs(OperationDraft &draft, const Operation &old) {
  source = old.range;
  finish(draft);
  output->back()->results = old.results;
  output->back()->regions = old.regions;
}

Region Builder::region(ArrayRef<Type> argumentTypes, ArrayRef<StringRef> stems,
                       llvm::function_ref<void(ArrayRef<Operand>)> fill) {
  SmallVector<Value> values;
  for (Type type : argumentTypes)
    values.push_back({.type = type});
  Region body{.arguments = copyInto<Value>(module.arena, values), .blockCount = 1};
  SmallVector<Operand> arguments;
  for (auto [argument, stem] : llvm::zip(body.arguments, stems)) {
    unnamed.push_back({&argument, stem.str()});
    arguments.push_back(useOf(argument));
  }
  std::vector<Operation *> statements;
  llvm::SaveAndRestore destination(output, &statements);
  fill(arguments);
  body.statements = keep(statements);
  return body;
}

Operand Builder::constant(Attribute value, StringRef stem) {
  OperationDraft draft = start("arith.constant", {});
  draft.set("value", value);
  return finish(draft, value.type(), stem);
}

Operand Builder::index(int64_t value) {
  return constant(Attribute::integer(context(), Type::index(context()), value),
                  "c" + std::to_string(value));
}

Operand Builder::arith(StringRef name, ArrayRef<Operand> operands, Attribute overflow) {
  OperationDraft draft = start(say("arith.", name), operands);
  if (overflow)
    draft.set("overflowFlags", overflow);
  return finish(draft, operands.back().type, name.take_front(3));
}

Operand Builder::compare(StringRef predicate, Operand lhs, Operand rhs) {
  bool isFloat = dialects::scalarOf(lhs.type).isFloat();
  OperationDraft draft = start(isFloat ? "arith.cmpf" : "arith.cmpi", {lhs, rhs});
  draft.set("predicate", (isFloat ? dialects::kFloatPredicates : dialects::kIntegerPredicates)
                             .make(context(), predicate));
  return finish(draft, derive(context(), Derivation::Booleans, lhs.type), "cmp");
}

Builder::Unnamed *Builder::findUnnamed(Operand value) {
  if (value.value->name)
    return nullptr;
  auto found = llvm::find_if(llvm::reverse(unnamed),
                             [&](const Unnamed &each) { return each.value == value.value; });
  return found == unnamed.rend() ? nullptr : &*found;
}

void Builder::suggestName(Operand value, std::string stem) {
  if (Unnamed *fresh = findUnnamed(value); fresh && !fresh->isConstant)
    fresh->stem = std::move(stem);
}

void Builder::replace(const Value &old, Operand value) {
  // In a graph region a value can be made of itself, and then nothing could stand for it.
  if (module.current(value).value == &old) {
    refuse(source, say(old.name, " is defined as itself"));
    return;
  }
  module.replacements[&old] = value;
  Unnamed *fresh = old.name ? findUnnamed(value) : nullptr;
  if (fresh && old.packSize == 1)
    fresh->value->name = old.name;
  else if (fresh)
    fresh->stem = stemOfPackResult(old.name, old.number);
}

void Builder::refuse(Range range, std::string reason) {
  module.errors.push_back({Code::CannotLower, range, std::move(reason)});
}

} // namespace alsp::transforms
