// An in-place stencil with diagonal neighbours needs the factors 1, and then 2 and 1.
// Passes: --affine-loop-skew --affine-loop-tile=tile-size=4
// Contains: (step 4.*){3}
// Run: affine-lsp opt --affine-loop-skew -i %s && grep -v '^//' %s
// Keeps: the buffers
func.func @sweep(%A: memref<20x20xi64>, %N: index) {
  affine.for %t = 0 to 5 {
    // The rows.
    affine.for %i = 1 to %N {
      affine.for %j = 1 to %N {
        %up = affine.load %A[%i - 1, %j + 1] : memref<20x20xi64> // Already new.
        %down = affine.load %A[%i + 1, %j + 1] : memref<20x20xi64>
        %next = arith.subi %up, %down : i64
        affine.store %next, %A[%i, %j] : memref<20x20xi64>
      }
    }
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-loop-skew --affine-loop-tile=tile-size=4
//| func.func @sweep(%A: memref<20x20xi64>, %N: index) {
//|   affine.for %t_tile = 0 to 5 step 4 {
//|     affine.for %i_skew_tile = affine_map<(d0) -> (d0 + 1)>(%t_tile) to affine_map<(d0)[s0] -> (d0 + s0 + 3)>(%t_tile)[%N] step 4 {
//|       affine.for %j_skew_tile = affine_map<(d0, d1) -> (d0 + d1 + 1)>(%t_tile, %i_skew_tile) to affine_map<(d0, d1)[s0] -> (d0 + d1 + s0 + 6)>(%t_tile, %i_skew_tile)[%N] step 4 {
//|         affine.for %t = affine_map<(d0) -> (d0)>(%t_tile) to min affine_map<(d0) -> (d0 + 4, 5)>(%t_tile) {
//|           affine.for %i_skew = max affine_map<(d0, d1) -> (d1, d0 + 1)>(%t, %i_skew_tile) to min affine_map<(d0, d1)[s0] -> (d1 + 4, d0 + s0)>(%t, %i_skew_tile)[%N] {
//|             affine.for %j_skew = max affine_map<(d0, d1, d2) -> (d2, d0 + d1 + 1)>(%t, %i_skew, %j_skew_tile) to min affine_map<(d0, d1, d2)[s0] -> (d2 + 4, d0 + d1 + s0)>(%t, %i_skew, %j_skew_tile)[%N] {
//|               %i = affine.apply affine_map<(d0, d1) -> (d0 - d1)>(%i_skew, %t)
//|               %j = affine.apply affine_map<(d0, d1, d2) -> (d0 - d1 * 2 - d2)>(%j_skew, %t, %i)
//|               %up = affine.load %A[%i - 1, %j + 1] : memref<20x20xi64>
//|               %down = affine.load %A[%i + 1, %j + 1] : memref<20x20xi64>
//|               %next = arith.subi %up, %down : i64
//|               affine.store %next, %A[%i, %j] : memref<20x20xi64>
//|             }
//|           }
//|         }
//|       }
//|     }
//|   }
//|   return
//| }
//| [status 0]
//|
//| > Run: affine-lsp opt --affine-loop-skew -i %s && grep -v '^//' %s
//| func.func @sweep(%A: memref<20x20xi64>, %N: index) {
//|   affine.for %t = 0 to 5 {
//|     // The rows.
//|     affine.for %i_skew = affine_map<(d0) -> (d0 + 1)>(%t) to affine_map<(d0)[s0] -> (d0 + s0)>(%t)[%N] {
//|       affine.for %j_skew = affine_map<(d0, d1) -> (d0 + d1 + 1)>(%t, %i_skew) to affine_map<(d0, d1)[s0] -> (d0 + d1 + s0)>(%t, %i_skew)[%N] {
//|         %i = affine.apply affine_map<(d0, d1) -> (d0 - d1)>(%i_skew, %t)
//|         %j = affine.apply affine_map<(d0, d1, d2) -> (d0 - d1 * 2 - d2)>(%j_skew, %t, %i)
//|         %up = affine.load %A[%i - 1, %j + 1] : memref<20x20xi64> // Already new.
//|         %down = affine.load %A[%i + 1, %j + 1] : memref<20x20xi64>
//|         %next = arith.subi %up, %down : i64
//|         affine.store %next, %A[%i, %j] : memref<20x20xi64>
//|       }
//|     }
//|   }
//|   return
//| }
//| [status 0]
