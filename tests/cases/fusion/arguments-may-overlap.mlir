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
