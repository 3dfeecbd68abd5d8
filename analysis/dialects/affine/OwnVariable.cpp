#include "dialects/affine/OwnVariable.h"

#include "dialects/Define.h"
#include "dialects/affine/MapUse.h"
#include "dialects/affine/Side.h"

namespace alsp::dialects {
namespace {

/// This keeps the work for each undefined operand small.
constexpr size_t kMostVariablesExplained = 64;
constexpr size_t kMostUsesNoted = 20;

/// The operand `%x`, if the expression is `%x + constant` and `isEnd`, or is `%x` and not `isEnd`.
const Operand *tileStartIn(const Bounds &bounds, affine::Expr expr, bool isEnd) {
  if (isEnd && (expr.kind() != affine::ExprKind::Add || expr.rhs().constant().value_or(0) < 1))
    return nullptr;
  affine::Expr start = isEnd ? expr.lhs() : expr;
  return start.isBinary() || start.constant() ? nullptr
                                              : &bounds.operands[bounds.map.inputPosition(start)];
}

/// In `(%i) to (%jj + 32)`, or `(%jj) to (%i + 32)`, it is `%jj` that was meant.
const Operand *meantTileStart(const Loop &loop, const OwnVariableUse &use) {
  const Bounds &own = use.isInUpperBound ? loop.upper : loop.lower;
  const Bounds &other = use.isInUpperBound ? loop.lower : loop.upper;
  if (use.bounded >= other.groupCount() ||
      llvm::none_of(own.group(use.bounded), [&](affine::Expr each) {
        const Operand *start = tileStartIn(own, each, use.isInUpperBound);
        return start && start->name == loop.variables[use.used].name;
      }))
    return nullptr;
  for (affine::Expr each : other.group(use.bounded))
    if (const Operand *start = tileStartIn(other, each, !use.isInUpperBound);
        start && llvm::none_of(loop.variables,
                               [&](const Value &variable) { return variable.name == start->name; }))
      return start;
  return nullptr;
}

SmallVector<OwnVariableUse> usesOfVariable(const Operation &op, Name name) {
  ArrayRef<Value> variables;
  if (!op.regions.empty())
    variables = op.regions[0].arguments.take_front(kMostVariablesExplained);
  if (llvm::none_of(variables, [&](const Value &each) { return each.name == name; }))
    return {};
  SmallVector<OwnVariableUse> uses = ownVariableUses(op);
  llvm::erase_if(uses, [&](const OwnVariableUse &use) { return variables[use.used].name != name; });
  return uses;
}

} // namespace

SmallVector<OwnVariableUse> ownVariableUses(const Operation &op) {
  if (op.form != Form::Custom || (!op.is("affine.for") && !op.is("affine.parallel")))
    return {};
  ArrayRef<Value> variables = op.definition->means.loop(op).variables;
  SmallVector<OwnVariableUse> uses;
  auto add = [&](const Operand &operand, LocalRange range) {
    size_t used =
        llvm::find_if(variables, [&](const Value &each) { return each.name == operand.name; }) -
        variables.begin();
    if (used == variables.size())
      return;
    for (const Part &part : op.parts)
      if ((part.kind == kLower.groupPart || part.kind == kUpper.groupPart) &&
          part.range.contains(range) && part.index < variables.size())
        uses.push_back({part.index, used, range, part.kind == kUpper.groupPart});
  };
  constexpr size_t kMostPartsSearched = 16 * kMostVariablesExplained;
  if (variables.size() > kMostVariablesExplained ||
      op.parts.size() + op.operands.size() > kMostPartsSearched)
    return {};
  for (const Operand &operand : op.operands)
    add(operand, operand.range);
  for (const Part &part : op.parts)
    if (part.kind == PartKind::Mention)
      add(op.operands[part.index], part.range);
  std::ranges::sort(uses, {}, [](const OwnVariableUse &each) { return each.range.begin; });
  return uses;
}

bool repeatsOwnVariable(const Operation &op, const Operand &operand) {
  SmallVector<OwnVariableUse> uses = usesOfVariable(op, operand.name);
  return llvm::any_of(llvm::drop_begin(uses, uses.empty() ? 0 : 1),
                      [&](const OwnVariableUse &each) { return each.range == operand.range; });
}

void explainOwnVariable(const Operation &op, const Operand &operand, LocalDiagnostic &error) {
  SmallVector<OwnVariableUse> uses = usesOfVariable(op, operand.name);
  const OwnVariableUse *use = uses.begin();
  std::optional<Loop> loop =
      uses.empty() || use->range != operand.range ? std::nullopt : asLoop(op);
  if (!loop)
    return;
  // Without a subject, it is not merged with the same mistake in another loop, whose fix differs.
  error.about({});
  for (const OwnVariableUse &other : ArrayRef(uses).drop_front().take_front(kMostUsesNoted))
    error.note(other.range, "also used here");
  error.message = loop->variables.size() == 1 || use->bounded == use->used
                      ? say("a bound of ", operand.name, " cannot use ", operand.name,
                            " itself, which exists only in the loop's body")
                      : say("a bound cannot use ", operand.name,
                            ", a sibling variable of the same affine.parallel; only a nested "
                            "loop's bounds can");
  if (const Operand *meant = meantTileStart(*loop, *use))
    error.fix(say("Change to ", meant->spelling()), operand.range, meant->spelling());
}

} // namespace alsp::dialects
