// Right result: only the inner loop becomes parallel, and its max and min bounds become groups.
// Returns: 64
// Passes: --affine-parallelize
// Contains: affine\.for.*affine\.parallel \(%\w+\) = \(max\(.*\) to \(min\(
memref.global "private" @grid : memref<7x10xi64> = dense<1>
func.func @main() -> i64 {
  %g = memref.get_global @grid : memref<7x10xi64>
  affine.for %r = 1 to 7 {
    affine.for %c = max affine_map<(d0) -> (d0, 2)>(%r) to min affine_map<(d0) -> (d0 + 8, 10)>(%r) {
      %x = affine.load %g[%r - 1, %c] : memref<7x10xi64>
      %y = arith.addi %x, %x : i64
      affine.store %y, %g[%r, %c] : memref<7x10xi64>
    }
  }
  %v = affine.load %g[6, 8] : memref<7x10xi64>
  return %v : i64
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-parallelize
//| memref.global "private" @grid : memref<7x10xi64> = dense<1>
//| func.func @main() -> i64 {
//|   %g = memref.get_global @grid : memref<7x10xi64>
//|   affine.for %r = 1 to 7 {
//|     affine.parallel (%c) = (max(%r, 2)) to (min(%r + 8, 10)) {
//|       %x = affine.load %g[%r - 1, %c] : memref<7x10xi64>
//|       %y = arith.addi %x, %x : i64
//|       affine.store %y, %g[%r, %c] : memref<7x10xi64>
//|     }
//|   }
//|   %v = affine.load %g[6, 8] : memref<7x10xi64>
//|   return %v : i64
//| }
//| [stderr]
//| case.mlir:8:3: remark: this loop is not made parallel: %g[1, 2] is written when %r = 1, %c = 2 and read when %r = 2, %c = 2; the distance is (1, 0)
//| [status 0]
