// The next row reads what is stored after the inner loop, so that loop cannot be shared.
// Passes: --affine-loop-unroll-jam=unroll-jam-factor=2
// Refused: the pass changes nothing
func.func @rows(%A: memref<20x20xi64>, %x: i64) {
  affine.for %i = 1 to 20 {
    affine.for %j = 1 to 20 {
      %v = affine.load %A[%i - 1, 0] : memref<20x20xi64>
      affine.store %v, %A[%i, %j] : memref<20x20xi64>
    }
    affine.store %x, %A[%i, 0] : memref<20x20xi64>
  }
  return
}
