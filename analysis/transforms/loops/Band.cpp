#include "transforms/loops/Band.h"

#include "ir/Interfaces.h"
#include "polyhedral/Dependences.h"
#include "polyhedral/Reductions.h"

namespace alsp::transforms {

using namespace ir;
using polyhedral::LinearForm;
using polyhedral::Statement;

namespace {

bool areUsesOf(ArrayRef<Statement::Use> uses, ArrayRef<Value> values) {
  return std::ranges::equal(uses, values, {}, &Statement::Use::value,
                            [](const Value &value) { return &value; });
}

/// The statements of a loop's body up to the next loop of its band, if there is one.
SmallVector<Index> pathToNext(const Subject &outer) {
  const polyhedral::Nest &nest = outer.nest;
  SmallVector<Index> children = nest.childrenOf(outer.index);
  ArrayRef<Statement::Use> yielded;
  if (!children.empty() && nest.statements[children.back()].op->is("affine.yield"))
    yielded = nest.statements[children.pop_back_val()].uses;
  if (children.empty())
    return {};
  const Statement &inner = nest.statements[children.back()];
  auto isPure = [&](Index each) {
    const Operation &op = *nest.statements[each].op;
    return isSpeculatable(op);
  };
  bool continues = inner.op->is("affine.for") && whyNoSubject(inner).empty() &&
                   llvm::all_of(ArrayRef(children).drop_back(), isPure) &&
                   areUsesOf(yielded, inner.op->results) &&
                   areUsesOf(ArrayRef(inner.uses).take_back(yielded.size()), outer.carried);
  return continues ? children : SmallVector<Index>();
}

} // namespace

Band::Band(const Subject &outermost, size_t most) : loops{outermost} {
  while (true) {
    ids.push_back(loops.back().id());
    values.insert(loops.back().loop.variables.data());
    SmallVector<Index> path = loops.size() < most ? pathToNext(loops.back()) : SmallVector<Index>();
    if (path.empty())
      return;
    loops.push_back(outermost.other(path.pop_back_val()));
    for (Index between : path)
      for (const Value &result : outermost.nest.statements[between].op->results)
        values.insert(&result);
  }
}

SmallVector<const Value *> Band::valuesInBounds(size_t depth) const {
  SmallVector<const Value *> used;
  for (const Statement::Use &use :
       ArrayRef(loops[depth].statement.uses).drop_back(loops[depth].inits.size()))
    if (values.contains(use.value))
      used.push_back(use.value);
  return used;
}

polyhedral::Constraint Band::goesBack(size_t depth) const {
  return below(LinearForm::of(polyhedral::secondOf(ids[depth])), LinearForm::of(ids[depth]));
}

polyhedral::Constraint Band::stays(size_t depth) const {
  return equal(LinearForm::of(polyhedral::secondOf(ids[depth])), LinearForm::of(ids[depth]));
}

bool Band::mayOverflow(polyhedral::Id variable, const LinearForm &form) const {
  int64_t weight = form.weightOf(variable);
  LinearForm rest = form - (LinearForm::of(variable) * weight);
  Wide most = ValueRanges(loops[0].nest, loops.back().statement.bodies[0]).of(rest).most;
  // An upper bound is `rest + 1`, and a lower bound is `-rest`.
  return weight < 0 ? most + 1 > INT64_MAX : -most < INT64_MIN;
}

std::string Band::whyValuesHoldOrder() const {
  for (auto [i, value] : llvm::enumerate(loops[0].carried)) {
    std::optional<polyhedral::Reduction> reduction = reductionOf(loops[0].nest, loops[0].index, i);
    if (!reduction)
      return say(value.name, " passes from each iteration to the next, and is no reduction");
    if (reduction->rounds())
      return say("in another order, the ", reduction->kind, " reduction of ", value.name,
                 " may round differently");
  }
  return {};
}

std::string Band::dependenceWhere(size_t depth, ArrayRef<polyhedral::Clause> clauses) const {
  return checkCarried(loops[0].solver, loops[depth].index, ids[depth], clauses).reason;
}

void Band::copy(Rewriter &out, std::vector<text::Edit> edits, ArrayRef<std::pair<Range, int>> moved,
                StringRef guard) const {
  std::ranges::sort(edits, {}, [](const text::Edit &edit) { return edit.range.begin; });
  const Subject &innermost = loops.back();
  if (moved.empty() && guard.empty()) {
    out.copy(loops[0].rest, edits);
    return;
  }
  int levels = static_cast<int>(loops.size());
  out.copy({loops[0].rest.begin, innermost.region.begin}, edits);
  out.depth += levels - 1;
  out.open();
  auto copyBody = [&] {
    for (auto [range, level] : moved)
      out.copyLines(range, {}, level);
    out.copyLines(innermost.body, {}, levels);
    return spellingsOf(innermost.yielded);
  };
  auto passOn = [&] {
    Names names;
    for (const Value &value : innermost.carried)
      names.push_back(value.name.str());
    return names;
  };
  out.closeWith(guard.empty()               ? copyBody()
                : innermost.carried.empty() ? out.branch(guard, copyBody, {})
                                            : out.branch(guard, copyBody, passOn));
  out.depth -= levels - 1;
  out.copy({innermost.region.end, loops[0].rest.end}, edits);
}

bool addLimits(Extent &extent, Terms &terms, const Subject &outermost, polyhedral::Id variable,
               ArrayRef<LinearForm> forms) {
  bool isWhole = true;
  for (const LinearForm &form : forms) {
    int64_t weight = form.weightOf(variable);
    LinearForm rest = form - (LinearForm::of(variable) * weight);
    std::optional<Expr> bound = terms.exprOf(outermost, weight > 0 ? rest * -1 : rest);
    if (!bound)
      isWhole = false;
    else if (weight > 0)
      extent.lower.push_back(divide(affine::ExprKind::CeilDiv, *bound, weight));
    else
      extent.upper.push_back(divide(affine::ExprKind::FloorDiv, *bound, -weight) + 1);
  }
  return isWhole;
}

} // namespace alsp::transforms
