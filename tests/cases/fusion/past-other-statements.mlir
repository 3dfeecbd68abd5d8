// What the second loop needs moves before the first. What needs the first loop stays after both.
// Passes: --affine-loop-fusion
// Keeps: the buffers
// Contains: %scale = affine.load.*affine.for.*%last = affine.load
func.func @past(%A: memref<24xi64>, %B: memref<24xi64>, %C: memref<24xi64>, %S: memref<2xi64>) {
  affine.for %i = 0 to 24 {
    %v = affine.load %A[%i] : memref<24xi64>
    affine.store %v, %B[%i] : memref<24xi64>
  }
  %scale = affine.load %S[0] : memref<2xi64>
  %last = affine.load %B[23] : memref<24xi64>
  affine.store %last, %S[1] : memref<2xi64>
  affine.for %i = 0 to 24 {
    %w = affine.load %B[%i] : memref<24xi64>
    %p = arith.muli %w, %scale : i64
    affine.store %p, %C[%i] : memref<24xi64>
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-loop-fusion
//| func.func @past(%A: memref<24xi64>, %B: memref<24xi64>, %C: memref<24xi64>, %S: memref<2xi64>) {
//|   %scale = affine.load %S[0] : memref<2xi64>
//|   affine.for %i = 0 to 24 {
//|     %v = affine.load %A[%i] : memref<24xi64>
//|     affine.store %v, %B[%i] : memref<24xi64>
//|     %w = affine.load %B[%i] : memref<24xi64>
//|     %p = arith.muli %w, %scale : i64
//|     affine.store %p, %C[%i] : memref<24xi64>
//|   }
//|   %last = affine.load %B[23] : memref<24xi64>
//|   affine.store %last, %S[1] : memref<2xi64>
//|   return
//| }
//| [status 0]
