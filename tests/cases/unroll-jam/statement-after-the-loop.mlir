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

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-loop-unroll-jam=unroll-jam-factor=2
//| func.func @rows(%A: memref<20x20xi64>, %x: i64) {
//|   affine.for %i = 1 to 20 {
//|     affine.for %j = 1 to 20 {
//|       %v = affine.load %A[%i - 1, 0] : memref<20x20xi64>
//|       affine.store %v, %A[%i, %j] : memref<20x20xi64>
//|     }
//|     affine.store %x, %A[%i, 0] : memref<20x20xi64>
//|   }
//|   return
//| }
//| [stderr]
//| case.mlir:5:3: remark: this loop is not unrolled and jammed: %A[1, 0] is written when %i = 1 and read when %i = 2; the distance is 1; distribute %i first, with --at %i --affine-loop-distribute
//| [status 0]
