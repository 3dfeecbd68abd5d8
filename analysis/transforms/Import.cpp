#include "transforms/Module.h"

#include "document/Walk.h"
#include "ir/OpDefinition.h"

namespace alsp::transforms {

using namespace ir;
using document::Visit;

namespace {

class Importer final : public document::Visitor {
public:
  Importer(Module &module, const text::Text &text, Range range, Range function,
           std::vector<OuterUse> *outerUses)
      : module(module), text(text), range(range), function(function), outerUses(outerUses) {}

  /// Outside the function around the range, only the section's aliases matter.
  bool wants(Range each) override { return open.size() <= 1 || each.touches(function); }

  void enter(const Visit &visit) override {
    const Operation &op = visit.op;
    for (const Value &result : op.results)
      module.userNames.insert(result.name);
    Operation *copy = nullptr;
    if (op.form == Form::Section)
      module.sections.push_back({text.slice(op.nameRange.shifted(visit.shift))});
    else if (op.form == Form::Alias)
      addAlias(op);
    else if (range.contains(op.range.shifted(visit.shift)))
      copy = copyStatement(visit);
    else if (outerUses)
      noteOuterUses(visit);
    open.push_back({&op, visit.shift, copy});
  }

  void enterRegion(const Region &region, ArrayRef<ValueFacts>) override {
    for (const Value &argument : region.arguments)
      module.userNames.insert(argument.name);
    Open &owner = open.back();
    if (!owner.copy)
      return;
    owner.region = &owner.copy->regions[&region - owner.source->regions.data()];
    ArrayRef<Value> real = ArrayRef<Value>(region.arguments).drop_while([](const Value &each) {
      return each.isTentative;
    });
    owner.region->arguments = copyValues(real, owner.shift);
  }

  void leaveRegion() override {
    Open &owner = open.back();
    if (owner.copy)
      owner.region->statements = copyInto<Operation *>(module.arena, owner.statements);
    owner.statements.clear();
  }

  void leave(const Operation &) override { open.pop_back(); }

  void finish() {
    for (auto [operand, source, isFixed] : unbound) {
      operand->value = copyOf(source);
      if (isFixed)
        (operand->type.isMemRef() ? module.fixedBuffers : module.symbols).insert(operand->value);
      if (source->isTentative)
        module.looseNames.insert(source->name);
    }
    for (auto [use, source] : laterUses)
      if (Value *copy = copies.lookup(source))
        outerUses->push_back({use.range, {.number = use.number, .value = copy}});
  }

private:
  struct Open {
    const Operation *source;
    Offset shift;
    Operation *copy;
    Region *region = nullptr;
    SmallVector<Operation *, 8> statements;
  };

  struct Unbound {
    Operand *operand;
    const Value *source;
    bool isFixed;
  };

  static const Value *sourceOf(const Operand &operand, const document::Binding &binding) {
    ArrayRef<Value> pack = binding.definition.values;
    return pack.empty() ? nullptr : &pack[std::min<size_t>(operand.number, pack.size() - 1)];
  }

  /// A value from outside keeps its name.
  const Value *copyOf(const Value *source) {
    Value *&copy = copies[source];
    if (!copy)
      copy = new (module.arena) Value(*source);
    return copy;
  }

  MutableArrayRef<Value> copyValues(ArrayRef<Value> values, Offset shift) {
    MutableArrayRef<Value> copied = copyInto(module.arena, values);
    for (auto [source, copy] : llvm::zip(values, copied)) {
      copy.range = copy.range.shifted(shift);
      copies[&source] = &copy;
    }
    return copied;
  }

  template <typename T>
  MutableArrayRef<T> copyShifted(ArrayRef<T> items, Offset shift) {
    MutableArrayRef<T> copied = copyInto(module.arena, items);
    for (T &item : copied)
      item.range = item.range.shifted(shift);
    return copied;
  }

  void addAlias(const Operation &op) {
    Module::Section &section = module.sections.back();
    if (Attribute value = op.attribute("value"))
      section.aliases.emplace_back(op.name, value);
    if (section.statements.empty())
      section.aliasesBefore = section.aliases.size();
  }

  void noteOuterUses(const Visit &visit) {
    for (auto [operand, binding] : llvm::zip(visit.op.operands, visit.operands))
      laterUses.push_back({{.range = operand.range.shifted(visit.shift), .number = operand.number},
                           sourceOf(operand, binding)});
    size_t first = laterUses.size() - visit.operands.size();
    for (const Part &part : visit.op.parts) {
      if (part.kind != PartKind::Mention)
        break;
      auto again = laterUses[first + part.index];
      again.first.range = part.range.shifted(visit.shift);
      laterUses.push_back(again);
    }
  }

