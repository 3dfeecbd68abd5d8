// Offers to turn a structured operation of linalg into operations on vectors.
//
// Before: linalg.add$0 ins(%A, %B : memref<8xf32>, memref<8xf32>) outs(%C : memref<8xf32>)
// After:  %a = vector.transfer_read %A[%c0] ...
//         %sum = arith.addf %a, %b : vector<8xf32>
//         vector.transfer_write %sum, %C[%c0] ...

#include "ide/actions/ActionContext.h"
#include "ide/actions/Answers.h"
#include "transforms/vectors/VectorizeStructured.h"

#include "llvm/ADT/STLExtras.h"

namespace alsp::ide {

void actions::vectorizeOperation(const ActionContext &context) {
  Refactoring offered{.title = "Vectorize", .name = "vectorize-linalg"};
  auto isStructured = [](const Site &site) {
    return site.op->isOperation() && ir::isStructured(*site.op);
  };
  // A user who asks for a transform may be in the body.
  ArrayRef<Site> sites = ArrayRef(context.sites).take_back(context.request ? SIZE_MAX : 1);
  auto found = llvm::find_if(llvm::reverse(sites), isStructured);
  if (!context.wants(offered.name) || found == sites.rend())
    return;

  const document::Snapshot &snapshot = context.snapshot;
  Range range = found->range();
  NumberList sizes{transforms::usualVectorSizes(snapshot, range)};
  offered.title = ir::say("Vectorize this ", found->op->name);
  if (!sizes.numbers.empty()) {
    offered.question = {offered.title, "Vector sizes, one for each of its loops", sizes.spell()};
    if (context.request && context.request->input)
      sizes = readNumbers(*context.request->input, 1);
    if (sizes.mistake.empty())
      offered.title += " by " + sizes.spell();
  }
  transforms::Verdict verdict = sizes.mistake.empty()
                                    ? transforms::judgeVectorization(snapshot, range, sizes.numbers)
                                    : transforms::Verdict{sizes.mistake};
  offerJudged(std::move(offered), verdict, costOfNaming(snapshot, range), context.offer,
              [&] { return transforms::refactorToVectors(snapshot, range, sizes.numbers); });
}

} // namespace alsp::ide
