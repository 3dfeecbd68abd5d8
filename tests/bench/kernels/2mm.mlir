// T = A * B, and then D = T * C + beta * D
// Passes: --affine-loop-distribute
// Passes: --at %j --affine-loop-permute=permutation-map=1,0
// Passes: --at %j --affine-super-vectorize=virtual-vector-size=16
// Passes: --at %i --affine-loop-unroll-jam=unroll-jam-factor=4 --at %k --affine-loop-unroll-jam=unroll-jam-factor=4
// Passes: --at @two_mm --affine-scalrep --affine-loop-invariant-code-motion
func.func @two_mm(%A: memref<400x440xf64> {llvm.noalias},
                  %B: memref<440x480xf64> {llvm.noalias},
                  %T: memref<400x480xf64> {llvm.noalias},
                  %C: memref<480x560xf64> {llvm.noalias},
                  %D: memref<400x560xf64> {llvm.noalias}) {
  %zero = arith.constant 0.0 : f64
  %beta = arith.constant 1.2 : f64
  affine.for %i = 0 to 400 {
    affine.for %j = 0 to 480 {
      affine.store %zero, %T[%i, %j] : memref<400x480xf64>
      affine.for %k = 0 to 440 {
        %a = affine.load %A[%i, %k] : memref<400x440xf64>
        %b = affine.load %B[%k, %j] : memref<440x480xf64>
        %t = affine.load %T[%i, %j] : memref<400x480xf64>
        %p = arith.mulf %a, %b : f64
        %s = arith.addf %t, %p : f64
        affine.store %s, %T[%i, %j] : memref<400x480xf64>
      }
    }
  }
  affine.for %i = 0 to 400 {
    affine.for %j = 0 to 560 {
      %old = affine.load %D[%i, %j] : memref<400x560xf64>
      %scaled = arith.mulf %old, %beta : f64
      affine.store %scaled, %D[%i, %j] : memref<400x560xf64>
      affine.for %k = 0 to 480 {
        %t = affine.load %T[%i, %k] : memref<400x480xf64>
        %c = affine.load %C[%k, %j] : memref<480x560xf64>
        %d = affine.load %D[%i, %j] : memref<400x560xf64>
        %p = arith.mulf %t, %c : f64
        %s = arith.addf %d, %p : f64
        affine.store %s, %D[%i, %j] : memref<400x560xf64>
      }
    }
  }
  return
}
