// The lanes start from a NaN or an infinity, which the flags of the maximum would make poison.
// Passes: --affine-super-vectorize="virtual-vector-size=4 vectorize-reductions"
// Changed: the loop is vectorized
// Lacks: fastmath
func.func @f(%A: memref<64xf32>, %least: f32) -> f32 {
  %r = affine.for %i = 0 to 64 iter_args(%m = %least) -> f32 {
    %x = affine.load %A[%i] : memref<64xf32>
    %n = arith.maxnumf %m, %x fastmath<fast> : f32
    affine.yield %n : f32
  }
  return %r : f32
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-super-vectorize="virtual-vector-size=4 vectorize-reductions"
//| func.func @f(%A: memref<64xf32>, %least: f32) -> f32 {
//|   %identity = arith.constant dense<0xFFC00000> : vector<4xf32>
//|   %r_part = affine.for %i = 0 to 64 step 4 iter_args(%m = %identity) -> (vector<4xf32>) {
//|     %x = affine.vector_load %A[%i] : memref<64xf32>, vector<4xf32>
//|     %n = arith.maxnumf %m, %x : vector<4xf32>
//|     affine.yield %n : vector<4xf32>
//|   }
//|   %r = vector.reduction <maxnumf>, %r_part, %least : vector<4xf32> into f32
//|   return %r : f32
//| }
//| [status 0]
