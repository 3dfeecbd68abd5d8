// A parallel loop stays parallel within its time step, but its tiles run in order.
// Passes: --affine-loop-skew --affine-loop-tile=tile-size=2
// Contains: affine.for %i_skew_tile.*affine.parallel \(%i_skew\)
// Keeps: the buffers
func.func @steps(%A: memref<20x20xi64>) {
  affine.for %t = 1 to 20 {
    %before = affine.apply affine_map<(d0) -> (d0 - 1)>(%t)
    affine.parallel (%i) = (0) to (16) step (2) {
      %x = affine.load %A[%before, %i + 4] : memref<20x20xi64>
      %own = affine.load %A[%before, %i] : memref<20x20xi64>
      %y = arith.subi %x, %own : i64
      affine.store %y, %A[%t, %i] : memref<20x20xi64>
    }
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-loop-skew --affine-loop-tile=tile-size=2
//| func.func @steps(%A: memref<20x20xi64>) {
//|   affine.for %t_tile = 1 to 20 step 2 {
//|     affine.for %i_skew_tile = affine_map<(d0) -> (d0 * 4)>(%t_tile) to affine_map<(d0) -> (d0 * 4 + 20)>(%t_tile) step 4 {
//|       affine.for %t = affine_map<(d0) -> (d0)>(%t_tile) to min affine_map<(d0) -> (d0 + 2, 20)>(%t_tile) {
//|         %before = affine.apply affine_map<(d0) -> (d0 - 1)>(%t)
//|         affine.parallel (%i_skew) = (max(%t * 4, %t * 4 + ((%t * -4 + %i_skew_tile) ceildiv 2) * 2)) to (min(%i_skew_tile + 4, %t * 4 + 16)) step (2) {
//|           %i = affine.apply affine_map<(d0, d1) -> (d0 - d1 * 4)>(%i_skew, %t)
//|           %x = affine.load %A[%before, %i + 4] : memref<20x20xi64>
//|           %own = affine.load %A[%before, %i] : memref<20x20xi64>
//|           %y = arith.subi %x, %own : i64
//|           affine.store %y, %A[%t, %i] : memref<20x20xi64>
//|         }
//|       }
//|     }
//|   }
//|   return
//| }
//| [status 0]
