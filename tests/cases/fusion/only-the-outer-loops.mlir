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