  /// Cuts the text at each `%name` and region.
  void keepText(Operation &op) {
    SmallVector<Range> holes;
    for (const Operand &operand : op.operands)
      holes.push_back(operand.range);
    for (const Region &region : op.regions)
      holes.push_back(region.range);
    llvm::sort(holes, [](Range a, Range b) { return a.begin < b.begin; });
    holes.push_back(Range::at(op.range.end));
    SmallVector<Attribute> cuts;
    Offset start = op.nameRange.begin;
    for (Range hole : holes) {
      Range cut =
          module.verbatimRanges.emplace_back(Range{std::exchange(start, hole.end), hole.begin});
      cuts.push_back(Attribute::string(module.context, text.slice(cut)));
    }
    op.attributes = copyInto<NamedAttribute>(
        module.arena, NamedAttribute{kOpaqueText, Attribute::array(module.context, cuts)});
  }

  Operation *copyStatement(const Visit &visit) {
    const Operation &source = visit.op;
    Offset shift = visit.shift;
    auto *op = new (module.arena) Operation{static_cast<const OperationHead &>(source),
                                            copyValues(source.results, shift),
                                            copyShifted<Operand>(source.operands, shift),
                                            source.attributes,
                                            copyShifted<Region>(source.regions, shift),
                                            source.successors,
                                            copyShifted(source.parts, shift)};
    op->range = op->range.shifted(shift);
    op->nameRange = op->nameRange.shifted(shift);
    for (auto [operand, binding] : llvm::zip(op->operands, visit.operands)) {
      if (const Value *value = sourceOf(operand, binding))
        unbound.push_back({&operand, value,
                           (operand.type.isMemRef() ? binding.facts.isTopLevel
                                                    : binding.facts.isSymbol) == Proof::Yes});
      else
        module.looseNames.insert((operand.value = new (module.arena) Value{operand.name})->name);
      module.userNames.insert(operand.name);
    }
    if (op->isBroken)
      module.errors.push_back({Code::CannotLower, op->nameRange,
                               "this operation is not understood, as something that it uses is "
                               "missing or has an error"});
    else if (op->form == Form::Opaque || op->form == Form::Metadata)
      keepText(*op);

    Open &parent = open.back();
    if (parent.copy) {
      parent.statements.push_back(op);
      return op;
    }
    module.sections.back().statements.push_back(op);
    if (parent.source->form != Form::Section)
      module.sections.back().defaultDialect =
          parent.source->form == Form::Custom ? parent.source->definition->defaultDialect : "";
    return op;
  }

  Module &module;
  const text::Text &text;
  Range range;
  Range function;
  std::vector<OuterUse> *outerUses;
  std::vector<Open> open;
  llvm::DenseMap<const Value *, Value *> copies;
  /// A use may come before its definition, so these wait for the end.
  std::vector<Unbound> unbound;
  std::vector<std::pair<Operand, const Value *>> laterUses;
};

} // namespace

Operand Module::current(Operand operand) const {
  for (auto found = replacements.find(operand.value); found != replacements.end();
       found = replacements.find(operand.value)) {
    operand.value = found->second.value;
    operand.number = found->second.number;
  }
  return operand;
}

Range nameScopeAround(const document::Snapshot &snapshot, Range range) {
  struct Finder final : document::Visitor {
    void enter(const Visit &visit) override {
      Range own = visit.op.range.shifted(visit.shift);
      if (visit.op.form == Form::Custom && visit.op.has(trait::kIsolatedFromAbove) == Proof::Yes &&
          own.contains(inner) && own != inner)
        found = own;
    }
    Range inner;
    Range found;
  } finder;
  finder.inner = range;
  finder.found = {0, snapshot.text().size()};
  snapshot.walk(Range::at(range.begin), finder);
  return finder.found;
}

void import(Module &module, const document::Snapshot &snapshot, Range range,
            std::vector<OuterUse> *outerUses) {
  // The rest of the section has the aliases, and the names that are taken.
  Range around = range;
  for (Range section : snapshot.sections())
    if (section.begin < range.end && range.begin < section.end)
      around = {std::min(around.begin, section.begin), std::max(around.end, section.end)};
  Importer importer(module, snapshot.text(), range, nameScopeAround(snapshot, range), outerUses);
  snapshot.walk(around, importer);
  importer.finish();
  if (range.size() < snapshot.text().size())
    llvm::erase_if(module.sections,
                   [](const Module::Section &each) { return each.statements.empty(); });
}

} // namespace alsp::transforms
