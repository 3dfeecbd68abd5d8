// An integer sum in memory may take another order, but not once something else reads it.
// Passes: --affine-loop-permute=permutation-map=1,0
// Contains: affine.for %j.*affine.for %i.*affine.for %k.*affine.for %l
// Keeps: the buffers
func.func @sums(%A: memref<20x20xi64>, %sum: memref<1xi64>) {
  affine.for %i = 0 to 20 {
    affine.for %j = 0 to 20 {
      %a = affine.load %A[%i, %j] : memref<20x20xi64>
      %old = affine.load %sum[0] : memref<1xi64>
      %new = arith.addi %old, %a : i64
      affine.store %new, %sum[0] : memref<1xi64>
    }
  }
  affine.for %k = 0 to 20 {
    affine.for %l = 0 to 20 {
      %a = affine.load %A[%k, %l] : memref<20x20xi64>
      %old = affine.load %sum[0] : memref<1xi64>
      %new = arith.addi %old, %a : i64
      affine.store %new, %sum[0] : memref<1xi64>
      %seen = affine.load %sum[0] : memref<1xi64>
      affine.store %seen, %A[%k, %l] : memref<20x20xi64>
    }
  }
  return
}
