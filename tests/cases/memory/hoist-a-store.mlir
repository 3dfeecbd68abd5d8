// A store that nothing else in the loop touches runs once, and a loop with nothing left in it goes.
// Passes: --affine-loop-invariant-code-motion
// Keeps: the buffers
func.func @copy(%A: memref<8xi32>, %B: memref<8xi32>) {
  affine.for %i = 0 to 8 {
    affine.for %again = 0 to 4 {
      %v = affine.load %A[%i] : memref<8xi32>
      affine.store %v, %B[%i] : memref<8xi32>
    }
  }
  affine.for %again = 0 to 2 {
    affine.for %i = 0 to 7 {
      %v = affine.load %A[%i + 1] : memref<8xi32>
      affine.store %v, %A[%i] : memref<8xi32>
    }
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-loop-invariant-code-motion
//| func.func @copy(%A: memref<8xi32>, %B: memref<8xi32>) {
//|   affine.for %i = 0 to 8 {
//|     %v = affine.load %A[%i] : memref<8xi32>
//|     affine.store %v, %B[%i] : memref<8xi32>
//|   }
//|   affine.for %again = 0 to 2 {
//|     affine.for %i = 0 to 7 {
//|       %v = affine.load %A[%i + 1] : memref<8xi32>
//|       affine.store %v, %A[%i] : memref<8xi32>
//|     }
//|   }
//|   return
//| }
//| [status 0]
