// An in-place stencil can be tiled whole only once it is skewed.
// Actions: $0
// Apply: $0 Skew, then tile
// Run: affine-lsp opt --affine-loop-tile=tile-size=4 %s >/dev/null
// Contains: (step 8.*){2}
// Keeps: the buffer
func.func @sweep(%A: memref<20xi64>) {
  $0affine.for %t = 0 to 12 {
    affine.for %i = 1 to 19 {
      %left = affine.load %A[%i - 1] : memref<20xi64>
      %right = affine.load %A[%i + 1] : memref<20xi64>
      %sum = arith.addi %left, %right : i64
      affine.store %sum, %A[%i] : memref<20xi64>
    }
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Actions: $0
//| refactor.rewrite: Skew, then tile by 8
//| refactor.rewrite: Skew, then interchange
//| refactor.rewrite: Unroll by 4
//| refactor.rewrite: Unroll fully
//| refactor.rewrite: Skew, then unroll and jam by 4
//| refactor.rewrite: Skew
//| refactor.rewrite: Lower this affine.for
//| refactor.rewrite: Why 9 transforms are refused
//| refactor.rewrite: Make this loop parallel
//|   refused: %A[2] is written when %t = 0, %i = 2 and read when %t = 1, %i = 1; the distance is (1 to 11, -1)
//| refactor.rewrite: Normalize this loop
//|   refused: it already starts at 0 and has the step 1
//| refactor.rewrite: Tile by 8
//|   refused: %A[2] is written when %t = 0, %i = 2 and read when %t = 1, %i = 1; the distance is (1 to 7, -1)
//| refactor.rewrite: Interchange %t and %i
//|   refused: %A[2] is written when %t = 0, %i = 2 and read when %t = 1, %i = 1; the distance is (1 to 11, -1)
//| refactor.rewrite: Unroll and jam by 4
//|   refused: %A[2] is written when %t = 0, %i = 2 and read when %t = 1, %i = 1; the distance is (1 to 3, -1)
//| refactor.rewrite: Distribute %t
//|   refused: its body is one statement, or statements that pass values to each other
//| refactor.rewrite: Hoist what is invariant
//|   refused: nothing in it is invariant
//| refactor.rewrite: Keep values out of memory
//|   refused: it has no load or store that a value could replace
//| refactor.rewrite: Vectorize by 8
//|   refused: nothing in it could be done on whole vectors
//|
//| > Apply: $0 Skew, then tile
//| func.func @sweep(%A: memref<20xi64>) {
//|   affine.for %t_tile = 0 to 12 step 8 {
//|     affine.for %i_skew_tile = affine_map<(d0) -> (d0 + 1)>(%t_tile) to affine_map<(d0) -> (d0 + 26)>(%t_tile) step 8 {
//|       affine.for %t = affine_map<(d0) -> (d0)>(%t_tile) to min affine_map<(d0) -> (d0 + 8, 12)>(%t_tile) {
//|         affine.for %i_skew = max affine_map<(d0, d1) -> (d1, d0 + 1)>(%t, %i_skew_tile) to min affine_map<(d0, d1) -> (d1 + 8, d0 + 19)>(%t, %i_skew_tile) {
//|           %i = affine.apply affine_map<(d0, d1) -> (d0 - d1)>(%i_skew, %t)
//|           %left = affine.load %A[%i - 1] : memref<20xi64>
//|           %right = affine.load %A[%i + 1] : memref<20xi64>
//|           %sum = arith.addi %left, %right : i64
//|           affine.store %sum, %A[%i] : memref<20xi64>
//|         }
//|       }
//|     }
//|   }
//|   return
//| }
//|
//| > Run: affine-lsp opt --affine-loop-tile=tile-size=4 %s >/dev/null
//| [stderr]
//| case.mlir:8:3: remark: this loop is not tiled: %A[2] is written when %t = 0, %i = 2 and read when %t = 1, %i = 1; the distance is (1 to 3, -1); skew first, with --at %t --affine-loop-skew
//| [status 0]
