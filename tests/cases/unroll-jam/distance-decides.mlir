// The dependence of distance (2, -1) allows two rows side by side, but not three.
// Passes: --affine-loop-unroll-jam=unroll-jam-factor=2
// Changed: the loop is jammed
// Run: affine-lsp opt --affine-loop-unroll-jam=unroll-jam-factor=3 %s >/dev/null
// Keeps: the buffers
func.func @shift(%A: memref<20x20xi64>) {
  affine.for %i = 2 to 20 {
    affine.for %j = 0 to 19 {
      %x = affine.load %A[%i - 2, %j + 1] : memref<20x20xi64>
      affine.store %x, %A[%i, %j] : memref<20x20xi64>
    }
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-loop-unroll-jam=unroll-jam-factor=2
//| func.func @shift(%A: memref<20x20xi64>) {
//|   affine.for %i = 2 to 20 step 2 {
//|     %i_1 = affine.apply affine_map<(d0) -> (d0 + 1)>(%i)
//|     affine.for %j = 0 to 19 {
//|       %x = affine.load %A[%i - 2, %j + 1] : memref<20x20xi64>
//|       affine.store %x, %A[%i, %j] : memref<20x20xi64>
//|       %x_1 = affine.load %A[%i_1 - 2, %j + 1] : memref<20x20xi64>
//|       affine.store %x_1, %A[%i_1, %j] : memref<20x20xi64>
//|     }
//|   }
//|   return
//| }
//| [status 0]
//|
//| > Run: affine-lsp opt --affine-loop-unroll-jam=unroll-jam-factor=3 %s >/dev/null
//| [stderr]
//| case.mlir:7:3: remark: this loop is not unrolled and jammed: %A[2, 1] is written when %i = 2, %j = 1 and read when %i = 4, %j = 0; the distance is (2, -1); skew first, with --at %i --affine-loop-skew
//| [status 0]
