// A triangle cannot be one affine.parallel. The fix nests it, with its steps, reductions and comments.
// Apply: $0 Move %j into
func.func @triangle(%A: memref<8x8xf32>) -> f32 {
  %sum = affine.parallel (%i, %j) = (0, // from the diagonal
      $0%i) to (8, 8) step (1, 2) reduce ("addf") -> f32 {
    %v = affine.load %A[%i, %j] : memref<8x8xf32>

    affine.yield %v : f32
  }
  return %sum : f32
}

//=== Expected output, written by `./dev test --update`.
//| > Apply: $0 Move %j into
//| func.func @triangle(%A: memref<8x8xf32>) -> f32 {
//|   %sum = affine.parallel (%i) = (0) to (8) step (1) reduce ("addf") -> f32 {
//|     // from the diagonal
//|     %sum = affine.parallel (%j) = (%i) to (8) step (2) reduce ("addf") -> f32 {
//|       %v = affine.load %A[%i, %j] : memref<8x8xf32>
//|
//|       affine.yield %v : f32
//|     }
//|     affine.yield %sum : f32
//|   }
//|   return %sum : f32
//| }
