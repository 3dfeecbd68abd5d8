// Right result: the loops are interchanged: the only dependence has distance (1, 0).
// Returns: 64
// Passes: --affine-loop-permute=permutation-map=1,0
// Contains: = 0 to 10.*= 1 to 7
memref.global "private" @grid : memref<7x10xi64> = dense<1>
func.func @main() -> i64 {
  %g = memref.get_global @grid : memref<7x10xi64>
  affine.for %r = 1 to 7 {
    affine.for %c = 0 to 10 {
      %x = affine.load %g[%r - 1, %c] : memref<7x10xi64>
      %y = arith.addi %x, %x : i64
      affine.store %y, %g[%r, %c] : memref<7x10xi64>
    }
  }
  %v = affine.load %g[6, 8] : memref<7x10xi64>
  return %v : i64
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-loop-permute=permutation-map=1,0
//| memref.global "private" @grid : memref<7x10xi64> = dense<1>
//| func.func @main() -> i64 {
//|   %g = memref.get_global @grid : memref<7x10xi64>
//|   affine.for %c = 0 to 10 {
//|     affine.for %r = 1 to 7 {
//|       %x = affine.load %g[%r - 1, %c] : memref<7x10xi64>
//|       %y = arith.addi %x, %x : i64
//|       affine.store %y, %g[%r, %c] : memref<7x10xi64>
//|     }
//|   }
//|   %v = affine.load %g[6, 8] : memref<7x10xi64>
//|   return %v : i64
//| }
//| [status 0]
