// No factor helps where a dependence goes back by any distance, or where a call hides the accesses.
// Passes: --affine-loop-skew
// Refused: the pass changes nothing
func.func private @log(%A: memref<?xi64>)
func.func @reversed(%A: memref<?xi64>, %N: index) {
  affine.for %t = 0 to 4 {
    affine.for %i = 0 to %N {
      %x = affine.load %A[symbol(%N) - 1 - %i] : memref<?xi64>
      affine.store %x, %A[%i] : memref<?xi64>
    }
  }
  affine.for %t = 0 to 4 {
    affine.for %i = 0 to %N {
      func.call @log(%A) : (memref<?xi64>) -> ()
    }
  }
  return
}
