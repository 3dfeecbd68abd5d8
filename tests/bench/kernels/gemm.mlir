// C = alpha * A * B + beta * C
// Passes: --affine-loop-distribute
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
