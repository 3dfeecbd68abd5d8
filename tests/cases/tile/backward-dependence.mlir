// Right result: tiling must be refused: the dependence distance is (1, -1).
// Returns: 8
// Passes: --affine-loop-tile=tile-size=2
// Refused: the passes change nothing
memref.global "private" @grid : memref<4x6xi64> = dense<1>
func.func @main() -> i64 {
  %g = memref.get_global @grid : memref<4x6xi64>
  affine.for %r = 1 to 4 {
    affine.for %c = 0 to 5 {
      %x = affine.load %g[%r - 1, %c + 1] : memref<4x6xi64>
      %y = arith.addi %x, %x : i64
      affine.store %y, %g[%r, %c] : memref<4x6xi64>
    }
  }
  %v = affine.load %g[3, 0] : memref<4x6xi64>
  return %v : i64
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-loop-tile=tile-size=2
//| memref.global "private" @grid : memref<4x6xi64> = dense<1>
//| func.func @main() -> i64 {
//|   %g = memref.get_global @grid : memref<4x6xi64>
//|   affine.for %r = 1 to 4 {
//|     affine.for %c = 0 to 5 {
//|       %x = affine.load %g[%r - 1, %c + 1] : memref<4x6xi64>
//|       %y = arith.addi %x, %x : i64
//|       affine.store %y, %g[%r, %c] : memref<4x6xi64>
//|     }
//|   }
//|   %v = affine.load %g[3, 0] : memref<4x6xi64>
//|   return %v : i64
//| }
//| [stderr]
//| case.mlir:8:3: remark: this loop is not tiled: %g[1, 1] is written when %r = 1, %c = 1 and read when %r = 2, %c = 0; the distance is (1, -1); skew first, with --at %r --affine-loop-skew
//| [status 0]
