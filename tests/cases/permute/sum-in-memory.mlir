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

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-loop-permute=permutation-map=1,0
//| func.func @sums(%A: memref<20x20xi64>, %sum: memref<1xi64>) {
//|   affine.for %j = 0 to 20 {
//|     affine.for %i = 0 to 20 {
//|       %a = affine.load %A[%i, %j] : memref<20x20xi64>
//|       %old = affine.load %sum[0] : memref<1xi64>
//|       %new = arith.addi %old, %a : i64
//|       affine.store %new, %sum[0] : memref<1xi64>
//|     }
//|   }
//|   affine.for %k = 0 to 20 {
//|     affine.for %l = 0 to 20 {
//|       %a = affine.load %A[%k, %l] : memref<20x20xi64>
//|       %old = affine.load %sum[0] : memref<1xi64>
//|       %new = arith.addi %old, %a : i64
//|       affine.store %new, %sum[0] : memref<1xi64>
//|       %seen = affine.load %sum[0] : memref<1xi64>
//|       affine.store %seen, %A[%k, %l] : memref<20x20xi64>
//|     }
//|   }
//|   return
//| }
//| [stderr]
//| case.mlir:14:3: remark: this loop is not permuted: %sum[0] is written when %k = 0, %l = 1 and read when %k = 1, %l = 0; the distance is (1 to 19, -19 to -1); skew first, with --at %k --affine-loop-skew
//| [status 0]
