// The lower triangle of C = alpha * A * transpose(A) + beta * C
// Passes: --at %k --affine-loop-permute=permutation-map=1,0
// Passes: --at %j --affine-super-vectorize=virtual-vector-size=8 --affine-scalrep
#after = affine_map<(d0) -> (d0 + 1)>
func.func @syrk(%A: memref<720x600xf64> {llvm.noalias},
                %C: memref<720x720xf64> {llvm.noalias}) {
  %alpha = arith.constant 1.5 : f64
  %beta = arith.constant 1.2 : f64
  affine.for %i = 0 to 720 {
    affine.for %j = 0 to #after(%i) {
      %old = affine.load %C[%i, %j] : memref<720x720xf64>
      %scaled = arith.mulf %old, %beta : f64
      affine.store %scaled, %C[%i, %j] : memref<720x720xf64>
    }
    affine.for %k = 0 to 600 {
      affine.for %j = 0 to #after(%i) {
        %a = affine.load %A[%i, %k] : memref<720x600xf64>
        %b = affine.load %A[%j, %k] : memref<720x600xf64>
        %c = affine.load %C[%i, %j] : memref<720x720xf64>
        %weight = arith.mulf %alpha, %a : f64
        %p = arith.mulf %weight, %b : f64
        %s = arith.addf %c, %p : f64
        affine.store %s, %C[%i, %j] : memref<720x720xf64>
      }
    }
  }
  return
}
