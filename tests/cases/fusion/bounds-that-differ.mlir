// The iterations that only one loop has are peeled. Three ends that cannot be compared need a `min`.
// Passes: --affine-loop-fusion
// Keeps: the buffers
// Changed: the loops are fused
func.func @ends(%A: memref<24xi64>, %B: memref<24xi64>, %C: memref<24xi64>, %N: index, %M: index) {
  affine.for %i = 0 to %N {
    %v = affine.load %A[%i] : memref<24xi64>
    affine.store %v, %B[%i] : memref<24xi64>
  }
  affine.for %i = 2 to 16 {
    %w = affine.load %B[%i + 1] : memref<24xi64>
    %n = arith.index_cast %i : index to i64
    %s = arith.addi %w, %n : i64
    affine.store %s, %C[%i] : memref<24xi64>
  }
  affine.for %i = 0 to %M {
    %x = affine.load %C[%i] : memref<24xi64>
    affine.store %x, %A[%i] : memref<24xi64>
  }
  return
}
