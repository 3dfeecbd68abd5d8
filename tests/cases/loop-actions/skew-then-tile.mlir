// An in-place stencil can be tiled whole only once it is skewed.
// Actions: $0
// Apply: $0 Skew, then tile
// Run: affine-lsp opt --affine-loop-tile=tile-size=4 %s >/dev/null
// Contains: (step 8.*){2}
// Keeps: the buffer
func.func @sweep(%A: memref<20xi64>) {
  $0affine.for %t = 0 to 12 {
    affine.for %i = 1 to 19 {
      %left = affine.load %A[%i - 1] : memref<20xi64>
      %right = affine.load %A[%i + 1] : memref<20xi64>
      %sum = arith.addi %left, %right : i64
      affine.store %sum, %A[%i] : memref<20xi64>
    }
  }
  return
}
