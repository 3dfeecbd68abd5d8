// Fusion is safe only if the arguments are distinct, and the pass says so once.
// Callers: unknown
// Passes: --affine-loop-fusion
// Refused: the passes change nothing
func.func @copy(%A: memref<24xi64>, %B: memref<24xi64>) {
  affine.for %i = 0 to 24 {
    %v = affine.load %A[%i] : memref<24xi64>
    affine.store %v, %B[%i] : memref<24xi64>
  }
  affine.for %i = 0 to 24 {
    %v = affine.load %B[%i] : memref<24xi64>
    affine.store %v, %A[%i] : memref<24xi64>
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-loop-fusion
//| func.func @copy(%A: memref<24xi64>, %B: memref<24xi64>) {
//|   affine.for %i = 0 to 24 {
//|     %v = affine.load %A[%i] : memref<24xi64>
//|     affine.store %v, %B[%i] : memref<24xi64>
//|   }
//|   affine.for %i = 0 to 24 {
//|     %v = affine.load %B[%i] : memref<24xi64>
//|     affine.store %v, %A[%i] : memref<24xi64>
//|   }
//|   return
//| }
//| [stderr]
//| case.mlir:10:3: remark: this loop is not fused: that is safe only if %A and %B are distinct; pass --distinct-arguments, or mark %A and %B llvm.noalias
//| [status 0]
