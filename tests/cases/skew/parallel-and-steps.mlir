// A parallel loop stays parallel within its time step, but its tiles run in order.
// Passes: --affine-loop-skew --affine-loop-tile=tile-size=2
// Contains: affine.for %i_skew_tile.*affine.parallel \(%i_skew\)
// Keeps: the buffers
func.func @steps(%A: memref<20x20xi64>) {
  affine.for %t = 1 to 20 {
    %before = affine.apply affine_map<(d0) -> (d0 - 1)>(%t)
    affine.parallel (%i) = (0) to (16) step (2) {
      %x = affine.load %A[%before, %i + 4] : memref<20x20xi64>
      %y = arith.muli %x, %x : i64
      affine.store %y, %A[%t, %i] : memref<20x20xi64>
    }
  }
  return
}
