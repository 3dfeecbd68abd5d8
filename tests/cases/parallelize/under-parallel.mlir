// Right result: the %k loop must be refused: every iteration updates %acc[%p]. The enclosing
// affine.parallel counts towards the depth at which dependences are tested.
// Passes: --affine-parallelize
// Refused: the passes change nothing
func.func @row_sums(%m: memref<5x7xi64>, %acc: memref<5xi64>) {
  affine.parallel (%p) = (0) to (5) {
    affine.for %k = 0 to 7 {
      %x = affine.load %m[%p, %k] : memref<5x7xi64>
      %old = affine.load %acc[%p] : memref<5xi64>
      %new = arith.addi %old, %x : i64
      affine.store %new, %acc[%p] : memref<5xi64>
    }
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-parallelize
//| func.func @row_sums(%m: memref<5x7xi64>, %acc: memref<5xi64>) {
//|   affine.parallel (%p) = (0) to (5) {
//|     affine.for %k = 0 to 7 {
//|       %x = affine.load %m[%p, %k] : memref<5x7xi64>
//|       %old = affine.load %acc[%p] : memref<5xi64>
//|       %new = arith.addi %old, %x : i64
//|       affine.store %new, %acc[%p] : memref<5xi64>
//|     }
//|   }
//|   return
//| }
//| [stderr]
//| case.mlir:7:5: remark: this loop is not made parallel: %acc[0] is written when %k = 0 and read when %k = 1, with %p = 0; the distance is 1 to 6; it is a reduction, which needs the option parallel-reductions
//| [status 0]
