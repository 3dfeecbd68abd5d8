// A nine-point stencil in place, so that each point waits for the one before it
// Passes: --at %i --affine-loop-skew --affine-loop-tile=tile-sizes=8,0
// Passes: --at %i --affine-loop-permute=permutation-map=1,0
func.func @seidel(%A: memref<1000x1000xf64> {llvm.noalias}) {
  %nine = arith.constant 9.0 : f64
  affine.for %t = 0 to 20 {
    affine.for %i = 1 to 999 {
      affine.for %j = 1 to 999 {
        %nw = affine.load %A[%i - 1, %j - 1] : memref<1000x1000xf64>
        %n = affine.load %A[%i - 1, %j] : memref<1000x1000xf64>
        %ne = affine.load %A[%i - 1, %j + 1] : memref<1000x1000xf64>
        %w = affine.load %A[%i, %j - 1] : memref<1000x1000xf64>
        %here = affine.load %A[%i, %j] : memref<1000x1000xf64>
        %e = affine.load %A[%i, %j + 1] : memref<1000x1000xf64>
        %sw = affine.load %A[%i + 1, %j - 1] : memref<1000x1000xf64>
        %s = affine.load %A[%i + 1, %j] : memref<1000x1000xf64>
        %se = affine.load %A[%i + 1, %j + 1] : memref<1000x1000xf64>
        %s1 = arith.addf %nw, %n : f64
        %s2 = arith.addf %s1, %ne : f64
        %s3 = arith.addf %s2, %w : f64
        %s4 = arith.addf %s3, %here : f64
        %s5 = arith.addf %s4, %e : f64
        %s6 = arith.addf %s5, %sw : f64
        %s7 = arith.addf %s6, %s : f64
        %s8 = arith.addf %s7, %se : f64
        %mean = arith.divf %s8, %nine : f64
        affine.store %mean, %A[%i, %j] : memref<1000x1000xf64>
      }
    }
  }
  return
}
