#include "transforms/loops/Terms.h"

#include "affine/Context.h"
#include "affine/MapInputs.h"
#include "affine/Print.h"
#include "affine/Simplify.h"
#include "polyhedral/Iterations.h"

#include "llvm/ADT/StringExtras.h"

namespace alsp::transforms {

using namespace ir;
using dialects::kLower;
using dialects::kUpper;
using polyhedral::Variable;

namespace {

Exprs tidied(ArrayRef<Expr> exprs, bool dropsRepeats) {
  Exprs tidy;
  for (Expr expr : exprs)
    if (expr = shorten(expr); !dropsRepeats || !llvm::is_contained(tidy, expr))
      tidy.push_back(expr);
  return tidy;
}

bool isDefinedWithin(const Subject &subject, StringRef name) {
  return llvm::any_of(ArrayRef(subject.nest.statements)
                          .take_front(subject.statement.end)
                          .drop_front(subject.index + 1),
                      [&](const polyhedral::Statement &each) {
                        return llvm::any_of(each.op->results, [&](const Value &result) {
                          return result.name.text() == name.split('#').first;
                        });
                      });
}

bool isSymbolIn(const polyhedral::Nest &nest, StringRef name) {
  for (const polyhedral::Statement &statement : nest.statements)
    for (auto [operand, use] : llvm::zip(statement.op->operands, statement.uses))
      if (operand.name.text() == name)
        return use.isSymbol;
  return false;
}

} // namespace

Expr Terms::input(StringRef name, bool isSymbol) {
  Names &names = isSymbol ? symbols : dims;
  unsigned position = llvm::find(names, name) - names.begin();
  if (position == names.size())
    names.push_back(name.str());
  return isSymbol ? algebra.symbol(position) : algebra.dim(position);
}

Extent Terms::extentOf(const Subject &subject, size_t variable) {
  auto groupOf = [&](const dialects::Bounds &bounds) {
    Exprs inputs;
    for (auto [i, operand] : llvm::enumerate(bounds.operands))
      inputs.push_back(
          input(operand.spelling(),
                i >= bounds.map.dimCount() ||
                    subject.statement.uses[&operand - subject.op.operands.data()].isSymbol));
    Exprs entries;
    for (Expr entry : bounds.group(variable))
      entries.push_back(
          substitute(entry, inputs, ArrayRef(inputs).drop_front(bounds.map.dimCount())));
    return entries;
  };
  return {subject.name(variable), groupOf(subject.loop.lower), groupOf(subject.loop.upper),
          subject.loop.steps[variable]};
}

Extent Terms::leanExtentOf(const Subject &subject, size_t variable) {
  Extent extent = extentOf(subject, variable);
  for (bool isUpper : {false, true}) {
    Exprs &entries = isUpper ? extent.upper : extent.lower;
    polyhedral::Group group{subject.index, subject.id(variable), isUpper};
    SmallVector<size_t> spare = spareEntriesOf(subject.solver, subject.statement.place,
                                               group.entries(subject.nest), isUpper);
    for (size_t position : llvm::reverse(spare))
      entries.erase(entries.begin() + position);
  }
  return extent;
}

std::optional<Expr> Terms::exprOf(const Subject &subject, const polyhedral::LinearForm &form) {
  std::optional<Expr> sum = form.isLost ? std::nullopt : std::optional(constant(0));
  for (auto [id, weight] : form.terms) {
    const Variable &variable = subject.nest.variable(id);
    std::optional<Expr> term;
    if (variable.kind == Variable::Kind::Loop) {
      term = dimension(variable.name);
    } else if (variable.kind == Variable::Kind::Quotient) {
      if (term = exprOf(subject, variable.lower[0]); term)
        term = divide(affine::ExprKind::FloorDiv, *term, variable.step);
    } else if (!variable.holder.empty() && !isDefinedWithin(subject, variable.holder)) {
      term = input(variable.holder, isSymbolIn(subject.nest, variable.holder));
    }
    if (!term)
      return std::nullopt;
    sum = *sum + (*term * weight);
  }
  return sum ? std::optional(*sum + form.constant) : std::nullopt;
}

std::pair<affine::Map, std::string> Terms::narrowed(ArrayRef<Expr> exprs) const {
  affine::Narrowed narrow = dropUnusedInputs(algebra.map(dims.size(), symbols.size(), exprs));
  std::array<Names, 2> lists;
  for (unsigned position : narrow.kept)
    position < dims.size() ? lists[0].push_back(dims[position])
                           : lists[1].push_back(symbols[position - dims.size()]);
  return {narrow.map, say("(", llvm::join(lists[0], ", "), ")",
                          lists[1].empty() ? "" : say("[", llvm::join(lists[1], ", "), "]"))};
}

std::string Terms::applied(ArrayRef<Expr> exprs) const {
  auto [map, operands] = narrowed(tidied(exprs, /*dropsRepeats=*/true));
  return say("affine_map<", toString(map), ">", operands);
}

std::string Terms::condition(ArrayRef<Expr> nonNegative, ArrayRef<Expr> zero) const {
  Exprs all(nonNegative);
  llvm::append_range(all, zero);
  auto [map, operands] = narrowed(tidied(all, /*dropsRepeats=*/false));
  affine::IntegerSet set{map};
  set.isEquality.resize(nonNegative.size(), false);
  set.isEquality.resize(all.size(), true);
  return say("affine_set<", toString(set), ">", operands);
}

std::string Terms::computation(Expr expr) const {
  std::optional<int64_t> value = shorten(expr).constant();
  return value ? say("arith.constant ", *value, " : index") : say("affine.apply ", applied(expr));
}

std::string Terms::forBound(ArrayRef<Expr> exprs, const dialects::Side &side) const {
  Exprs entries = tidied(exprs, /*dropsRepeats=*/true);
  if (entries.size() > 1)
    return say(side.keyword, " ", applied(entries));
  return entries[0].constant()                           ? say(*entries[0].constant())
         : entries[0].kind() == affine::ExprKind::Symbol ? symbols[entries[0].position()]
                                                         : applied(entries);
}

std::string Terms::forBounds(const Extent &extent) const {
  return say(extent.name, " = ", forBound(extent.lower, kLower), " to ",
             forBound(extent.upper, kUpper), extent.step == 1 ? "" : say(" step ", extent.step));
}

std::string Terms::group(ArrayRef<Expr> exprs, const dialects::Side &side) const {
  Exprs entries = tidied(exprs, /*dropsRepeats=*/true);
  std::string list = toString(entries, [&](Expr each) {
    return each.kind() == affine::ExprKind::Symbol ? say("symbol(", symbols[each.position()], ")")
                                                   : dims[each.position()];
  });
  return entries.size() == 1 ? list : say(side.keyword, "(", list, ")");
}

std::string Terms::parallelBounds(ArrayRef<Extent> extents) const {
  auto list = [&](auto spell) {
    return say("(", llvm::join(llvm::map_range(extents, spell), ", "), ")");
  };
  bool hasSteps = llvm::any_of(extents, [](const Extent &each) { return each.step != 1; });
  return say(list([](const Extent &each) { return each.name; }), " = ",
             list([&](const Extent &each) { return group(each.lower, kLower); }), " to ",
             list([&](const Extent &each) { return group(each.upper, kUpper); }),
             hasSteps ? say(" step ", list([](const Extent &each) { return say(each.step); }))
                      : "");
}

} // namespace alsp::transforms
