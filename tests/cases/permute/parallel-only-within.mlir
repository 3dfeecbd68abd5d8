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

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-loop-permute=permutation-map=1,0
//| func.func @diagonal(%A: memref<20x20xi64>) {
//|   affine.for %i = 1 to 20 {
//|     affine.parallel (%j) = (1) to (20) {
//|       %x = affine.load %A[%i - 1, %j - 1] : memref<20x20xi64>
//|       affine.store %x, %A[%i, %j] : memref<20x20xi64>
//|     }
//|   }
//|   return
//| }
//| [stderr]
//| case.mlir:5:3: remark: this loop is not permuted: %A[1, 1] is written when %i = 1, %j = 1 and read when %i = 2, %j = 2; the distance is (1, 1)
//| [status 0]
