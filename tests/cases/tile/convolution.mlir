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

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-loop-tile=tile-size=2
//| func.func @convolve(%A: memref<20x20xf32>, %W: memref<3x3xf32>, %C: memref<16x16xf32>) {
//|   affine.for %y_tile = 0 to 16 step 2 {
//|     affine.for %x_tile = 0 to 16 step 2 {
//|       affine.for %r_tile = 0 to 3 step 2 {
//|         affine.for %y = affine_map<(d0) -> (d0)>(%y_tile) to affine_map<(d0) -> (d0 + 2)>(%y_tile) {
//|           affine.for %x = affine_map<(d0) -> (d0)>(%x_tile) to affine_map<(d0) -> (d0 + 2)>(%x_tile) {
//|             affine.for %r = affine_map<(d0) -> (d0)>(%r_tile) to min affine_map<(d0) -> (d0 + 2, 3)>(%r_tile) {
//|               affine.for %s = 0 to 3 {
//|                 %a = affine.load %A[%y + %r, %x + %s] : memref<20x20xf32>
//|                 %w = affine.load %W[%r, %s] : memref<3x3xf32>
//|                 %c = affine.load %C[%y, %x] : memref<16x16xf32>
//|                 %p = arith.mulf %a, %w : f32
//|                 %o = arith.addf %c, %p : f32
//|                 affine.store %o, %C[%y, %x] : memref<16x16xf32>
//|               }
//|             }
//|           }
//|         }
//|       }
//|     }
//|   }
//|   return
//| }
//| [stderr]
//| case.mlir:10:3: remark: only %y, %x and %r are tiled: %C[0, 0] is written when %r = 0, %s = 1 and read when %r = 1, %s = 0, with %y = 0, %x = 0; the distance is (1, -2 to -1); in another order it may round differently, which the option reassociate allows; skew first, with --at %y --affine-loop-skew
//| [status 0]
//|
//| > Run: affine-lsp opt --distinct-arguments --affine-loop-tile=tile-sizes=0,8,0,0 %s | grep affine.for
//|   affine.for %x_tile = 0 to 16 step 8 {
//|     affine.for %y = 0 to 16 {
//|       affine.for %x = affine_map<(d0) -> (d0)>(%x_tile) to affine_map<(d0) -> (d0 + 8)>(%x_tile) {
//|         affine.for %r = 0 to 3 {
//|           affine.for %s = 0 to 3 {
//| [status 0]
//|
//| > Run: affine-lsp opt --distinct-arguments --affine-loop-tile=tile-size=8 %s | grep affine.for
//|   affine.for %y_tile = 0 to 16 step 8 {
//|     affine.for %x_tile = 0 to 16 step 8 {
//|       affine.for %y = affine_map<(d0) -> (d0)>(%y_tile) to affine_map<(d0) -> (d0 + 8)>(%y_tile) {
//|         affine.for %x = affine_map<(d0) -> (d0)>(%x_tile) to affine_map<(d0) -> (d0 + 8)>(%x_tile) {
//|           affine.for %r = 0 to 3 {
//|             affine.for %s = 0 to 3 {
//| [stderr]
//| case.mlir:10:3: remark: only %y and %x are tiled: %C[0, 0] is written when %r = 0, %s = 1 and read when %r = 1, %s = 0, with %y = 0, %x = 0; the distance is (1 to 2, -2 to -1); in another order it may round differently, which the option reassociate allows; skew first, with --at %y --affine-loop-skew
//| [status 0]
//|
//| > Run: affine-lsp opt --distinct-arguments --affine-loop-tile="tile-size=2 reassociate" %s | grep -c 'step 2'
//| 4
//| [status 0]
