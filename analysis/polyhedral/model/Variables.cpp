#include "polyhedral/model/Variables.h"

#include "affine/Walk.h"
#include "ir/Wording.h"

#include "llvm/ADT/Hashing.h"
#include "llvm/ADT/StringExtras.h"

namespace alsp::polyhedral {

using affine::ExprKind;
using ir::say;
using Kind = Variable::Kind;

namespace {

constexpr unsigned kMostHeight = 100;
constexpr size_t kLargestExpr = 10'000;
constexpr size_t kLongestName = 60;

std::string asOperand(const Nest &nest, const LinearForm &form) {
  std::string text = nest.spell(form);
  return StringRef(text).contains(' ') ? say("(", text, ")") : text;
}

} // namespace

Id Variables::add(Variable variable) {
  nest.variables.push_back(std::move(variable));
  return (nest.variables.size() - 1) * 2;
}

LinearForm Variables::free(std::string name, unsigned depth, Kind kind) {
  return LinearForm::of(add({.kind = kind, .depth = depth, .name = std::move(name)}));
}

LinearForm Variables::argument(std::string name, ArgumentPart part) {
  return LinearForm::of(add({.kind = part.dimension ? Kind::Size : Kind::Free,
                             .name = std::move(name),
                             .argument = part}));
}

LinearForm Variables::tooLarge() {
  ++nest.limitsMet;
  return free("a very large expression", kInnermost);
}

LinearForm Variables::usable(const LinearForm &form) { return form.isLost ? tooLarge() : form; }

void Variables::setHolder(const LinearForm &form, std::string name) {
  if (form.terms.size() != 1 || form != LinearForm::of(form.terms[0].id))
    return;
  Variable &variable = nest.variables[form.terms[0].id / 2];
  if (!variable.holder.empty())
    return;
  if (variable.kind == Kind::Size || variable.argument)
    variable.name = name;
  variable.holder = std::move(name);
}

LinearForm Variables::lane(ArrayRef<LinearForm> counts, std::string name) {
  if (llvm::all_of(counts, [](const LinearForm &count) { return count.asConstant() == 1; }))
    return 0;
  bool isNamed = !name.empty();
  return LinearForm::of(add({.kind = Kind::Lane,
                             .depth = kInnermost,
                             .name = isNamed ? std::move(name) : "lane",
                             .lower = {0},
                             .upper = counts.vec(),
                             .isImplicitLoop = isNamed}));
}

LinearForm Variables::derive(Variable variable) {
  for (const LinearForm &form : llvm::concat<const LinearForm>(variable.lower, variable.upper)) {
    variable.depth = std::max(variable.depth, nest.depthOf(form));
    for (LinearForm::Term term : form.terms)
      variable.height = std::max(variable.height, nest.variable(term.id).height + 1);
    if (form.isLost || variable.height > kMostHeight)
      return tooLarge();
  }
  variable.name = ir::abbreviate(variable.name, kLongestName);
  uint64_t hash =
      llvm::hash_combine(variable.name, hashOf(variable.lower), hashOf(variable.upper)) >> 1U;
  if (auto found = derived.find(hash); found != derived.end()) {
    const Variable &known = nest.variable(found->second);
    if (known.kind == variable.kind && known.step == variable.step &&
        known.lower == variable.lower && known.upper == variable.upper)
      return LinearForm::of(found->second);
  }
  return LinearForm::of(derived[hash] = add(std::move(variable)));
}

LinearForm Variables::quotient(const LinearForm &dividend, int64_t divisor) {
  if (dividend.isLost || llvm::any_of(dividend.terms, [&](LinearForm::Term term) {
        return term.weight % divisor != 0;
      }))
    return derive({.kind = Kind::Quotient,
                   .name = say(asOperand(nest, dividend), " floordiv ", divisor),
                   .lower = {dividend},
                   .step = divisor});
  LinearForm exact = dividend;
  for (LinearForm::Term &term : exact.terms)
    term.weight /= divisor;
  exact.constant = *evaluate(ExprKind::FloorDiv, exact.constant, divisor);
  return exact;
}

LinearForm Variables::notAffine(StringRef sign, const LinearForm &lhs, const LinearForm &rhs) {
  // The operands give it its depth and its identity, and the sign, in `step`, tells it from others.
  return derive({.kind = Kind::Free,
                 .name = say(asOperand(nest, lhs), " ", sign, " ", asOperand(nest, rhs)),
                 .lower = {lhs, rhs},
                 .step = sign.front()});
}

LinearForm Variables::combine(ExprKind kind, const LinearForm &lhs, const LinearForm &rhs) {
  std::optional<int64_t> constant = rhs.asConstant();
  if (kind == ExprKind::Add)
    return lhs + rhs;
  if (kind == ExprKind::Mul)
    return constant           ? lhs * *constant
           : lhs.asConstant() ? rhs * lhs.constant
                              : notAffine("*", lhs, rhs);
  if (constant && *constant < 1)
    return free(say("a division by ", *constant), kInnermost);
  if (!constant)
    return notAffine(kind == ExprKind::Mod        ? "mod"
                     : kind == ExprKind::FloorDiv ? "floordiv"
                                                  : "ceildiv",
                     lhs, rhs);
  if (kind == ExprKind::Mod)
    return lhs - (quotient(lhs, *constant) * *constant);
  return quotient(kind == ExprKind::CeilDiv ? lhs + (*constant - 1) : lhs, *constant);
}

LinearForm Variables::extremum(Kind kind, ArrayRef<LinearForm> entries) {
  std::vector<LinearForm> kept;
  for (const LinearForm &entry : entries) {
    auto rival =
        llvm::find_if(kept, [&](const LinearForm &each) { return each.terms == entry.terms; });
    if (entry.isLost)
      return tooLarge();
    if (rival == kept.end())
      kept.push_back(entry);
    else if ((entry.constant < rival->constant) == (kind == Kind::Min))
      *rival = entry;
  }
  if (kept.size() == 1)
    return kept[0];
  SmallVector<std::string> names;
  for (const LinearForm &entry : kept)
    names.push_back(nest.spell(entry));
  Variable variable{.kind = kind,
                    .name = say(kind == Kind::Min ? "min(" : "max(", llvm::join(names, ", "), ")")};
  (kind == Kind::Min ? variable.upper : variable.lower) = std::move(kept);
  return derive(std::move(variable));
}

std::vector<LinearForm> Variables::apply(affine::Map map, ArrayRef<LinearForm> inputs) {
  std::vector<LinearForm> results;
  for (affine::Expr result : map.results())
    results.push_back(
        affine::sizeOf(result, kLargestExpr) > kLargestExpr
            ? tooLarge()
            : usable(affine::fold<LinearForm>(
                  result,
                  [&](affine::Expr leaf) {
                    return leaf.constant() ? LinearForm(*leaf.constant())
                                           : inputs[map.inputPosition(leaf)];
                  },
                  [&](affine::Expr expr, const LinearForm &lhs, const LinearForm &rhs) {
                    return combine(expr.kind(), lhs, rhs);
                  })));
  return results;
}

Id Variables::loop(std::string name, unsigned depth, std::vector<LinearForm> lower,
                   std::vector<LinearForm> upper, int64_t step) {
  Variable variable{
      .kind = Kind::Loop, .depth = depth, .name = name, .holder = std::move(name), .step = step};
  variable.start = extremum(Kind::Max, lower);
  SmallVector<LinearForm> counts;
  for (const LinearForm &end : upper)
    counts.push_back(combine(ExprKind::CeilDiv, end - variable.start, step));
  variable.trips = extremum(Kind::Min, counts);
  if (step > 1)
    variable.counter = add({.kind = Kind::Counter, .depth = depth, .lower = {0}});
  variable.lower = std::move(lower);
  variable.upper = std::move(upper);
  return add(std::move(variable));
}

} // namespace alsp::polyhedral
