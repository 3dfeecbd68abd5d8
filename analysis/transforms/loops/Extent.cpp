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

/// The model knows a value by its spelling. Returns nothing if the loop computes it.
std::optional<NamedValue> valueSpelled(const LoopView &loop, StringRef spelling, bool isVariable) {
  auto [text, digits] = spelling.split('#');
  Name name = loop.module.context.name(text);
  NamedValue found{{.type = Type::index(loop.module.context)}};
  if (!digits.empty())
    digits.getAsInteger(10, found.value.number);
  bool isComputed = false;
  auto search = [&](const Op &op) {
    isComputed |= &op != &loop.op &&
                  llvm::is_contained(llvm::map_range(op.results, std::mem_fn(&Value::name)), name);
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
  if (isComputed && !isVariable)
    return std::nullopt;
  found.isSymbol = !isVariable && loop.module.symbols.contains(found.value.value);
  if (!found.value.value)
    found.value.value = new (loop.module.arena) Value{name, found.value.type};
  return found;
}

} // namespace

Expr MapInputs::input(const Operand &value, bool isSymbol) {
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
    if (variable.kind == Variable::Kind::Quotient) {
      if (term = exprOf(loop, variable.lower[0]); term)
        term = divide(affine::ExprKind::FloorDiv, *term, variable.step);
    } else if (!variable.holder.empty()) {
      if (std::optional<NamedValue> named =
              valueSpelled(loop, variable.holder, variable.kind == Variable::Kind::Loop))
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

} // namespace alsp::transforms
