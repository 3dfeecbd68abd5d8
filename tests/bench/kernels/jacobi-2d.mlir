// A five-point stencil that goes back and forth between two grids
// Passes: --at %t --affine-loop-unroll=unroll-factor=5
// Passes: --at @jacobi --affine-loop-fusion
func.func @jacobi(%A: memref<1300x1300xf64> {llvm.noalias},
                  %B: memref<1300x1300xf64> {llvm.noalias}) {
  %fifth = arith.constant 0.2 : f64
  affine.for %t = 0 to 50 {
    affine.for %i = 1 to 1299 {
      affine.for %j = 1 to 1299 {
        %here = affine.load %A[%i, %j] : memref<1300x1300xf64>
        %west = affine.load %A[%i, %j - 1] : memref<1300x1300xf64>
        %east = affine.load %A[%i, %j + 1] : memref<1300x1300xf64>
        %south = affine.load %A[%i + 1, %j] : memref<1300x1300xf64>
        %north = affine.load %A[%i - 1, %j] : memref<1300x1300xf64>
        %s1 = arith.addf %here, %west : f64
        %s2 = arith.addf %s1, %east : f64
        %s3 = arith.addf %s2, %south : f64
        %s4 = arith.addf %s3, %north : f64
        %mean = arith.mulf %s4, %fifth : f64
        affine.store %mean, %B[%i, %j] : memref<1300x1300xf64>
      }
    }
    affine.for %i = 1 to 1299 {
      affine.for %j = 1 to 1299 {
        %here = affine.load %B[%i, %j] : memref<1300x1300xf64>
        %west = affine.load %B[%i, %j - 1] : memref<1300x1300xf64>
        %east = affine.load %B[%i, %j + 1] : memref<1300x1300xf64>
        %south = affine.load %B[%i + 1, %j] : memref<1300x1300xf64>
        %north = affine.load %B[%i - 1, %j] : memref<1300x1300xf64>
        %s1 = arith.addf %here, %west : f64
        %s2 = arith.addf %s1, %east : f64
        %s3 = arith.addf %s2, %south : f64
        %s4 = arith.addf %s3, %north : f64
        %mean = arith.mulf %s4, %fifth : f64
        affine.store %mean, %A[%i, %j] : memref<1300x1300xf64>
      }
    }
  }
  return
}
