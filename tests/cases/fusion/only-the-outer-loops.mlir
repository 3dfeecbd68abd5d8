// Each row is read backwards, so the loops over the rows are fused and those within a row are not.
// Passes: --affine-loop-fusion
// Keeps: the buffers
// Lacks: affine.for %i.*affine.for %i
func.func @mirror(%A: memref<24x24xi64>, %B: memref<24x24xi64>, %C: memref<24x24xi64>) {
  affine.for %t = 0 to 3 {
    affine.for %i = 0 to 24 {
      affine.for %j = 0 to 24 {
        %v = affine.load %A[%i, %j] : memref<24x24xi64>
        affine.store %v, %B[%i, %j] : memref<24x24xi64>
      }
    }
    affine.for %i = 0 to 24 {
      affine.for %j = 0 to 24 {
        %v = affine.load %B[%i, 23 - %j] : memref<24x24xi64>
        affine.store %v, %C[%i, %j] : memref<24x24xi64>
      }
    }
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-loop-fusion
//| func.func @mirror(%A: memref<24x24xi64>, %B: memref<24x24xi64>, %C: memref<24x24xi64>) {
//|   affine.for %t = 0 to 3 {
//|     affine.for %i = 0 to 24 {
//|       affine.for %j = 0 to 24 {
//|         %v = affine.load %A[%i, %j] : memref<24x24xi64>
//|         affine.store %v, %B[%i, %j] : memref<24x24xi64>
//|       }
//|       affine.for %j = 0 to 24 {
//|         %v = affine.load %B[%i, -%j + 23] : memref<24x24xi64>
//|         affine.store %v, %C[%i, %j] : memref<24x24xi64>
//|       }
//|     }
//|   }
//|   return
//| }
//| [stderr]
//| case.mlir:14:7: remark: this loop is not fused with the loop before it: %B[0, 20] is written when %t = 0, %i = 0, %j = 20 and then read when %t = 0, %i = 0, %j = 3; no shift by up to 16 steps keeps that order
//| [status 0]
