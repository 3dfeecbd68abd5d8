#include "dialects/linalg/OperandVector.h"

#include "affine/Context.h"
#include "affine/Simplify.h"
#include "affine/Walk.h"

namespace alsp::dialects {

SmallVector<unsigned> loopsIn(affine::Expr subscript) {
  SmallVector<unsigned> loops;
  forEachInput(subscript, [&](affine::Expr input) {
    if (input.kind() == affine::ExprKind::Dim)
      loops.push_back(input.position());
  });
  llvm::sort(loops);
  return loops;
}

bool countsUpWith(affine::Map map, affine::Expr subscript, unsigned loop) {
  affine::Expr variable = map.context().dim(loop);
  return subscript == variable ||
         !llvm::is_contained(loopsIn(simplify(subscript - variable)), loop);
}

std::optional<OperandVector> vectorOfOperand(affine::Map map, ArrayRef<int64_t> lanes) {
  OperandVector vector;
  for (auto [dimension, subscript] : llvm::enumerate(map.results())) {
    SmallVector<unsigned> loops = loopsIn(subscript);
    llvm::erase_if(loops, [&](unsigned loop) { return lanes[loop] == 0; });
    if (loops.empty())
      continue;
    if (loops.size() > 1 || !countsUpWith(map, subscript, loops[0]) ||
        llvm::is_contained(vector.loops, loops[0]))
      return std::nullopt;
    vector.shape.push_back(lanes[loops[0]]);
    vector.dimensions.push_back(dimension);
    vector.loops.push_back(loops[0]);
  }
  return vector;
}

} // namespace alsp::dialects
