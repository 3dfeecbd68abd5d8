#include "transforms/loops/Extent.h"

#include "affine/MapInputs.h"
#include "polyhedral/Iterations.h"

namespace alsp::transforms {

using namespace ir;
using polyhedral::Variable;

namespace {

struct NamedValue {
  Operand value;
  bool isSymbol = false;
};

/// Whether each statement of the nest that defines a name is in sight before the loop. If
/// `isMoved`, one within the loop will be.
bool isInSight(const LoopView &loop, Name name, bool isMoved) {
  auto isAround = [&](Index place) {
    Index own = loop.statement.place;
    while (own != polyhedral::kNone && own != place)
      own = loop.nest.places[own].parent;
    return own == place;
  };
  for (Index index = 0; index < loop.statement.end; ++index) {
    const polyhedral::Statement &each = loop.nest.statements[index];
    if (llvm::is_contained(llvm::map_range(each.op->results, std::mem_fn(&Value::name)), name) &&
        !(index > loop.index ? isMoved : each.end <= loop.index && isAround(each.place)))
      return false;
  }
  return true;
}

/// The model knows a value by its spelling. Returns nothing if that is not in sight.
std::optional<NamedValue> valueSpelled(const LoopView &loop, StringRef spelling, bool isVariable,
                                       ArrayRef<Name> movedOut) {
  auto [text, digits] = spelling.split('#');
  Name name = loop.module.context.name(text);
  NamedValue found{{.type = Type::index(loop.module.context)}};
  if (!digits.empty())
    digits.getAsInteger(10, found.value.number);
  if (!isVariable && !isInSight(loop, name, llvm::is_contained(movedOut, name)))
    return std::nullopt;
  auto search = [&](const Op &op) {
    for (const Operand &operand : op.operands)
      if (operand.name == name && operand.number == found.value.number && !found.value.value)
        found.value.value = operand.value;
    for (const Region &region : op.regions)
      for (const Value &argument : region.arguments)
        if (argument.name == name && !found.value.value)
          found.value.value = &argument;
  };
  search(loop.op);
  walk(*loop.op.bodies[0], search);
  found.isSymbol = !isVariable && loop.module.symbols.contains(found.value.value);
  if (!found.value.value)
    found.value.value = new (loop.module.arena) Value{name, found.value.type};
  return found;
}

} // namespace

Expr MapInputs::input(const Operand &value, bool isSymbol) {
  if (Expr expr = replacements.lookup(value.value))
    return expr;
  SmallVector<Operand> &values = isSymbol ? symbols : dims;
  unsigned position =
      llvm::find_if(values, [&](const Operand &each) { return module::isSameValue(each, value); }) -
      values.begin();
  if (position == values.size())
    values.push_back(value);
  return isSymbol ? algebra->symbol(position) : algebra->dim(position);
}

Expr MapInputs::placeholder() {
  symbols.emplace_back();
  return algebra->symbol(symbols.size() - 1);
}

Extent MapInputs::extentOf(const LoopView &loop, size_t variable) {
  auto groupOf = [&](const dialects::Bounds &bounds) {
    Exprs inputs;
    for (auto [i, operand] : llvm::enumerate(bounds.operands))
      inputs.push_back(
          input(operand, i >= bounds.map.dimCount() ||
                             loop.statement.uses[&operand - loop.op.operands.data()].isSymbol));
    Exprs entries;
    for (Expr entry : bounds.group(variable))
      entries.push_back(
          substitute(entry, inputs, ArrayRef(inputs).drop_front(bounds.map.dimCount())));
    return entries;
  };
  return {groupOf(loop.loop.lower), groupOf(loop.loop.upper), loop.loop.steps[variable]};
}

Extent MapInputs::leanExtentOf(const LoopView &loop, size_t variable) {
  Extent extent = extentOf(loop, variable);
  for (bool isUpper : {false, true}) {
    Exprs &entries = isUpper ? extent.upper : extent.lower;
    polyhedral::Group group{loop.index, loop.id(variable), isUpper};
    SmallVector<size_t> spare =
        spareEntriesOf(loop.solver, loop.statement.place, group.entries(loop.nest), isUpper);
    for (size_t position : llvm::reverse(spare))
      entries.erase(entries.begin() + position);
  }
  return extent;
}

std::optional<Expr> MapInputs::exprOf(const LoopView &loop, const polyhedral::LinearForm &form) {
  std::optional<Expr> sum = form.isLost ? std::nullopt : std::optional(constant(0));
  for (auto [id, weight] : form.terms) {
    const Variable &variable = loop.nest.variable(id);
    std::optional<Expr> term;
    if (Expr defined = definitions.lookup(id)) {
      term = defined;
    } else if (variable.kind == Variable::Kind::Quotient) {
      if (term = exprOf(loop, variable.lower[0]); term)
        term = divide(affine::ExprKind::FloorDiv, *term, variable.step);
    } else if (!variable.holder.empty()) {
      if (std::optional<NamedValue> named =
              valueSpelled(loop, variable.holder, variable.kind == Variable::Kind::Loop, movedOut))
        term = input(named->value, named->isSymbol);
    }
    if (!term || !sum)
      return std::nullopt;
    sum = *sum + (*term * weight);
  }
  return sum ? std::optional(*sum + form.constant) : std::nullopt;
}

dialects::OwnedUse MapInputs::applied(ArrayRef<Expr> exprs) const {
  affine::Narrowed narrow = dropUnusedInputs(algebra->map(dims.size(), symbols.size(), exprs));
  dialects::OwnedUse use(narrow.map, {});
  for (unsigned position : narrow.kept)
    use.operands.push_back(position < dims.size() ? dims[position]
                                                  : symbols[position - dims.size()]);
  return use;
}

SmallVector<const Value *> MapInputs::valuesIn(const Extent &extent) const {
  SmallVector<const Value *> values;
  for (ArrayRef<Expr> side : {ArrayRef<Expr>(extent.lower), ArrayRef<Expr>(extent.upper)})
    for (const Operand &use : applied(side).operands)
      values.push_back(use.value);
  return values;
}

} // namespace alsp::transforms
