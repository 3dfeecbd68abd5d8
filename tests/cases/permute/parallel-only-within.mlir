// The inner loop is parallel only within one iteration of the outer, so it cannot move out.
// Passes: --affine-loop-permute=permutation-map=1,0
// Refused: the pass changes nothing
func.func @diagonal(%A: memref<20x20xi64>) {
  affine.for %i = 1 to 20 {
    affine.parallel (%j) = (1) to (20) {
      %x = affine.load %A[%i - 1, %j - 1] : memref<20x20xi64>
      affine.store %x, %A[%i, %j] : memref<20x20xi64>
    }
  }
  return
}
