// Either entry of the max may decide where the steps fall, so each gets a guard.
// Passes: --affine-loop-permute=permutation-map=1,0
// Contains: affine.for %j.*affine.for %i
// Keeps: the buffers
func.func @comb(%A: memref<20x20xi64>, %x: i64) {
  affine.for %i = 0 to 12 {
    affine.for %j = max affine_map<(d0) -> (d0, 5)>(%i) to 20 step 3 {
      affine.store %x, %A[%i, %j] : memref<20x20xi64>
    }
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-loop-permute=permutation-map=1,0
//| func.func @comb(%A: memref<20x20xi64>, %x: i64) {
//|   affine.for %j = 5 to 20 {
//|     affine.for %i = 0 to min affine_map<(d0) -> (12, d0 + 1)>(%j) {
//|       affine.if affine_set<(d0, d1) : (d0 - 5 >= 0, (-d0 + d1) mod 3 == 0)>(%i, %j) {
//|         affine.store %x, %A[%i, %j] : memref<20x20xi64>
//|       } else {
//|         affine.if affine_set<(d0, d1) : (-d0 + 5 >= 0, (d1 - 5) mod 3 == 0)>(%i, %j) {
//|           affine.store %x, %A[%i, %j] : memref<20x20xi64>
//|         }
//|       }
//|     }
//|   }
//|   return
//| }
//| [status 0]
