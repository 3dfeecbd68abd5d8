// The last tile of %i lacks its `min`.
// Run: affine-lsp check --hints %s
// Apply: $0 End %i
// Accepted: by mlir-opt
func.func @f(%N: index, %M: index, %x: f32) {
  %A = memref.alloc(%N, %M) : memref<?x?xf32>
  affine.parallel (%ii, %jj) = (0, 0) to (%N, %M) step (32, 32) {
    affine.parallel (%i, %j) = (%ii, %jj) to ($0%ii + 32, min(%jj + 32, %M)) {
      affine.store %x, %A[%i, %j] : memref<?x?xf32>
    }
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Run: affine-lsp check --hints %s
//| case.mlir:8:47: hint: in the last tile, %i runs past dimension 0 of %A unless %N mod 32 = 0 [partial-tile]
//|     8 |     affine.parallel (%i, %j) = (%ii, %jj) to (%ii + 32, min(%jj + 32, %M)) {
//|       |                                               ^~~~~~~~
//|       = fix: End %i at %N too
//| case.mlir:9:24: note: the access
//|     9 |       affine.store %x, %A[%i, %j] : memref<?x?xf32>
//|       |                        ^~~~~~~~~~
//| checked 1 file: no errors, no warnings
//| [status 0]
//|
//| > Apply: $0 End %i
//| func.func @f(%N: index, %M: index, %x: f32) {
//|   %A = memref.alloc(%N, %M) : memref<?x?xf32>
//|   affine.parallel (%ii, %jj) = (0, 0) to (%N, %M) step (32, 32) {
//|     affine.parallel (%i, %j) = (%ii, %jj) to (min(%ii + 32, %N), min(%jj + 32, %M)) {
//|       affine.store %x, %A[%i, %j] : memref<?x?xf32>
//|     }
//|   }
//|   return
//| }
