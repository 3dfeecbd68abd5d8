// C = alpha * A * B + beta * C
// Passes: --affine-loop-distribute
// Passes: --at %j --affine-loop-permute=permutation-map=1,0
// Passes: --at %j --affine-super-vectorize=virtual-vector-size=16
// Passes: --at %i --affine-loop-unroll-jam=unroll-jam-factor=4 --at %k --affine-loop-unroll-jam=unroll-jam-factor=4
// Passes: --at @gemm --affine-scalrep --affine-loop-invariant-code-motion
func.func @gemm(%A: memref<500x600xf64> {llvm.noalias},
                %B: memref<600x560xf64> {llvm.noalias},
                %C: memref<500x560xf64> {llvm.noalias}) {
  %alpha = arith.constant 1.5 : f64
  %beta = arith.constant 1.2 : f64
  affine.for %i = 0 to 500 {
    affine.for %j = 0 to 560 {
      %old = affine.load %C[%i, %j] : memref<500x560xf64>
      %scaled = arith.mulf %old, %beta : f64
      affine.store %scaled, %C[%i, %j] : memref<500x560xf64>
      affine.for %k = 0 to 600 {
        %a = affine.load %A[%i, %k] : memref<500x600xf64>
        %b = affine.load %B[%k, %j] : memref<600x560xf64>
        %c = affine.load %C[%i, %j] : memref<500x560xf64>
        %weight = arith.mulf %alpha, %a : f64
        %p = arith.mulf %weight, %b : f64
        %s = arith.addf %c, %p : f64
        affine.store %s, %C[%i, %j] : memref<500x560xf64>
      }
    }
  }
  return
}
