// What may be another release's syntax is copied, and the user is told, as it may be a mistake.
// Run: affine-lsp lower %s
func.func @f(%A: memref<8xf32>, %i: index) {
  %v = vector.transfer_read %A[%i] : memref<8xf32>, vector<4xf32>
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Run: affine-lsp lower %s
//| func.func @f(%A: memref<8xf32>, %i: index) {
//|   %v = vector.transfer_read %A[%i] : memref<8xf32>, vector<4xf32>
//|   return
//| }
//| [stderr]
//| case.mlir:4:36: warning: expected `,`, found `:` (as of MLIR 22) [other-release]
//|     4 |   %v = vector.transfer_read %A[%i] : memref<8xf32>, vector<4xf32>
//|       |                                    ^
//| case.mlir:1:1: remark: --lower-affine changed nothing: there is no affine operation
//| [status 0]
