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

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-loop-skew
//| func.func private @log(memref<?xi64>)
//| func.func @reversed(%A: memref<?xi64>, %N: index) {
//|   affine.for %t = 0 to 4 {
//|     affine.for %i = 0 to %N {
//|       %x = affine.load %A[-%i + symbol(%N) - 1] : memref<?xi64>
//|       affine.store %x, %A[%i] : memref<?xi64>
//|     }
//|   }
//|   affine.for %t = 0 to 4 {
//|     affine.for %i = 0 to %N {
//|       func.call @log(%A) : (memref<?xi64>) -> ()
//|     }
//|   }
//|   return
//| }
//| [stderr]
//| case.mlir:6:3: remark: this loop is not skewed: no factor up to 64 lets %i be tiled with %t: %A[65] is written when %t = 0, %i = 65 and read when %t = 1, %i = 0, with %N = 66; the distance is (1 to 3, -65 or less)
//| case.mlir:12:3: remark: this loop is not skewed: no factor up to 64 lets %i be tiled with %t: it is not known what the func.call in it does to memory
//| [status 0]
