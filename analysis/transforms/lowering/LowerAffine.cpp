// `--lower-affine`.

#include "affine/Fold.h"
#include "dialects/Dialects.h"
#include "dialects/Rules.h"
#include "dialects/affine/Side.h"
#include "dialects/memref/Layout.h"
#include "module/Names.h"
#include "transforms/lowering/Arithmetic.h"
#include "transforms/lowering/Folds.h"
#include "transforms/lowering/Lowering.h"

#include "llvm/ADT/StringExtras.h"

namespace alsp::transforms {

using namespace ir;
using namespace dialects;

namespace {

using Values = SmallVector<Operand>;

Operand lowerBound(PatternBuilder &b, const Op &op, const Loop &loop, const Side &side,
                   size_t index) {
  bool isLower = &side == &kLower;
  const Bounds &bounds = isLower ? loop.lower : loop.upper;
  LocalRange group = op.part(side.groupPart, index).orElse(op.range);
  Values values;
  for (auto [i, expr] : llvm::enumerate(bounds.group(index))) {
    b.source = op.part(side.exprPart, bounds.groupStarts[index] + i).orElse(group);
    values.push_back(expand(b, bounds, expr));
  }
  b.source = group;
  Operand bound = chain(b, isLower ? "maxsi" : "minsi", values);
  // A name that starts with a digit can have nothing else.
  StringRef variable = loop.variables[index].name.text().drop_front();
  b.suggestName(bound,
                say(llvm::isDigit(variable[0]) ? "" : say(variable, "_"), isLower ? "lb" : "ub"));
  return bound;
}

Operand lowerStep(PatternBuilder &b, const Op &op, const Loop &loop, size_t index) {
  b.source = op.part(PartKind::Step, index).orElse(op.range);
  return b.index(loop.steps[index]);
}

Bounds asOneGroup(const OwnedUse &use) {
  size_t size = use.map.results().size();
  return {use.view(), {static_cast<int64_t>(size)}, {0, size}};
}

void lowerFor(PatternBuilder &b, Op &op) {
  Loop loop = *asLoop(op);
  OwnedUse lower = foldForBound(b, loop.lower, /*isLower=*/true);
  OwnedUse upper = foldForBound(b, loop.upper, /*isLower=*/false);
  if (foldTrivialFor(b, op, lower, upper))
    return;
  loop.lower = asOneGroup(lower);
  loop.upper = asOneGroup(upper);
  Values operands{lowerBound(b, op, loop, kLower, 0), lowerBound(b, op, loop, kUpper, 0),
                  lowerStep(b, op, loop, 0)};
  llvm::append_range(operands, ForOp{op}.inits());
  OperationDraft draft = b.start("scf.for", operands);
  b.createInPlaceOf(draft, op);
}

std::optional<Operand> lowerIdentity(PatternBuilder &b, ReductionKind kind, Type type) {
  if (Attribute identity = identityOf(b.context(), kind, type))
    return b.constant(identity, "identity");
  b.refuse(b.source, kind == ReductionKind::Assign
                         ? "an \"assign\" reduction has no identity and no operation that "
                           "combines two values, so it cannot become scf.reduce"
                         : say("arith cannot reduce values of ", type));
  return std::nullopt;
}

void lowerParallel(PatternBuilder &b, Op &op) {
  Loop loop = *asLoop(op);
  OwnedUse lower = simplified(b, loop.lower);
  OwnedUse upper = simplified(b, loop.upper);
  static_cast<MapUse &>(loop.lower) = lower.view();
  static_cast<MapUse &>(loop.upper) = upper.view();
  // The lower bounds, the upper bounds, the steps and the identities.
  std::array<Values, 4> lists;
  for (size_t i = 0; i < loop.variables.size(); ++i) {
    lists[0].push_back(lowerBound(b, op, loop, kLower, i));
    lists[1].push_back(lowerBound(b, op, loop, kUpper, i));
  }
  for (size_t i = 0; i < loop.variables.size(); ++i)
    lists[2].push_back(lowerStep(b, op, loop, i));
  // With no variable the body runs once, but scf.parallel must have one.
  if (loop.variables.empty()) {
    lists = {{{b.index(0)}, {b.index(1)}, {b.index(1)}}};
    op.regions[0].arguments = b.region(b.value(lists[0][0].type, "once")).arguments;
  }
  SmallVector<ReductionKind> kinds = ParallelOp{op}.reductions();
  for (auto [i, result] : llvm::enumerate(op.results)) {
    b.source = op.part(PartKind::Reduction, i).orElse(op.nameRange);
    if (std::optional<Operand> identity = lowerIdentity(b, kinds[i], result.type))
      lists[3].push_back(*identity);
  }

  OperationDraft draft = b.start("scf.parallel", {});
  SmallVector<int64_t> sizes;
  for (const Values &list : lists) {
    llvm::append_range(draft.operands, list);
    sizes.push_back(static_cast<int64_t>(list.size()));
  }
  draft.setSegments(b.context(), sizes);
  b.createInPlaceOf(draft, op);
}

void lowerYield(PatternBuilder &b, Op &op) {
  std::optional<ParallelOp> parallel = dynCast<ParallelOp>(*b.parent());
  SmallVector<ReductionKind> kinds =
      parallel ? parallel->reductions() : SmallVector<ReductionKind>();
  // The loop has been refused.
  if (llvm::is_contained(kinds, ReductionKind::Assign))
    return;
  OperationDraft draft = b.start(parallel ? "scf.reduce" : "scf.yield", op.operands);
  for (size_t i = 0; i < kinds.size(); ++i)
    draft.regions.push_back(
        b.region({b.value(op.operands[i].type, "lhs"), b.value(op.operands[i].type, "rhs")}));
  Op &made = b.create(draft);
  for (size_t i = 0; i < kinds.size(); ++i) {
    b.insertAtEnd(made.entry(i));
    OperationDraft end =
        b.start("scf.reduce.return",
                b.arith(combinerOf(kinds[i]), module::usesOf(made.regions[i].arguments)));
    b.create(end);
  }
}

void lowerIf(PatternBuilder &b, Op &op) {
  affine::IntegerSet set = IfOp{op}.set();
  OwnedUse use = foldCondition(b, IfOp{op}.constraints());
  Operand zero = b.index(0);
  std::optional<Operand> all;
  for (auto [expr, isEquality] : llvm::zip(use.map.results(), set.isEquality)) {
    Operand holds = b.compare(isEquality ? "eq" : "sge", expand(b, use.view(), expr), zero);
    all = all ? b.arith("andi", {*all, holds}) : holds;
  }
  b.suggestName(*all, "cond");
  OperationDraft draft = b.start("scf.if", *all);
  b.createInPlaceOf(draft, op);
}

/// The operands, with the inputs of each map replaced by its results.
Values expandAccesses(PatternBuilder &b, const Op &op) {
  Values operands;
  const Operand *next = op.operands.begin();
  for (const Access &access : accessesOf(op)) {
    operands.append(next, access.memref);
    operands.push_back(withoutCast(b, *access.memref));
    for (Operand subscript : expand(b, access.subscripts)) {
      b.suggestName(subscript, "index");
      operands.push_back(subscript);
    }
    next = access.subscripts.operands.end();
  }
  operands.append(next, static_cast<const Operand *>(op.operands.end()));
  return operands;
}

void lowerAccess(PatternBuilder &b, Op &op, StringRef name) {
  OperationDraft draft = b.start(name, expandAccesses(b, op));
  // These are the hints of a prefetch.
  for (const AttributeSlot &slot : draft.definition->attributes)
    if (slot.isRequired)
      draft.set(slot.name, op.attribute(slot.name));
  b.createInPlaceOf(draft, op);
}

void lowerDma(PatternBuilder &b, Op &op) {
  SmallVector<Access, 3> accesses = accessesOf(op);
  for (const Access &access : accesses)
    if (size_t count = access.subscripts.map.results().size(); count != access.memref->type.rank())
      b.refuse(access.memref->range, say(access.memref->spelling(), " has ",
                                         counted(access.memref->type.rank(), "dimension"), " but ",
                                         counted(count, "subscript")));
  for (const Operand &count :
       ArrayRef<Operand>(accesses.back().subscripts.operands.end(), op.operands.end()))
    if (!count.type.isIndex())
      b.refuse(count.range, say(count.spelling(), " is of type ", count.type,
                                ", but a DMA of memref takes its counts and stride as index"));
  Values operands = expandAccesses(b, op);
  // In memref.dma_start the count comes before the tag.
  if (accesses.size() == 3) {
    Operand *count = operands.end() - (op.operands.end() - accesses[2].subscripts.operands.end());
    std::rotate(count - accesses[2].subscripts.map.results().size() - 1, count, count + 1);
  }
  OperationDraft draft =
      b.start(accesses.size() == 3 ? "memref.dma_start" : "memref.dma_wait", operands);
  b.createInPlaceOf(draft, op);
}

/// `vector.load` and `vector.store` ask more of their types than the affine operations do.
StringRef whyNoVectorAccess(Type memref, Type vector) {
  if (memref.rank() < vector.rank())
    return "the vector has a higher rank than the memref";
  bool isOneElement = !llvm::is_contained(vector.scalableFlags(), 1) &&
                      llvm::all_equal(vector.shape()) &&
                      (vector.rank() == 0 || vector.shape()[0] == 1);
  std::optional<Strides> layout = dialects::stridesOf(memref);
  if (isOneElement || (layout && layout->strides.back() == 1))
    return {};
  return "the last dimension of the memref must have the stride 1";
}

void printVectorAccess(Printer &out, const Operation &op) {
  ArrayRef<Operand> rest = op.operands;
  if (op.results.empty())
    out << " " << rest.consume_front() << ",";
  (out << " " << rest[0] << "[").list(rest.drop_front()) << "]";
  out.attributes(op, {});
  out << " : " << rest[0].type << ", "
      << (op.results.empty() ? op.operands[0].type : op.results[0].type);
}

/// We don't model the vector dialect, so this has only what it takes to print the operation. It
/// takes the hints that a scalar access does.
OpDefinition vectorAccess(std::string name) {
  return {.name = std::move(name),
          .attributes = registry().find("memref.load")->attributes,
          .print = printVectorAccess};
}

void lowerVectorAccess(PatternBuilder &b, Op &op) {
  static const OpDefinition kLoad = vectorAccess("vector.load");
  static const OpDefinition kStore = vectorAccess("vector.store");
  bool isStore = op.results.empty();
  size_t memref = isStore ? 1 : 0;
  OperationDraft draft;
  draft.define(b.context(), isStore ? kStore : kLoad);
  draft.operands = expandAccesses(b, op);
  Type vector = isStore ? op.operands[0].type : op.results[0].type;
  Operand &buffer = draft.operands[memref];
  if (!whyNoVectorAccess(buffer.type, vector).empty())
    buffer = op.operands[memref];
  if (StringRef reason = whyNoVectorAccess(buffer.type, vector); !reason.empty())
    b.refuse(buffer.range,
             say(draft.name, " cannot take ", vector, " with ", buffer.type, ": ", reason));
  b.createInPlaceOf(draft, op);
}

void lowerMapOperation(PatternBuilder &b, Op &op) {
  affine::Map map = MapOp{op}.use().map;
  bool isMin = isOp<MinOp>(op);
  SmallVector<std::optional<int64_t>> constants = b.constantsOf(op.operands);
  if (isOp<ApplyOp>(op) && !map.results()[0].isBinary())
    b.replace(op.results[0], expand(b, {map, op.operands})[0]);
  else if (std::optional<SmallVector<int64_t>> values = foldWholly(map, constants))
    b.replace(op.results[0],
              b.index(isMin ? *llvm::min_element(*values) : *llvm::max_element(*values)));
  else
    b.replace(op.results[0], chain(b, isMin ? "minsi" : "maxsi",
                                   expand(b, {foldPartly(map, constants), op.operands})));
}

} // namespace

bool lowerOperation(PatternBuilder &b, Op &op) {
  if (!isAffine(op))
    return false;
  if (isOp<YieldOp>(op) && !(b.parent() && b.parent()->isModelled())) {
    b.refuse(op.nameRange,
             "this affine.yield ends no affine loop or condition that is being lowered");
    return false;
  }
  if (isOp<LoadOp>(op))
    lowerAccess(b, op, "memref.load");
  else if (isOp<StoreOp>(op))
    lowerAccess(b, op, "memref.store");
  else if (isOp<ForOp>(op))
    lowerFor(b, op);
  else if (isOp<ParallelOp>(op))
    lowerParallel(b, op);
  else if (isOp<IfOp>(op))
    lowerIf(b, op);
  else if (isOp<YieldOp>(op))
    lowerYield(b, op);
  else if (isOp<ApplyOp, MinOp, MaxOp>(op))
    lowerMapOperation(b, op);
  else if (isOp<PrefetchOp>(op))
    lowerAccess(b, op, "memref.prefetch");
  else if (isOp<VectorLoadOp, VectorStoreOp>(op))
    lowerVectorAccess(b, op);
  else if (isOp<DmaStartOp, DmaWaitOp>(op))
    lowerDma(b, op);
  else
    return expandIndexOperation(b, op);
  return true;
}

bool lowerAffine(Module &module) { return PatternBuilder::rewriteAll(module, lowerOperation); }

} // namespace alsp::transforms
