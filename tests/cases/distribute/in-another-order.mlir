// The first statement reads what the last wrote an iteration earlier, so it must come after it. The
// second and the third are on a cycle, and stay together.
// Passes: --affine-loop-distribute
// Keeps: the buffers
// Contains: affine.store %w, %B.*affine.store %v, %A
func.func @order(%A: memref<24xi64>, %B: memref<24xi64>, %C: memref<24xi64>, %D: memref<24xi64>) {
  affine.for %i = 1 to 20 {
    %v = affine.load %B[%i - 1] : memref<24xi64>
    affine.store %v, %A[%i] : memref<24xi64>
    %c = affine.load %C[%i - 1] : memref<24xi64>
    affine.store %c, %D[%i] : memref<24xi64>
    %d = affine.load %D[%i] : memref<24xi64>
    %twice = arith.addi %d, %d : i64
    affine.store %twice, %C[%i] : memref<24xi64>
    %w = affine.load %C[%i] : memref<24xi64>
    affine.store %w, %B[%i] : memref<24xi64>
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-loop-distribute
//| func.func @order(%A: memref<24xi64>, %B: memref<24xi64>, %C: memref<24xi64>, %D: memref<24xi64>) {
//|   affine.for %i = 1 to 20 {
//|     %c = affine.load %C[%i - 1] : memref<24xi64>
//|     affine.store %c, %D[%i] : memref<24xi64>
//|     %d = affine.load %D[%i] : memref<24xi64>
//|     %twice = arith.addi %d, %d : i64
//|     affine.store %twice, %C[%i] : memref<24xi64>
//|   }
//|   affine.for %i = 1 to 20 {
//|     %w = affine.load %C[%i] : memref<24xi64>
//|     affine.store %w, %B[%i] : memref<24xi64>
//|   }
//|   affine.for %i = 1 to 20 {
//|     %v = affine.load %B[%i - 1] : memref<24xi64>
//|     affine.store %v, %A[%i] : memref<24xi64>
//|   }
//|   return
//| }
//| [status 0]
