// The float sum keeps its order, so only the outer loops are tiled, unless the user asks.
// Passes: --affine-loop-tile=tile-size=2
// Contains: %y_tile.*%x_tile
// Lacks: %s_tile
// Run: affine-lsp opt --distinct-arguments --affine-loop-tile=tile-sizes=0,8,0,0 %s | grep affine.for
// Run: affine-lsp opt --distinct-arguments --affine-loop-tile=tile-size=8 %s | grep affine.for
// Run: affine-lsp opt --distinct-arguments --affine-loop-tile="tile-size=2 reassociate" %s | grep -c 'step 2'
// Keeps: the buffers
func.func @convolve(%A: memref<20x20xf32>, %W: memref<3x3xf32>, %C: memref<16x16xf32>) {
  affine.for %y = 0 to 16 {
    affine.for %x = 0 to 16 {
      affine.for %r = 0 to 3 {
        affine.for %s = 0 to 3 {
          %a = affine.load %A[%y + %r, %x + %s] : memref<20x20xf32>
          %w = affine.load %W[%r, %s] : memref<3x3xf32>
          %c = affine.load %C[%y, %x] : memref<16x16xf32>
          %p = arith.mulf %a, %w : f32
          %o = arith.addf %c, %p : f32
          affine.store %o, %C[%y, %x] : memref<16x16xf32>
        }
      }
    }
  }
  return
}
