// The second nest computes with its outer variable, whose old value is in sight of the fused inner loop.
// Passes: --affine-loop-fusion
// Keeps: the buffers
// Contains: %i_shifted = affine.apply
func.func @rows(%A: memref<24x24xi64>, %B: memref<24x24xi64>, %x: i64) {
  affine.for %i = 0 to 20 {
    affine.for %j = 0 to 20 {
      affine.store %x, %A[%i, %j] : memref<24x24xi64>
    }
  }
  affine.for %i = 0 to 19 {
    affine.for %j = 0 to 20 {
      %below = affine.load %A[%i + 1, %j] : memref<24x24xi64>
      %row = arith.index_cast %i : index to i64
      %sum = arith.addi %below, %row : i64
      affine.store %sum, %B[%i, %j] : memref<24x24xi64>
    }
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-loop-fusion
//| func.func @rows(%A: memref<24x24xi64>, %B: memref<24x24xi64>, %x: i64) {
//|   affine.for %i = 0 to 1 {
//|     affine.for %j = 0 to 20 {
//|       affine.store %x, %A[%i, %j] : memref<24x24xi64>
//|     }
//|   }
//|   affine.for %i = 1 to 20 {
//|     %i_shifted = affine.apply affine_map<(d0) -> (d0 - 1)>(%i)
//|     affine.for %j = 0 to 20 {
//|       affine.store %x, %A[%i, %j] : memref<24x24xi64>
//|       %below = affine.load %A[%i, %j] : memref<24x24xi64>
//|       %row = arith.index_cast %i_shifted : index to i64
//|       %sum = arith.addi %below, %row : i64
//|       affine.store %sum, %B[%i - 1, %j] : memref<24x24xi64>
//|     }
//|   }
//|   return
//| }
//| [status 0]
