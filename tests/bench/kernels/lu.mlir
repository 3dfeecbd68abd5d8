// A = L * U in place, row by row and without pivoting
// Passes: --at %right --affine-loop-permute=permutation-map=1,0
// Passes: --at %k --affine-loop-unroll-jam=unroll-jam-factor=4 --affine-scalrep
#at = affine_map<(d0) -> (d0)>
func.func @lu(%A: memref<800x800xf64> {llvm.noalias}) {
  affine.for %i = 0 to 800 {
    affine.for %left = 0 to #at(%i) {
      affine.for %m = 0 to #at(%left) {
        %l = affine.load %A[%i, %m] : memref<800x800xf64>
        %u = affine.load %A[%m, %left] : memref<800x800xf64>
        %a = affine.load %A[%i, %left] : memref<800x800xf64>
        %p = arith.mulf %l, %u : f64
        %d = arith.subf %a, %p : f64
        affine.store %d, %A[%i, %left] : memref<800x800xf64>
      }
      %rest = affine.load %A[%i, %left] : memref<800x800xf64>
      %pivot = affine.load %A[%left, %left] : memref<800x800xf64>
      %factor = arith.divf %rest, %pivot : f64
      affine.store %factor, %A[%i, %left] : memref<800x800xf64>
    }
    affine.for %right = #at(%i) to 800 {
      affine.for %k = 0 to #at(%i) {
        %l = affine.load %A[%i, %k] : memref<800x800xf64>
        %u = affine.load %A[%k, %right] : memref<800x800xf64>
        %a = affine.load %A[%i, %right] : memref<800x800xf64>
        %p = arith.mulf %l, %u : f64
        %d = arith.subf %a, %p : f64
        affine.store %d, %A[%i, %right] : memref<800x800xf64>
      }
    }
  }
  return
}
