#include "affine/Print.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace alsp::affine {
namespace {

/// Something left to print: `text`, then `expr` if there is one.
struct Step {
  std::string text;
  Expr expr;
  bool needsParentheses = false;
};

using Steps = llvm::SmallVector<Step, 3>;

/// The grammar has no literal for the most negative number.
std::string spell(int64_t value) {
  return value == INT64_MIN ? "(-9223372036854775807 - 1)" : std::to_string(value);
}

bool isNegatable(int64_t value) { return value < 0 && value != INT64_MIN; }

/// A negative term is written as a subtraction.
Steps stepsOfSum(Expr sum) {
  Step first{"", sum.lhs()};
  Expr term = sum.rhs();
  if (int64_t value = term.constant().value_or(0); isNegatable(value))
    return {first, {" - " + spell(-value)}};
  int64_t factor = term.kind() == ExprKind::Mul ? term.rhs().constant().value_or(0) : 0;
  if (factor == -1)
    return {first, {" - ", term.lhs(), term.lhs().kind() == ExprKind::Add}};
  if (isNegatable(factor))
    return {first, {" - ", term.lhs(), true}, {" * " + spell(-factor)}};
  return {first, {" + ", term}};
}

Steps stepsOf(Expr expr) {
  auto infix = [&](const char *text) {
    return Steps{{"", expr.lhs(), true}, {text, expr.rhs(), true}};
  };
  switch (expr.kind()) {
  case ExprKind::Mul:
    return expr.rhs().constant() == -1 ? Steps{{"-", expr.lhs(), true}} : infix(" * ");
  case ExprKind::Mod:
    return infix(" mod ");
  case ExprKind::FloorDiv:
    return infix(" floordiv ");
  case ExprKind::CeilDiv:
    return infix(" ceildiv ");
  default:
    return stepsOfSum(expr);
  }
}

std::string spellInputs(Map map) {
  auto names = [](const char *prefix, unsigned count) {
    std::string text;
    for (unsigned i = 0; i < count; ++i)
      text += (i == 0 ? "" : ", ") + (prefix + std::to_string(i));
    return text;
  };
  std::string dims = "(" + names("d", map.dimCount()) + ")";
  return map.symbolCount() == 0 ? dims : dims + "[" + names("s", map.symbolCount()) + "]";
}

} // namespace

std::string positionalName(Expr input) {
  return (input.kind() == ExprKind::Dim ? "d" : "s") + std::to_string(input.position());
}

std::string toString(Expr expr, InputNamer name) {
  std::string text;
  llvm::SmallVector<Step, 8> work{{"", expr}};
  while (!work.empty()) {
    Step step = work.pop_back_val();
    text += step.text;
    if (!step.expr)
      continue;
    if (!step.expr.isBinary()) {
      std::optional<int64_t> value = step.expr.constant();
      text += value ? spell(*value) : name(step.expr);
      continue;
    }
    if (step.needsParentheses) {
      text += '(';
      work.push_back({")"});
    }
    Steps steps = stepsOf(step.expr);
    work.append(steps.rbegin(), steps.rend());
  }
  return text;
}

std::string toString(llvm::ArrayRef<Expr> exprs, InputNamer name) {
  return llvm::join(llvm::map_range(exprs, [&](Expr expr) { return toString(expr, name); }), ", ");
}

std::string toString(Map map) { return spellInputs(map) + " -> (" + toString(map.results()) + ")"; }

std::string toString(const IntegerSet &set) {
  llvm::SmallVector<std::string> constraints;
  for (auto [expr, isEquality] : llvm::zip(set.constraints.results(), set.isEquality))
    constraints.push_back(toString(expr) + (isEquality ? " == 0" : " >= 0"));
  return spellInputs(set.constraints) + " : (" + llvm::join(constraints, ", ") + ")";
}

} // namespace alsp::affine
