// A float sum keeps its order, unless the user chooses the action that says it may not.
// Actions: $0
// Apply: $0 Let floats round differently, then interchange
// Contains: affine.for %j.*affine.for %i
func.func @total(%A: memref<8x8xf32>, %zero: f32) -> f32 {
  %all = $0affine.for %i = 0 to 8 iter_args(%rows = %zero) -> (f32) {
    %row = affine.for %j = 0 to 8 iter_args(%part = %rows) -> (f32) {
      %v = affine.load %A[%j, %i] : memref<8x8xf32>
      %sum = arith.addf %part, %v : f32
      affine.yield %sum : f32
    }
    affine.yield %row : f32
  }
  return %all : f32
}
