#include "dialects/Dialects.h"
#include "transforms/Passes.h"

#include "llvm/ADT/StringExtras.h"

namespace alsp::transforms {

using namespace ir;

namespace {

/// The operations whose results MLIR names, each with its names.
constexpr std::pair<llvm::StringLiteral, llvm::StringLiteral> kResultNames[] = {
    {"arith.addui_extended", "sum overflow"},
    {"arith.mulsi_extended", "low high"},
    {"arith.mului_extended", "low high"},
    {"func.constant", "f"},
    {"math.sincos", "sin cos"},
    {"memref.alloc", "alloc"},
    {"memref.alloca", "alloca"},
    {"memref.assume_alignment", "assume_align"},
    {"memref.cast", "cast"},
    {"memref.collapse_shape", "collapse_shape"},
    {"memref.dim", "dim"},
    {"memref.expand_shape", "expand_shape"},
    {"memref.extract_aligned_pointer_as_index", "intptr"},
    {"memref.extract_strided_metadata", "base_buffer offset sizes strides"},
    {"memref.memory_space_cast", "memspacecast"},
    {"memref.reinterpret_cast", "reinterpret_cast"},
    {"memref.reshape", "reshape"},
    {"memref.subview", "subview"},
    {"memref.transpose", "transpose"},
    {"memref.view", "view"},
};

std::string nameOfConstant(const Operation &op) {
  Attribute value = op.attribute("value");
  if (!value.is(AttributeKind::Integer))
    return "cst";
  std::string digits;
  Speller(digits).writeUntyped(value);
  if (value.isBoolean())
    return digits;
  return say(op.is("index.constant") ? "idx" : "c", digits,
             value.type().isIndex() ? "" : say("_", value.type()));
}

SmallVector<std::string> resultNamesOf(const Operation &op) {
  for (auto [operation, names] : kResultNames) {
    if (op.is(operation)) {
      auto words = llvm::split(names, ' ');
      return SmallVector<std::string>(
          llvm::map_range(words, [](StringRef word) { return word.str(); }));
    }
  }
  if (op.isModelled() && op.has(trait::kConstant) == Proof::Yes)
    return {nameOfConstant(op)};
  return {};
}

/// Numbers as MLIR's printer does: all of a region first, and then each region within it, from
/// where the outer one stopped.
class Numberer {
public:
  explicit Numberer(Module &module) : module(module), context(module.context) {}

  struct Counters {
    unsigned value = 0;
    unsigned argument = 0;
    unsigned conflict = 0;
  };

  void number(Region &region, Counters next, const Operation &owner) {
    size_t outerNames = scoped.size();
    for (auto [i, argument] : llvm::enumerate(region.arguments)) {
      if (owner.is("linalg.generic"))
        argument.name = unique(i < owner.group("ins").size() ? "in" : "out", next);
      else
        argument.name = numbered("arg", next.argument);
    }
    for (Operation *op : region.statements)
      nameResults(*op, next);
    nameBlocks(region);
    for (Operation *op : region.statements)
      for (Region &inner : op->regions)
        number(inner, next, *op);
    for (; scoped.size() > outerNames; scoped.pop_back())
      taken.erase(scoped.back());
  }

  void renumberUses(ArrayRef<Operation *> statements) {
    for (Operation *op : statements) {
      // An opaque operation has one value for a whole pack.
      for (Operand &operand : op->operands)
        if (operand.value->type)
          operand.number = operand.value->number;
      for (const Region &inner : op->regions)
        renumberUses(inner.statements);
    }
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

  void nameResults(Operation &op, Counters &next) {
    if (op.form == Form::Label ||
        (op.form == Form::Opaque && !op.results.empty() && !op.results[0].type)) {
      for (Value &value : op.results)
        value.name = numbered("", next.value);
      return;
    }
    SmallVector<std::string> stems = resultNamesOf(op);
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

  void nameBlocks(Region &region) {
    auto labelOf = [&](size_t block) { return context.name(say("^bb", block)); };
    if (region.blockCount > 0)
      region.entryLabel = labelOf(0);
    llvm::DenseMap<Name, size_t> blocks;
    for (const Operation *op : region.statements)
      if (op->form == Form::Label)
        blocks.try_emplace(op->name, blocks.size() + 1);
    // An opaque operation's text has the old labels in it.
    if (blocks.empty() || llvm::any_of(region.statements, [](const Operation *op) {
          return op->form == Form::Opaque && !op->successors.empty();
        })) {
      region.entryLabel =
          blocks.contains(region.entryLabel) ? context.name("^entry") : region.entryLabel;
      return;
    }
    std::vector<SmallVector<std::string>> predecessors(blocks.size() + 1);
    size_t block = 0;
    for (Operation *op : region.statements) {
      block += op->form == Form::Label ? 1 : 0;
      MutableArrayRef<Successor> successors = copyInto(module.arena, op->successors);
      for (Successor &successor : successors) {
        predecessors[blocks[successor.label]].push_back(labelOf(block).str());
        successor.label = labelOf(blocks[successor.label]);
      }
      op->successors = successors;
    }
    for (Operation *op : region.statements) {
      if (op->form != Form::Label)
        continue;
      ArrayRef<std::string> from = predecessors[blocks[op->name]];
      std::string comment = from.empty()
                                ? "no predecessors"
                                : say(from.size() == 1 ? "pred" : say(from.size(), " preds"), ": ",
                                      llvm::join(from, ", "));

      op->name = labelOf(blocks[op->name]);
      op->attributes = copyInto<NamedAttribute>(
          module.arena, NamedAttribute{kLabelComment, Attribute::string(context, comment)});
    }
  }

  Module &module;
  Context &context;
  llvm::DenseSet<Name> taken;
  std::vector<Name> scoped;
};

/// Resources stay outside it.
void wrapInModule(Module &module, std::vector<Operation *> &statements) {
  auto metadata =
      std::stable_partition(statements.begin(), statements.end(),
                            [](const Operation *op) { return op->form != Form::Metadata; });
  std::vector<Operation *> inner(statements.begin(), metadata);
  if (inner.size() == 1 && inner[0]->is("builtin.module"))
    return;
  OperationDraft draft;
  draft.define(module.context, *dialects::registry().find("builtin.module"));
  draft.regions.push_back(
      {.statements = copyInto<Operation *>(module.arena, inner), .blockCount = 1});
  statements.insert(statements.erase(statements.begin(), metadata), draft.create(module.arena));
}

} // namespace

bool useCanonicalNames(Module &module) {
  module.hasCanonicalNames = true;
  if (module.sections.empty())
    module.sections.emplace_back();
  for (Module::Section &section : module.sections) {
    wrapInModule(module, section.statements);
    Operation &top = *section.statements.front();
    Numberer numberer(module);
    numberer.number(top.regions[0], {}, top);
    numberer.renumberUses(section.statements);
  }
  return true;
}

} // namespace alsp::transforms
