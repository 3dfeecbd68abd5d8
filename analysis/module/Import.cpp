#include "module/Import.h"

#include "document/Walk.h"
#include "ir/OpDefinition.h"
#include "module/SourceText.h"

namespace alsp::module {

using namespace ir;
using document::LocatedOp;
using document::Visit;

namespace {

class Importer final : public document::Visitor {
public:
  Importer(Module &module, Range range, Range function, ArrayRef<Range> leftOut = {})
      : module(module), text(module.snapshot.text()), range(range), function(function),
        leftOut(leftOut) {}

  bool wants(Range each) override {
    while (!leftOut.empty() && leftOut.front().end <= each.begin)
      leftOut = leftOut.drop_front();
    if (!open.empty() && !leftOut.empty() && leftOut.front().contains(each)) {
      if (each.begin == leftOut.front().begin)
        open.back().statements.push_back(
            new (module.arena) Op({{.range = asLocal(leftOut.front()), .form = Form::Opaque}}));
      return false;
    }
    // Outside the function around the range, only the section's aliases matter.
    return open.size() <= 1 || each.touches(function);
  }

  void enter(const Visit &visit) override {
    const Operation &op = *visit.op;
    for (const Value &result : op.results)
      module.takenNames.insert(result.name);
    Op *copy = nullptr;
    if (op.form == Form::Section) {
      module.sections.push_back({text.slice(visit.nameRange())});
    } else {
      if (Attribute value = op.form == Form::Alias ? op.attribute("value") : Attribute())
        module.sections.back().aliases.push_back({op.name, value, visit.range().begin});
      if (range.contains(visit.range()))
        open.back().statements.push_back(copy = copyStatement(visit));
      else
        noteOuterUses(visit);
    }
    open.push_back({visit, copy});
  }

  void enterRegion(const Region &region, ArrayRef<ValueFacts>) override {
    for (const Value &argument : region.arguments)
      module.takenNames.insert(argument.name);
    Open &owner = open.back();
    owner.region = &region - owner.source.op->regions.data();
    if (!owner.copy)
      return;
    ArrayRef<Value> real = ArrayRef<Value>(region.arguments).drop_while([](const Value &each) {
      return each.isTentative;
    });
    Region &copy = owner.copy->regions[owner.region];
    copy.arguments = copyValues(real, owner.source);
  }

  void leaveRegion() override {
    Open &owner = open.back();
    if (owner.copy)
      addRegion(*owner.copy, owner.region, owner.statements);
    else if (!owner.statements.empty())
      addRun(*owner.source.op, owner.statements);
    owner.statements.clear();
  }

  void leave(const Operation &) override {
    // A walk leaves out a region that is absent.
    if (Op *copy = open.back().copy)
      for (auto [i, body] : llvm::enumerate(copy->bodies))
        if (!body)
          addRegion(*copy, i, {});
    open.pop_back();
  }

  void finish() {
    for (auto [operand, source, isFixed] : unbound) {
      operand->value = copyOf(source);
      if (isFixed)
        (operand->type.isMemRef() ? module.fixedBuffers : module.symbols).insert(operand->value);
      if (source->isTentative)
        module.looseNames.insert(source->name);
    }
    for (Operand use : laterUses)
      if (use.value = copies.lookup(use.value); use.value)
        module.outerUses.push_back(use);
    for (Section &section : module.sections)
      std::ranges::sort(section.runs, {}, [](const Run &run) { return run.body->range.begin; });
  }

private:
  struct Open {
    LocatedOp source;
    Op *copy;
    size_t region = 0;
    SmallVector<Op *, 8> statements;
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

  MutableArrayRef<Value> copyValues(ArrayRef<Value> values, const LocatedOp &source) {
    MutableArrayRef<Value> copied = copyParts(values, source);
    for (auto [value, copy] : llvm::zip(values, copied))
      copies[&value] = &copy;
    return copied;
  }

  template <typename Items>
  static void moveRanges(Items &items, const LocatedOp &source) {
    for (auto &item : items)
      item.range = item.range.empty() ? LocalRange() : asLocal(source.inDocument(item.range));
  }

  template <typename T>
  CompactArray<T> copyParts(ArrayRef<T> items, const LocatedOp &source) {
    CompactArray<T> copied = copyInto(module.arena, items);
    moveRanges(copied, source);
    return copied;
  }

  PartList movedParts(const LocatedOp &source) {
    SmallVector<Part> parts(source.op->parts.begin(), source.op->parts.end());
    moveRanges(parts, source);
    return {module.arena, parts};
  }

  void noteOuterUses(const Visit &visit) {
    auto note = [&](size_t index, LocalRange where) {
      Operand use = visit.op->operands[index];
      use.range = asLocal(visit.inDocument(where));
      use.value = sourceOf(use, visit.operands[index]);
      laterUses.push_back(use);
    };
    for (size_t i = 0; i < visit.operands.size(); ++i)
      note(i, visit.op->operands[i].range);
    for (const Part &part : visit.op->parts)
      if (part.kind == PartKind::Mention)
        note(part.index, part.range);
  }

