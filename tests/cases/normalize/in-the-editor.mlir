// A strided loop as the editor shows it. Normalizing it keeps what it stores.
// Run: affine-lsp format --check %s
// Apply: $0 Normalize this loop
// Request: $1 textDocument/definition
// Keeps: the same stores
func.func @fill(%A: memref<8xf32>, %x: f32) {
  $0affine.for %i = 2 to 8 step 2 {
    affine.store $1%x, %A[%i] : memref<8xf32>
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Run: affine-lsp format --check %s
//| [status 0]
//|
//| > Apply: $0 Normalize this loop
//| func.func @fill(%A: memref<8xf32>, %x: f32) {
//|   affine.for %i_n = 0 to 3 {
//|     %i = affine.apply affine_map<(d0) -> (d0 * 2 + 2)>(%i_n)
//|     affine.store %x, %A[%i] : memref<8xf32>
//|   }
//|   return
//| }
//|
//| > Request: $1 textDocument/definition
//| {
//|  "range": {
//|   "end": {
//|    "character": 37,
//|    "line": 5
//|   },
//|   "start": {
//|    "character": 35,
//|    "line": 5
//|   }
//|  },
//|  "uri": "case.mlir"
//| }
