// `lower` takes a place without a pass after it.
// Run: affine-lsp lower --at @second %s
func.func @first(%A: memref<4xf32>, %x: f32) {
  affine.store %x, %A[1] : memref<4xf32>
  return
}
func.func @second(%A: memref<4xf32>, %x: f32) {
  affine.store %x, %A[2] : memref<4xf32>
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Run: affine-lsp lower --at @second %s
//| func.func @first(%A: memref<4xf32>, %x: f32) {
//|   affine.store %x, %A[1] : memref<4xf32>
//|   return
//| }
//| func.func @second(%A: memref<4xf32>, %x: f32) {
//|   %c2 = arith.constant 2 : index
//|   memref.store %x, %A[%c2] : memref<4xf32>
//|   return
//| }
//| [status 0]
