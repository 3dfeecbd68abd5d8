// Right result: both loops are tiled, and each row still adds up 0..6 (the inner bound is a memref.dim taken in the loop).
// Returns: 63
// Contains: %r_tile.*%c_tile
// Passes: --affine-loop-tile=tile-size=4
func.func @main() -> i64 {
  %z = arith.constant 0 : index
  %n = arith.constant 7 : index
  %c0 = arith.constant 0 : i64
  %buf = memref.alloca(%n) : memref<?xi8>
  %sum = memref.alloca() : memref<i64>
  affine.store %c0, %sum[] : memref<i64>
  affine.for %r = 0 to 3 {
    %len = memref.dim %buf, %z : memref<?xi8>
    affine.for %c = 0 to %len {
      %x = arith.index_cast %c : index to i64
      %old = affine.load %sum[] : memref<i64>
      %new = arith.addi %old, %x : i64
      affine.store %new, %sum[] : memref<i64>
    }
  }
  %v = affine.load %sum[] : memref<i64>
  return %v : i64
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-loop-tile=tile-size=4
//| func.func @main() -> i64 {
//|   %z = arith.constant 0 : index
//|   %n = arith.constant 7 : index
//|   %c0 = arith.constant 0 : i64
//|   %buf = memref.alloca(%n) : memref<?xi8>
//|   %sum = memref.alloca() : memref<i64>
//|   affine.store %c0, %sum[] : memref<i64>
//|   %len = memref.dim %buf, %z : memref<?xi8>
//|   affine.for %r_tile = 0 to 3 step 4 {
//|     affine.for %c_tile = 0 to %len step 4 {
//|       affine.for %r = affine_map<(d0) -> (d0)>(%r_tile) to 3 {
//|         affine.for %c = affine_map<(d0) -> (d0)>(%c_tile) to min affine_map<(d0)[s0] -> (d0 + 4, s0)>(%c_tile)[%len] {
//|           %x = arith.index_cast %c : index to i64
//|           %old = affine.load %sum[] : memref<i64>
//|           %new = arith.addi %old, %x : i64
//|           affine.store %new, %sum[] : memref<i64>
//|         }
//|       }
//|     }
//|   }
//|   %v = affine.load %sum[] : memref<i64>
//|   return %v : i64
//| }
//| [status 0]
