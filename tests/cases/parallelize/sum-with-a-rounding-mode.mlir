// The reduction "addf" rounds to the nearest, so a sum that rounds upward is no such reduction.
// Passes: --affine-parallelize=parallel-reductions
// Refused: the rounding mode would be lost
func.func @sum(%A: memref<8xf32>, %zero: f32) -> f32 {
  %total = affine.for %i = 0 to 8 iter_args(%sum = %zero) -> (f32) {
    %x = affine.load %A[%i] : memref<8xf32>
    %next = arith.addf %sum, %x upward : f32
    affine.yield %next : f32
  }
  return %total : f32
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-parallelize=parallel-reductions
//| func.func @sum(%A: memref<8xf32>, %zero: f32) -> f32 {
//|   %total = affine.for %i = 0 to 8 iter_args(%sum = %zero) -> (f32) {
//|     %x = affine.load %A[%i] : memref<8xf32>
//|     %next = arith.addf %sum, %x upward : f32
//|     affine.yield %next : f32
//|   }
//|   return %total : f32
//| }
//| [stderr]
//| case.mlir:5:12: remark: this loop is not made parallel: %sum passes from each iteration to the next, and is no reduction
//| [status 0]
