// Numbers values and blocks as MLIR's printer does.

#include "dialects/AsmNames.h"
#include "dialects/Views.h"
#include "module/Builder.h"
#include "module/Names.h"
#include "module/Print.h"

#include "llvm/ADT/StringExtras.h"

namespace alsp::module {

using namespace ir;

namespace {

/// Numbers all of a region first, and then each region within it, from where the outer one stopped.
class Numberer {
public:
  explicit Numberer(Module &module) : module(module), context(module.context) {}

  struct Counters {
    unsigned value = 0;
    unsigned argument = 0;
    unsigned conflict = 0;
  };

  void number(Op &owner, size_t index, Counters next) {
    Region &region = owner.regions[index];
    const Body &body = *owner.bodies[index];
    size_t outerNames = scoped.size();
    for (auto [i, argument] : llvm::enumerate(region.arguments)) {
      StringRef stem = dialects::asmArgumentName(owner, i);
      argument.name = stem.empty() ? numbered("arg", next.argument) : unique(stem, next);
    }
    for (Block *block : body.blocks) {
      if (block->label)
        nameResults(*block->label, next);
      for (Op &op : block->ops)
        nameResults(op, next);
    }
    nameBlocks(region, body.blocks);
    for (Block *block : body.blocks)
      for (Op &op : block->ops)
        for (size_t i = 0; i < op.regions.size(); ++i)
          number(op, i, next);
    for (; scoped.size() > outerNames; scoped.pop_back())
      taken.erase(scoped.back());
  }

private:
  /// The names that an opaque header may define stay as they are, so no other value may take them.
  Name numbered(StringRef prefix, unsigned &counter) {
    Name name;
    do
      name = context.name(say("%", prefix, counter++));
    while (module.looseNames.contains(name));
    return name;
  }

  Name unique(StringRef stem, Counters &next) {
    Name name = context.name(say("%", stem));
    while (module.looseNames.contains(name) || !taken.insert(name).second)
      name = context.name(say("%", stem, "_", next.conflict++));
    scoped.push_back(name);
    return name;
  }

  static void namePack(MutableArrayRef<Value> values, Name name) {
    for (auto [i, value] : llvm::enumerate(values))
      value = {name, value.type, value.range, static_cast<uint32_t>(i),
               static_cast<uint32_t>(values.size())};
  }

  void nameResults(Op &op, Counters &next) {
    if (op.form == Form::Label ||
        (op.form == Form::Opaque && !op.results.empty() && !op.results[0].type)) {
      for (Value &value : op.results)
        value.name = numbered("", next.value);
      return;
    }
    SmallVector<std::string> stems = dialects::asmResultNames(op);
    if (stems.empty() && !op.results.empty())
      namePack(op.results, numbered("", next.value));
    // The first two are single values, and any further ones share the rest evenly.
    MutableArrayRef<Value> rest = op.results;
    for (size_t i = 0; i < stems.size() && !rest.empty(); ++i) {
      size_t count = i < 2 ? 1 : rest.size() / (stems.size() - i);
      namePack(rest.take_front(count), unique(stems[i], next));
      rest = rest.drop_front(count);
    }
  }

  void nameBlocks(Region &region, ArrayRef<Block *> blocks) {
    if (blocks.empty())
      return;
    auto labelOf = [&](size_t block) { return context.name(say("^bb", block)); };
    region.entryLabel = labelOf(0);
    llvm::DenseMap<Name, size_t> numbers;
    for (auto [i, block] : llvm::enumerate(blocks.drop_front()))
      numbers.try_emplace(block->label->name, i + 1);
    // An opaque operation's text has the old labels in it.
    if (numbers.empty() || llvm::any_of(blocks, [](const Block *block) {
          return llvm::any_of(block->ops, [](const Op &op) {
            return op.form != Form::Generic && !(op.definition && op.definition->print) &&
                   !op.successors.empty();
          });
        })) {
      if (numbers.contains(region.entryLabel))
        region.entryLabel = context.name("^entry");
      return;
    }
    std::vector<SmallVector<std::string>> predecessors(blocks.size());
    for (auto [i, block] : llvm::enumerate(blocks)) {
      for (Op &op : block->ops) {
        CompactArray<Successor> successors = copyInto<Successor>(module.arena, op.successors);
        for (Successor &successor : successors) {
          predecessors[numbers[successor.label]].push_back(labelOf(i).str());
          successor.label = labelOf(numbers[successor.label]);
        }
        op.successors = successors;
      }
    }
    for (size_t i = 1; i < blocks.size(); ++i) {
      ArrayRef<std::string> from = predecessors[i];
      std::string comment = from.empty()
                                ? "no predecessors"
                                : say(from.size() == 1 ? "pred" : say(from.size(), " preds"), ": ",
                                      llvm::join(from, ", "));
      blocks[i]->label->name = labelOf(i);
      module.setAttribute(*blocks[i]->label, kLabelComment, Attribute::string(context, comment));
    }
  }

  Module &module;
  Context &context;
  llvm::DenseSet<Name> taken;
  std::vector<Name> scoped;
};

/// Returns the section's one `builtin.module`. Resources stay outside it.
Op &wrapInModule(Module &module, Section &section) {
  std::vector<Op *> inner;
  Body &top = module.makeBody(nullptr, 1);
  Block &outer = *top.blocks[0];
  for (const Run &run : section.runs) {
    for (Block *block : run.body->blocks) {
      for (Op &op : llvm::make_early_inc_range(block->ops)) {
        if (op.form == Form::Metadata)
          outer.append(op);
        else if (op.form != Form::Alias)
          inner.push_back(&op);
      }
    }
  }
  section.runs = {{&top, "builtin"}};
  if (inner.size() == 1 && dialects::isOp<dialects::ModuleOp>(*inner[0])) {
    outer.insert(outer.ops.begin(), *inner[0]);
    return *inner[0];
  }
  Builder builder(module);
  builder.insertAtStart(outer);
  OperationDraft draft = builder.start(dialects::ModuleOp::kName, {});
  draft.regions.push_back(builder.region({}));
  Op &wrapper = builder.create(draft);
  for (Op *op : inner)
    wrapper.entry().append(*op);
  return wrapper;
}

} // namespace

void useCanonicalNames(Module &module) {
  module.hasCanonicalNames = true;
  if (module.sections.empty())
    module.sections.emplace_back();
  for (Section &section : module.sections)
    Numberer(module).number(wrapInModule(module, section), 0, {});
  module.walk([](Op &op) {
    // An opaque operation has one value for a whole pack.
    for (Operand &operand : op.operands)
      if (operand.value->type)
        operand.number = operand.value->number;
  });
}

} // namespace alsp::module
