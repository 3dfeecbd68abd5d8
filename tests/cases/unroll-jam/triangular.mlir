// The rows share the columns that both have, and each does its others alone.
// Passes: --affine-loop-unroll-jam=unroll-jam-factor=2
// Contains: affine.for %j[^\n]*\{[^}]*%a_1 =
// Keeps: the buffers
func.func @band(%A: memref<20x20xi64>, %B: memref<20x20xi64>, %N: index) {
  affine.for %i = 0 to %N {
    affine.for %j = max affine_map<(d0) -> (d0 - 3, 0)>(%i) to affine_map<(d0) -> (d0 + 1)>(%i) {
      %a = affine.load %A[%j, %i] : memref<20x20xi64>
      %b = affine.load %B[%i, %j] : memref<20x20xi64>
      %d = arith.subi %a, %b : i64
      affine.store %d, %B[%i, %j] : memref<20x20xi64>
    }
  }
  return
}
