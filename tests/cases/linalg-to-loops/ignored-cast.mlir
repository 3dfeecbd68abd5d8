// MLIR 22 extends these inputs by their sign, whatever the attribute says, so no body is guessed.
// Run: affine-lsp opt --convert-linalg-to-affine-loops %s
// Run: affine-lsp check %s
func.func @f(%A: memref<1x2x2xi8>, %C: memref<2x2xi32>) {
  linalg.batch_reduce_matmul {cast = #linalg.type_fn<cast_unsigned>} ins(%A, %A : memref<1x2x2xi8>, memref<1x2x2xi8>) outs(%C : memref<2x2xi32>)
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Run: affine-lsp opt --convert-linalg-to-affine-loops %s
//| func.func @f(%A: memref<1x2x2xi8>, %C: memref<2x2xi32>) {
//|   linalg.batch_reduce_matmul {cast = #linalg.type_fn<cast_unsigned>} ins(%A, %A : memref<1x2x2xi8>, memref<1x2x2xi8>) outs(%C : memref<2x2xi32>)
//|   return
//| }
//| [stderr]
//| case.mlir:5:3: remark: this linalg.batch_reduce_matmul is not converted: it is not known how it combines elements of these types
//| [status 0]
//|
//| > Run: affine-lsp check %s
//| checked 1 file: no errors, no warnings
//| [status 0]
