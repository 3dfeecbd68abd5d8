#include "affine/Fold.h"
#include "dialects/Rules.h"
#include "dialects/affine/Side.h"
#include "dialects/memref/Layout.h"
#include "transforms/Arithmetic.h"
#include "transforms/Folds.h"
#include "transforms/Identity.h"
#include "transforms/Passes.h"

#include "llvm/ADT/StringExtras.h"

namespace alsp::transforms {

using namespace ir;
using dialects::kLower;
using dialects::kUpper;

namespace {

using Operands = SmallVector<Operand>;

Operand lowerBound(Builder &b, const Operation &op, const dialects::Loop &loop,
                   const dialects::Side &side, size_t index) {
  bool isLower = &side == &kLower;
  const dialects::Bounds &bounds = isLower ? loop.lower : loop.upper;
  Range group = op.part(side.groupPart, index).orElse(op.range);
  Operands values;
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

Operand lowerStep(Builder &b, const Operation &op, const dialects::Loop &loop, size_t index) {
  b.source = op.part(PartKind::Step, index).orElse(op.range);
  return b.index(loop.steps[index]);
}

dialects::Bounds asOneGroup(const dialects::OwnedUse &use) {
  size_t size = use.map.results().size();
  return {use.view(), {static_cast<int64_t>(size)}, {0, size}};
}

void lowerFor(Builder &b, Operation &op) {
  dialects::Loop loop = *dialects::asLoop(op);
  dialects::OwnedUse lower = foldForBound(b, loop.lower, /*isLower=*/true);
  dialects::OwnedUse upper = foldForBound(b, loop.upper, /*isLower=*/false);
  if (foldTrivialFor(b, op, lower, upper))
    return;
  loop.lower = asOneGroup(lower);
  loop.upper = asOneGroup(upper);
  Operands operands{lowerBound(b, op, loop, kLower, 0), lowerBound(b, op, loop, kUpper, 0),
                    lowerStep(b, op, loop, 0)};
  llvm::append_range(operands, op.group("inits"));
  OperationDraft draft = b.start("scf.for", operands);
  b.finishAs(draft, op);
}

StringRef reductionOf(ArrayRef<Attribute> kinds, size_t index) {
  return dialects::kReductions.keywordOf(kinds[index]);
}

std::optional<Operand> lowerIdentity(Builder &b, StringRef kind, Type type) {
  if (Attribute identity = identityOf(b.context(), kind, type))
    return b.constant(identity, "identity");
  b.refuse(b.source, kind == "assign"
                         ? "an \"assign\" reduction has no identity and no operation that "
                           "combines two values, so it cannot become scf.reduce"
                         : say("arith cannot reduce values of ", type));
  return std::nullopt;
}

void lowerParallel(Builder &b, Operation &op) {
  dialects::Loop loop = *dialects::asLoop(op);
  dialects::OwnedUse lower = simplified(b, loop.lower);
  dialects::OwnedUse upper = simplified(b, loop.upper);
  static_cast<dialects::MapUse &>(loop.lower) = lower.view();
  static_cast<dialects::MapUse &>(loop.upper) = upper.view();
  // The lower bounds, the upper bounds, the steps and the identities.
  std::array<Operands, 4> lists;
  for (size_t i = 0; i < loop.variables.size(); ++i) {
    lists[0].push_back(lowerBound(b, op, loop, kLower, i));
    lists[1].push_back(lowerBound(b, op, loop, kUpper, i));
  }
  for (size_t i = 0; i < loop.variables.size(); ++i)
    lists[2].push_back(lowerStep(b, op, loop, i));
  // With no variable the body runs once, but scf.parallel must have one.
  if (loop.variables.empty()) {
    lists = {{{b.index(0)}, {b.index(1)}, {b.index(1)}}};
    op.regions[0].arguments =
        b.region(lists[0][0].type, StringRef("once"), [](ArrayRef<Operand>) {}).arguments;
  }
  SmallVector<Attribute> kinds = op.attribute("reductions").elements();
  for (auto [i, result] : llvm::enumerate(op.results)) {
    b.source = op.part(PartKind::Reduction, i).orElse(op.nameRange);
    if (std::optional<Operand> identity = lowerIdentity(b, reductionOf(kinds, i), result.type))
      lists[3].push_back(*identity);
  }

  OperationDraft draft = b.start("scf.parallel", {});
  SmallVector<int64_t> sizes;
  for (const Operands &list : lists) {
    llvm::append_range(draft.operands, list);
    sizes.push_back(static_cast<int64_t>(list.size()));
  }
  draft.setSegments(b.context(), sizes);
  b.finishAs(draft, op);
}

void lowerYield(Builder &b, Operation &op) {
  bool reduces = b.parent()->is("affine.parallel");
  OperationDraft draft = b.start(reduces ? "scf.reduce" : "scf.yield", op.operands);
  SmallVector<Attribute> kinds =
      reduces ? b.parent()->attribute("reductions").elements() : SmallVector<Attribute>();
  for (size_t i = 0; i < kinds.size() && reductionOf(kinds, i) != "assign"; ++i) {
    StringRef kind = reductionOf(kinds, i);
    Type type = op.operands[i].type;
    draft.regions.push_back(b.region({type, type}, {"lhs", "rhs"}, [&](ArrayRef<Operand> pair) {
      bool lacksSuffix = kind.ends_with("s") || kind.ends_with("u");
      OperationDraft end =
          b.start("scf.reduce.return", b.arith(say(kind, lacksSuffix ? "i" : ""), pair));
      b.finish(end);
    }));
  }
  b.finish(draft);
}

void lowerIf(Builder &b, Operation &op) {
  affine::IntegerSet set = op.attribute("condition").set();
  dialects::OwnedUse use = foldCondition(b, {set.constraints, op.operands});
  Operand zero = b.index(0);
  std::optional<Operand> all;
  for (auto [expr, isEquality] : llvm::zip(use.map.results(), set.isEquality)) {
    Operand holds = b.compare(isEquality ? "eq" : "sge", expand(b, use.view(), expr), zero);
    all = all ? b.arith("andi", {*all, holds}) : holds;
  }
  b.suggestName(*all, "cond");
  OperationDraft draft = b.start("scf.if", *all);
  b.finishAs(draft, op);
}

/// The operands, with the inputs of each map replaced by its results.
Operands expandAccesses(Builder &b, const Operation &op) {
  Operands operands;
  const Operand *next = op.operands.begin();
  for (const dialects::Access &access : dialects::accessesOf(op)) {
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

void lowerAccess(Builder &b, Operation &op) {
  OperationDraft draft =
      b.start(say("memref.", op.name.text().split('.').second), expandAccesses(b, op));
  if (op.is("affine.prefetch"))
    for (StringRef hint : {"isWrite", "localityHint", "isDataCache"})
      draft.set(hint, op.attribute(hint));
  b.finishAs(draft, op);
}

void lowerDma(Builder &b, Operation &op) {
  SmallVector<dialects::Access, 3> accesses = dialects::accessesOf(op);
  for (const dialects::Access &access : accesses)
    if (size_t count = access.subscripts.map.results().size(); count != access.memref->type.rank())
      b.refuse(access.memref->range, say(access.memref->spelling(), " has ",
                                         counted(access.memref->type.rank(), "dimension"), " but ",
                                         counted(count, "subscript")));
  Operands operands = expandAccesses(b, op);
  // In memref.dma_start the count comes before the tag.
  if (accesses.size() == 3) {
    Operand *count = operands.end() - (op.operands.end() - accesses[2].subscripts.operands.end());
    std::rotate(count - accesses[2].subscripts.map.results().size() - 1, count, count + 1);
  }
  OperationDraft draft =
      b.start(accesses.size() == 3 ? "memref.dma_start" : "memref.dma_wait", operands);
  b.finishAs(draft, op);
}

/// `vector.load` and `vector.store` ask more of their types than the affine operations do.
StringRef whyNoVectorAccess(Type memref, Type vector) {
  if (memref.rank() < vector.rank())
    return "the vector has a higher rank than the memref";
  bool isOneElement = !llvm::is_contained(vector.scalableFlags(), 1) &&
                      llvm::all_equal(vector.shape()) &&
                      (vector.rank() == 0 || vector.shape()[0] == 1);
  std::optional<dialects::Strides> layout = dialects::stridesOf(memref);
  if (isOneElement || (layout && layout->strides.back() == 1))
    return {};
  return "the last dimension of the memref must have the stride 1";
}

/// We don't model the vector dialect, so its operations are made as opaque ones are kept.
void lowerVectorAccess(Builder &b, Operation &op) {
  bool isStore = op.results.empty();
  size_t memref = isStore ? 1 : 0;
  OperationDraft draft;
  draft.form = Form::Opaque;
  draft.name = b.context().name(isStore ? "vector.store" : "vector.load");
  draft.operands = expandAccesses(b, op);
  Type vector = isStore ? op.operands[0].type : op.results[0].type;
  Operand &buffer = draft.operands[memref];
  if (!whyNoVectorAccess(buffer.type, vector).empty())
    buffer = op.operands[memref];
  if (StringRef reason = whyNoVectorAccess(buffer.type, vector); !reason.empty())
    b.refuse(buffer.range,
             say(draft.name, " cannot take ", vector, " with ", buffer.type, ": ", reason));

  SmallVector<Attribute> cuts;
  for (size_t i = 0; i < draft.operands.size(); ++i)
    cuts.push_back(Attribute::string(b.context(), i == 0            ? say(draft.name, " ")
                                                  : i == memref + 1 ? "["
                                                                    : ", "));
  std::string ending = draft.operands.size() == memref + 1 ? "[] " : "] ";
  if (SmallVector<NamedAttribute> rest = discardableAttributesOf(op); !rest.empty()) {
    Speller(ending).writeDictionary(rest);
    ending += " ";
  }
  Speller(ending += ": ").write({buffer.type, vector});
  cuts.push_back(Attribute::string(b.context(), ending));
  draft.set(kOpaqueText, Attribute::array(b.context(), cuts));
  b.finishAs(draft, op);
}

void lowerMapOperation(Builder &b, Operation &op) {
  affine::Map map = op.attribute("map").map();
  bool isMin = op.is("affine.min");
  SmallVector<std::optional<int64_t>> constants = b.constantsOf(op.operands);
  if (op.is("affine.apply") && !map.results()[0].isBinary())
    b.replace(op.results[0], expand(b, {map, op.operands})[0]);
  else if (std::optional<SmallVector<int64_t>> values = foldWholly(map, constants))
    b.replace(op.results[0],
              b.index(isMin ? *llvm::min_element(*values) : *llvm::max_element(*values)));
  else
    b.replace(op.results[0], chain(b, isMin ? "minsi" : "maxsi",
                                   expand(b, {foldPartly(map, constants), op.operands})));
}

} // namespace

bool lowerOperation(Builder &b, Operation &op) {
  StringRef name = op.name.text();
  if (!name.consume_front("affine."))
    return false;
  if (name == "yield" && !(b.parent() && b.parent()->isModelled())) {
    b.refuse(op.nameRange,
             "this affine.yield ends no affine loop or condition that is being lowered");
    return false;
  }
  if (name == "for")
    lowerFor(b, op);
  else if (name == "parallel")
    lowerParallel(b, op);
  else if (name == "if")
    lowerIf(b, op);
  else if (name == "yield")
    lowerYield(b, op);
  else if (name == "apply" || name == "min" || name == "max")
    lowerMapOperation(b, op);
  else if (name.starts_with("vector_"))
    lowerVectorAccess(b, op);
  else if (name.starts_with("dma_"))
    lowerDma(b, op);
  else if (!expandIndexOperation(b, op))
    lowerAccess(b, op);
  return true;
}

bool lowerAffine(Module &module) { return Builder::rewriteAll(module, lowerOperation); }

} // namespace alsp::transforms
