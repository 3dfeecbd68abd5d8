// Loops with one step are fused on the points of that step. Loops whose steps differ are not.
// Passes: --affine-loop-fusion
// Keeps: the buffers
// Changed: the first two loops are fused
func.func @steps(%A: memref<24xi64>, %B: memref<24xi64>, %N: index) {
  affine.for %i = 0 to %N step 2 {
    %v = affine.load %A[%i] : memref<24xi64>
    affine.store %v, %B[%i] : memref<24xi64>
  }
  affine.for %i = 0 to %N step 2 {
    %w = affine.load %B[%i + 2] : memref<24xi64>
    affine.store %w, %A[%i + 1] : memref<24xi64>
  }
  affine.for %i = 0 to %N step 3 {
    %x = affine.load %A[%i] : memref<24xi64>
    affine.store %x, %B[%i] : memref<24xi64>
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-loop-fusion
//| func.func @steps(%A: memref<24xi64>, %B: memref<24xi64>, %N: index) {
//|   affine.for %i = 0 to min affine_map<()[s0] -> (s0, 2)>()[%N] step 2 {
//|     %v = affine.load %A[%i] : memref<24xi64>
//|     affine.store %v, %B[%i] : memref<24xi64>
//|   }
//|   affine.for %i = 2 to %N step 2 {
//|     %v = affine.load %A[%i] : memref<24xi64>
//|     affine.store %v, %B[%i] : memref<24xi64>
//|     %w = affine.load %B[%i] : memref<24xi64>
//|     affine.store %w, %A[%i - 1] : memref<24xi64>
//|   }
//|   affine.for %i = max affine_map<()[s0] -> (0, ((s0 - 2) ceildiv 2) * 2)>()[%N] to %N step 2 {
//|     %w = affine.load %B[%i + 2] : memref<24xi64>
//|     affine.store %w, %A[%i + 1] : memref<24xi64>
//|   }
//|   affine.for %i = 0 to %N step 3 {
//|     %x = affine.load %A[%i] : memref<24xi64>
//|     affine.store %x, %B[%i] : memref<24xi64>
//|   }
//|   return
//| }
//| [stderr]
//| case.mlir:14:3: remark: this loop is not fused with the loop before it: their steps are 2 and 3; normalize them first
//| [status 0]
