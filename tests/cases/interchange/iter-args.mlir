// Right result: the interchange must be refused: the carried value depends on the order of iterations.
// Returns: 123456
// Passes: --affine-loop-permute=permutation-map=1,0
// Refused: the passes change nothing
func.func @main() -> i64 {
  %z = arith.constant 0 : index
  %s = affine.for %r = 0 to 2 iter_args(%outer = %z) -> index {
    %u = affine.for %c = 0 to 3 iter_args(%acc = %outer) -> index {
      %t = affine.apply affine_map<(d0, d1, d2) -> (d0 * 10 + d1 * 3 + d2 + 1)>(%acc, %r, %c)
      affine.yield %t : index
    }
    affine.yield %u : index
  }
  %v = arith.index_cast %s : index to i64
  return %v : i64
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-loop-permute=permutation-map=1,0
//| func.func @main() -> i64 {
//|   %z = arith.constant 0 : index
//|   %s = affine.for %r = 0 to 2 iter_args(%outer = %z) -> (index) {
//|     %u = affine.for %c = 0 to 3 iter_args(%acc = %outer) -> (index) {
//|       %t = affine.apply affine_map<(d0, d1, d2) -> (d0 * 10 + d1 * 3 + d2 + 1)>(%acc, %r, %c)
//|       affine.yield %t : index
//|     }
//|     affine.yield %u : index
//|   }
//|   %v = arith.index_cast %s : index to i64
//|   return %v : i64
//| }
//| [stderr]
//| case.mlir:7:8: remark: this loop is not permuted: %outer passes from each iteration to the next, and is no reduction
//| [status 0]
