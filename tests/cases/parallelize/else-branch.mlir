// Right result: the loop must be refused: iterations 1..7 take the else branch and all update %sum.
// Returns: 28
// Passes: --affine-parallelize
// Refused: the passes change nothing
func.func @main() -> i64 {
  %c0 = arith.constant 0 : i64
  %sum = memref.alloca() : memref<i64>
  affine.store %c0, %sum[] : memref<i64>
  affine.for %i = 0 to 8 {
    affine.if affine_set<(d0) : (d0 == 0)>(%i) {
    } else {
      %x = arith.index_cast %i : index to i64
      %old = affine.load %sum[] : memref<i64>
      %new = arith.addi %old, %x : i64
      affine.store %new, %sum[] : memref<i64>
    }
  }
  %r = affine.load %sum[] : memref<i64>
  return %r : i64
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-parallelize
//| func.func @main() -> i64 {
//|   %c0 = arith.constant 0 : i64
//|   %sum = memref.alloca() : memref<i64>
//|   affine.store %c0, %sum[] : memref<i64>
//|   affine.for %i = 0 to 8 {
//|     affine.if affine_set<(d0) : (d0 == 0)>(%i) {
//|     } else {
//|       %x = arith.index_cast %i : index to i64
//|       %old = affine.load %sum[] : memref<i64>
//|       %new = arith.addi %old, %x : i64
//|       affine.store %new, %sum[] : memref<i64>
//|     }
//|   }
//|   %r = affine.load %sum[] : memref<i64>
//|   return %r : i64
//| }
//| [stderr]
//| case.mlir:9:3: remark: this loop is not made parallel: %sum[] is written when %i = 1 and read when %i = 2; the distance is 1 to 6; it is a reduction, which needs the option parallel-reductions
//| [status 0]
