// Loops with one step are fused on the points of that step. Loops whose steps differ are not.
// Passes: --affine-loop-fusion
// Keeps: the buffers
// Changed: the first two loops are fused
func.func @steps(%A: memref<24xi64>, %B: memref<24xi64>, %N: index) {
  affine.for %i = 0 to %N step 2 {
    %v = affine.load %A[%i] : memref<24xi64>
    affine.store %v, %B[%i] : memref<24xi64>
  }
  affine.for %i = 0 to %N step 2 {
    %w = affine.load %B[%i + 2] : memref<24xi64>
    affine.store %w, %A[%i + 1] : memref<24xi64>
  }
  affine.for %i = 0 to %N step 3 {
    %x = affine.load %A[%i] : memref<24xi64>
    affine.store %x, %B[%i] : memref<24xi64>
  }
  return
}
