// An in-place stencil with diagonal neighbours needs the factors 1, and then 2 and 1.
// Passes: --affine-loop-skew --affine-loop-tile=tile-size=4
// Contains: (step 4.*){3}
// Run: affine-lsp opt --affine-loop-skew -i %s && grep -v '^//' %s
// Keeps: the buffers
func.func @sweep(%A: memref<20x20xi64>, %N: index) {
  affine.for %t = 0 to 5 {
    // The rows.
    affine.for %i = 1 to %N {
      affine.for %j = 1 to %N {
        %up = affine.load %A[%i - 1, %j + 1] : memref<20x20xi64> // Already new.
        %down = affine.load %A[%i + 1, %j + 1] : memref<20x20xi64>
        %next = arith.subi %up, %down : i64
        affine.store %next, %A[%i, %j] : memref<20x20xi64>
      }
    }
  }
  return
}
