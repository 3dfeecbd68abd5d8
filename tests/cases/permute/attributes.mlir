// An annotation stays with its variable.
// Passes: --affine-loop-permute=permutation-map=1,0
// Contains: \} \{acme.rows\}.*\} \{acme.columns\}
func.func @f(%A: memref<8x8xf32>, %x: f32) {
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 8 {
      affine.store %x, %A[%i, %j] : memref<8x8xf32>
    } {acme.columns}
  } {acme.rows}
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-loop-permute=permutation-map=1,0
//| func.func @f(%A: memref<8x8xf32>, %x: f32) {
//|   affine.for %j = 0 to 8 {
//|     affine.for %i = 0 to 8 {
//|       affine.store %x, %A[%i, %j] : memref<8x8xf32>
//|     } {acme.rows}
//|   } {acme.columns}
//|   return
//| }
//| [status 0]
