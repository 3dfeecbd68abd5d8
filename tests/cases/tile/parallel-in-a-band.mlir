// The tiles of a parallel loop are parallel too.
// Passes: --affine-loop-tile=tile-sizes=4,0,5
// Contains: affine.parallel \(%i_tile\).*affine.for %k_tile
// Keeps: the buffers
func.func @product(%A: memref<20x20xi64>, %C: memref<20x20xi64>) {
  affine.parallel (%i, %j) = (0, 0) to (20, 20) {
    affine.for %k = 0 to 20 {
      %a = affine.load %A[%k, %j] : memref<20x20xi64>
      %c = affine.load %C[%i, %j] : memref<20x20xi64>
      %d = arith.subi %a, %c : i64
      affine.store %d, %C[%i, %j] : memref<20x20xi64>
    }
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-loop-tile=tile-sizes=4,0,5
//| func.func @product(%A: memref<20x20xi64>, %C: memref<20x20xi64>) {
//|   affine.parallel (%i_tile) = (0) to (20) step (4) {
//|     affine.for %k_tile = 0 to 20 step 5 {
//|       affine.parallel (%i, %j) = (%i_tile, 0) to (%i_tile + 4, 20) {
//|         affine.for %k = affine_map<(d0) -> (d0)>(%k_tile) to affine_map<(d0) -> (d0 + 5)>(%k_tile) {
//|           %a = affine.load %A[%k, %j] : memref<20x20xi64>
//|           %c = affine.load %C[%i, %j] : memref<20x20xi64>
//|           %d = arith.subi %a, %c : i64
//|           affine.store %d, %C[%i, %j] : memref<20x20xi64>
//|         }
//|       }
//|     }
//|   }
//|   return
//| }
//| [status 0]
