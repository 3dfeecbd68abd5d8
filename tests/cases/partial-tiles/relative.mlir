// The inner loop counts from zero. With a constant size the fault is certain, and has the same fix.
// Run: affine-lsp check --hints %s
// Apply: $0 End %i
// Apply: $1 End %i
// Accepted: by mlir-opt
func.func @dynamic(%A: memref<?xf32>, %x: f32) {
  %c0 = arith.constant 0 : index
  %N = memref.dim %A, %c0 : memref<?xf32>
  affine.for %ii = 0 to %N step 8 {
    affine.for %i = 0 to $08 {
      affine.store %x, %A[%ii + %i] : memref<?xf32>
    }
  }
  return
}
func.func @static(%A: memref<20xf32>, %x: f32) {
  affine.for %ii = 0 to 20 step 8 {
    affine.for %i = affine_map<(d0) -> (d0)>(%ii) to affine_map<(d0) -> (d0 + 8)>(%ii) {
      affine.store %x, $1%A[%i] : memref<20xf32>
    }
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Run: affine-lsp check --hints %s
//| case.mlir:10:26: hint: in the last tile, %i runs past dimension 0 of %A unless %N mod 8 = 0 [partial-tile]
//|    10 |     affine.for %i = 0 to 8 {
//|       |                          ^
//|       = fix: End %i at -%ii + %N too
//| case.mlir:11:24: note: the access
//|    11 |       affine.store %x, %A[%ii + %i] : memref<?xf32>
//|       |                        ^~~~~~~~~~~~
//| case.mlir:19:24: warning: %i reaches 23 when %ii = 16, %i = 23; dimension 0 of %A ends at 19 [out-of-bounds]
//|    19 |       affine.store %x, %A[%i] : memref<20xf32>
//|       |                        ^~~~~~
//|       = fix: End %i at 20 too
//| checked 1 file: no errors, 1 warning
//| [status 0]
//|
//| > Apply: $0 End %i
//| func.func @dynamic(%A: memref<?xf32>, %x: f32) {
//|   %c0 = arith.constant 0 : index
//|   %N = memref.dim %A, %c0 : memref<?xf32>
//|   affine.for %ii = 0 to %N step 8 {
//|     affine.for %i = 0 to min affine_map<(d0)[s0] -> (8, -d0 + s0)>(%ii)[%N] {
//|       affine.store %x, %A[%ii + %i] : memref<?xf32>
//|     }
//|   }
//|   return
//| }
//| func.func @static(%A: memref<20xf32>, %x: f32) {
//|   affine.for %ii = 0 to 20 step 8 {
//|     affine.for %i = affine_map<(d0) -> (d0)>(%ii) to affine_map<(d0) -> (d0 + 8)>(%ii) {
//|       affine.store %x, %A[%i] : memref<20xf32>
//|     }
//|   }
//|   return
//| }
//|
//| > Apply: $1 End %i
//| func.func @dynamic(%A: memref<?xf32>, %x: f32) {
//|   %c0 = arith.constant 0 : index
//|   %N = memref.dim %A, %c0 : memref<?xf32>
//|   affine.for %ii = 0 to %N step 8 {
//|     affine.for %i = 0 to 8 {
//|       affine.store %x, %A[%ii + %i] : memref<?xf32>
//|     }
//|   }
//|   return
//| }
//| func.func @static(%A: memref<20xf32>, %x: f32) {
//|   affine.for %ii = 0 to 20 step 8 {
//|     affine.for %i = affine_map<(d0) -> (d0)>(%ii) to min affine_map<(d0) -> (d0 + 8, 20)>(%ii) {
//|       affine.store %x, %A[%i] : memref<20xf32>
//|     }
//|   }
//|   return
//| }
