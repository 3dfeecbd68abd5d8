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
