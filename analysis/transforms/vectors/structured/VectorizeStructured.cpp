#include "transforms/vectors/VectorizeStructured.h"

#include "dialects/memref/Layout.h"
#include "module/Import.h"
#include "module/Print.h"
#include "polyhedral/model/Extract.h"
#include "transforms/PassOptions.h"
#include "transforms/Pipeline.h"
#include "transforms/loops/NoAlias.h"
#include "transforms/vectors/Vectorize.h"
#include "transforms/vectors/structured/OperandOverlap.h"
#include "transforms/vectors/structured/StructuredPlan.h"

namespace alsp::transforms {

using namespace ir;

namespace {

/// What the model says of the operands of one operation on memrefs.
struct Independent {
  std::string refusal;
  polyhedral::Premise premise;
  Range function;
};

/// Has an entry for each structured operation on memrefs, by the offset at which it starts.
llvm::DenseMap<Offset, Independent> checkOperands(const document::Snapshot &snapshot, Range range) {
  llvm::DenseMap<Offset, Independent> verdicts;
  auto check = [&](const polyhedral::Nest &nest) {
    for (auto [i, statement] : llvm::enumerate(nest.statements)) {
      std::optional<Indexing> indexing = indexingOf(snapshot.context(), *statement.op);
      if (!indexing || !isStructured(*statement.op) || !range.contains(statement.range()))
        continue;
      polyhedral::Solver solver(nest);
      std::string refusal =
          whyOperandsOverlap(solver, i, !llvm::is_contained(indexing->isReduction, true));
      verdicts[statement.range().begin] = {refusal, solver.takePremise(), nest.function};
    }
  };
  polyhedral::forEachNest(snapshot, range, check, polyhedral::kAnySize);
  return verdicts;
}

Independent verdictOn(const Op &op, const llvm::DenseMap<Offset, Independent> &verdicts) {
  if (!op.results.empty())
    return {};
  return verdicts.lookup_or(op.range.begin,
                            Independent{"it is not known which elements it touches"});
}

bool vectorizeAll(module::Module &module, const PassScope &scope, const VectorOptions &options) {
  SmallVector<Op *> ops;
  module.walk([&](Op &op) {
    if (isStructured(op) && scope.covers(unmoved(op.range)))
      ops.push_back(&op);
  });
  if (ops.empty())
    return false;
  Definitions definitions(module);
  llvm::DenseMap<Offset, Independent> verdicts = checkOperands(module.snapshot, scope.range);
  bool hasChanged = false;
  for (Op *op : ops) {
    StructuredPlan plan = planVectors(module, definitions, *op, options);
    Independent operands = verdictOn(*op, verdicts);
    std::string refusal = !plan.refusal.empty()       ? plan.refusal
                          : !operands.refusal.empty() ? operands.refusal
                          : !operands.premise.empty() ? explainPremise(operands.premise)
                                                      : "";
    Range name = unmoved(op->nameRange);
    if (!refusal.empty()) {
      module.remarks.push_back({name, say("this ", op->name, " is not vectorized: ", refusal)});
      continue;
    }
    if (!plan.remark.empty())
      module.remarks.push_back({name, say("in this ", op->name, ", ", plan.remark)});
    emitVectors(module, definitions, *op, plan);
    hasChanged = true;
  }
  module.finishChanges();
  return hasChanged;
}

/// One operation, with the plan for it.
struct Refactoring {
  /// The operation alone is enough to decide. To make the change its function must be imported,
  /// since the names and the slices around it matter.
  Refactoring(const document::Snapshot &snapshot, Range range, Range imported,
              ArrayRef<int64_t> sizes)
      : module(snapshot) {
    import(module, imported,
           imported == range ? module::Surroundings::Skip : module::Surroundings::Read);
    module.walk([&](Op &each) { op = unmoved(each.range) == range ? &each : op; });
    if (!module.errors.empty() || !op || !isStructured(*op)) {
      plan.refusal = module.errors.empty() ? "there is no structured operation here"
                                           : module.errors[0].message;
      return;
    }
    if (llvm::any_of(sizes, [](int64_t size) { return size < 0; })) {
      plan.refusal = "a size cannot be negative";
      return;
    }
    definitions.emplace(module);
    plan = planVectors(module, *definitions, *op, {SmallVector<int64_t>(sizes)});
    if (!plan.refusal.empty())
      return;
    operands = verdictOn(*op, checkOperands(snapshot, range));
    plan.refusal = operands.refusal;
  }

  module::Module module;
  Op *op = nullptr;
  std::optional<Definitions> definitions;
  StructuredPlan plan;
  Independent operands;
};

} // namespace

Pass makeLinalgVectorize(PassOptions &options) {
  VectorOptions wanted{
      options.numbers("vector-sizes",
                      "the lanes of each loop, from the first (default: its static range)"),
      readReassociate(options)};
  if (llvm::any_of(wanted.sizes, [](int64_t size) { return size < 0; }))
    options.fail("a vector size must be 1 or more, or 0 for the whole range");
  return {.runAt = [wanted](module::Module &module, PassScope &scope) {
    return vectorizeAll(module, scope, wanted);
  }};
}

SmallVector<int64_t> usualVectorSizes(const document::Snapshot &snapshot, Range op) {
  constexpr int64_t kMostUsualLanes = 256;
  Refactoring whole(snapshot, op, op, {});
  const dialects::Structured &structured = whole.plan.structured;
  SmallVector<int64_t> sizes;
  int64_t total = 1;
  for (const dialects::Structured::Loop &loop : structured.loops) {
    sizes.push_back(loop.range);
    total = dialects::sizeProduct(total, loop.range);
  }
  if (sizes.empty() || (total != kDynamic && total <= kMostUsualLanes))
    return sizes;
  // The last subscript of the output is the one along which its elements are neighbours.
  size_t along = sizes.size() - 1;
  if (ArrayRef<affine::Expr> subscripts = structured.maps.back().results();
      !subscripts.empty() && subscripts.back().kind() == affine::ExprKind::Dim &&
      sizes[subscripts.back().position()] != 1)
    along = subscripts.back().position();
  llvm::fill(sizes, 1);
  sizes[along] = kUsualLanes;
  return sizes;
}

Verdict judgeVectorization(const document::Snapshot &snapshot, Range op, ArrayRef<int64_t> sizes) {
  Refactoring change(snapshot, op, op, sizes);
  if (!change.plan.refusal.empty())
    return {change.plan.refusal};
  return {.marked = change.operands.premise.empty() ? "" : change.operands.premise.names()};
}

Rewrite refactorToVectors(const document::Snapshot &snapshot, Range op, ArrayRef<int64_t> sizes) {
  Range function = module::nameScopeAround(snapshot, op);
  if (std::vector<Diagnostic> errors = errorsIn(snapshot, function); !errors.empty())
    return {.refusal = summarize(snapshot.text(), errors)};
  Refactoring change(snapshot, op, function, sizes);
  if (!change.plan.refusal.empty())
    return {.refusal = change.plan.refusal};
  Rewrite rewrite = markNoAlias(snapshot, change.operands.function, change.operands.premise);
  if (!rewrite.refusal.empty())
    return rewrite;
  emitVectors(change.module, *change.definitions, *change.op, change.plan);
  change.module.finishChanges();
  llvm::append_range(rewrite.edits, printInPlace(change.module).edits);
  return rewrite;
}

} // namespace alsp::transforms
