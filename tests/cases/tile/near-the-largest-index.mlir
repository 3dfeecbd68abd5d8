// Nothing keeps the first loop from the largest index. The subscript does so for the second.
// Passes: --affine-loop-tile=tile-sizes=4,8
func.func @f(%A: memref<?xf32>, %x: f32, %a: index, %b: index) {
  affine.for %i = %a to %b {
    affine.store %x, %A[%i - symbol(%a)] : memref<?xf32>
  }
  affine.for %i = %a to %b {
    affine.store %x, %A[%i] : memref<?xf32>
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-loop-tile=tile-sizes=4,8
//| func.func @f(%A: memref<?xf32>, %x: f32, %a: index, %b: index) {
//|   affine.for %i = %a to %b {
//|     affine.store %x, %A[%i - symbol(%a)] : memref<?xf32>
//|   }
//|   affine.for %i_tile = %a to %b step 4 {
//|     affine.for %i = affine_map<(d0) -> (d0)>(%i_tile) to min affine_map<(d0)[s0] -> (d0 + 4, s0)>(%i_tile)[%b] {
//|       affine.store %x, %A[%i] : memref<?xf32>
//|     }
//|   }
//|   return
//| }
//| [stderr]
//| case.mlir:4:3: remark: this loop is not tiled: the end of the last tile of %i could overflow; normalize the loop first
//| case.mlir:7:3: remark: 2 sizes are given, but only 1 loop is perfectly nested here, so the rest are not used
//| [status 0]
