// Right result: both loops are tiled: the only dependence has distance (1, 0).
// Returns: 64
// Passes: --affine-loop-tile=tile-size=4
// Contains: step 4.*step 4.*to min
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
//| > Passes: --affine-loop-tile=tile-size=4
//| memref.global "private" @grid : memref<7x10xi64> = dense<1>
//| func.func @main() -> i64 {
//|   %g = memref.get_global @grid : memref<7x10xi64>
//|   affine.for %r_tile = 1 to 7 step 4 {
//|     affine.for %c_tile = 0 to 10 step 4 {
//|       affine.for %r = affine_map<(d0) -> (d0)>(%r_tile) to min affine_map<(d0) -> (d0 + 4, 7)>(%r_tile) {
//|         affine.for %c = affine_map<(d0) -> (d0)>(%c_tile) to min affine_map<(d0) -> (d0 + 4, 10)>(%c_tile) {
//|           %x = affine.load %g[%r - 1, %c] : memref<7x10xi64>
//|           %y = arith.addi %x, %x : i64
//|           affine.store %y, %g[%r, %c] : memref<7x10xi64>
//|         }
//|       }
//|     }
//|   }
//|   %v = affine.load %g[6, 8] : memref<7x10xi64>
//|   return %v : i64
//| }
//| [status 0]