  Op *copyStatement(const Visit &visit) {
    const Operation &source = *visit.op;

    auto *op = new (module.arena) Op(
        {static_cast<const OperationHead &>(source), copyValues(source.results, visit),
         copyParts<Operand>(source.operands, visit),
         visit.hasMoved() ? copyParts<NamedAttribute>(source.attributes, visit) : source.attributes,
         copyParts<Region>(source.regions, visit), source.successors,
         visit.hasMoved() ? movedParts(visit) : source.parts});
    op->range = asLocal(visit.range());
    op->nameRange = asLocal(visit.nameRange());
    op->isUntouched = true;
    op->origin = op;
    if (!op->regions.empty()) {
      op->bodies = copyInto<Body *>(module.arena, SmallVector<Body *>(op->regions.size()));
      module.owners[op->range.begin] = op;
    }
    for (auto [operand, binding] : llvm::zip(op->operands, visit.operands)) {
      if (const Value *value = sourceOf(operand, binding)) {
        unbound.push_back({&operand, value,
                           (operand.type.isMemRef() ? binding.facts.isTopLevel
                                                    : binding.facts.isSymbol) == Proof::Yes});
        continue;
      }
      operand.value = new (module.arena) Value{operand.name};
      module.looseNames.insert(operand.name);
      module.takenNames.insert(operand.name);
    }
    if (op->isBroken)
      module.errors.push_back({Code::CannotLower, visit.nameRange(),
                               "this operation is not understood, as something that it uses is "
                               "missing or has an error"});
    return op;
  }

  /// Divides statements among blocks. `inside` is the text that they and their gaps take up.
  Body &makeBody(Op *owner, ArrayRef<Op *> statements, bool hasEntry, Range inside) {
    auto isLabel = [](const Op *op) { return op->form == Form::Label; };
    Body &body = module.makeBody(owner, (hasEntry ? 1 : 0) + llvm::count_if(statements, isLabel));
    body.opening = body.closing = inside;
    const Op *const *first = llvm::find_if_not(statements, isLabel);
    body.margin = first == statements.end() ? kNowhere : (*first)->range.begin;
    Block **block = body.blocks.begin();
    Range *previous = &body.opening;
    for (Op *op : statements) {
      previous->end = op->range.begin;
      op->before = {*previous, body.margin};
      op->after = {body.closing = {op->range.end, inside.end}, body.margin};
      previous = &op->after.range;
      if (isLabel(op))
        (*++block)->label = op;
      else
        (*block)->append(*op);
      for (Body *inner : op->bodies)
        inner->outerMargin = body.margin;
    }
    return body;
  }

  void addRegion(Op &owner, size_t index, ArrayRef<Op *> statements) {
    Region &region = owner.regions[index];
    region.statements = {};
    region.first = region.last = nullptr;
    Range inside;
    Range label;
    if (!region.range.empty()) {
      inside = {region.range.begin + 1, region.range.end - 1};
      if (region.entryLabel)
        label = {inside.begin, endOfLabel(text, inside.begin)};
      inside.begin = std::max(inside.begin, label.end);
    }
    Body &body = makeBody(&owner, statements, region.blockCount > 0 || !statements.empty(), inside);
    body.range = unmoved(region.range);
    body.entryLabel = label;
    owner.bodies[index] = &body;
  }

  void addRun(const Operation &parent, ArrayRef<Op *> statements) {
    Range span = unmoved(statements.front()->range.through(statements.back()->range));
    Body &body = makeBody(nullptr, statements, /*hasEntry=*/true, span);
    body.range = span;
    module.sections.back().runs.push_back({&body, parent.form == Form::Section ? "builtin"
                                                  : parent.form == Form::Custom && parent.definition
                                                      ? parent.definition->defaultDialect
                                                      : ""});
  }

  Module &module;
  const text::Text &text;
  Range range;
  Range function;
  ArrayRef<Range> leftOut;
  std::vector<Open> open;
  llvm::DenseMap<const Value *, Value *> copies;
  /// A use may come before its definition, so these wait for the end.
  std::vector<Unbound> unbound;
  std::vector<Operand> laterUses;
};

} // namespace

Range nameScopeAround(const document::Snapshot &snapshot, Range range) {
  struct Finder final : document::Visitor {
    void enter(const Visit &visit) override {
      Range own = visit.range();
      if (visit.op->form == Form::Custom &&
          visit.op->has(trait::kIsolatedFromAbove) == Proof::Yes && own.contains(inner) &&
          own != inner)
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

void import(Module &module, Range range, Surroundings surroundings) {
  const document::Snapshot &snapshot = module.snapshot;
  Range around = range;
  Range function = range;
  if (surroundings == Surroundings::Read) {
    function = nameScopeAround(snapshot, range);
    for (Range section : snapshot.sections())
      if (section.begin < range.end && range.begin < section.end)
        around = {std::min(around.begin, section.begin), std::max(around.end, section.end)};
  }
  Importer importer(module, range, function);
  snapshot.walk(around, importer);
  importer.finish();
  if (range.size() < snapshot.text().size())
    llvm::erase_if(module.sections, [](const Section &each) { return each.runs.empty(); });
}

void importAllBut(Module &module, ArrayRef<Range> leftOut) {
  Range whole{0, module.snapshot.text().size()};
  Importer importer(module, whole, whole, leftOut);
  module.snapshot.walk(whole, importer);
  importer.finish();
}

} // namespace alsp::module
