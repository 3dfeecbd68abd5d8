// The inner loop carries a sum for each row, the constant is shared, and leftover rows get a loop.
// Passes: --affine-loop-unroll-jam=unroll-jam-factor=2
// Contains: iter_args\(%sum = %zero, %sum_1 = %zero\)
// Keeps: the buffers
func.func @rows(%A: memref<20x20xf32>, %x: memref<20xf32>, %y: memref<20xf32>, %N: index) {
  affine.for %i = 0 to %N {
    %zero = arith.constant 0.0 : f32
    %dot = affine.for %j = 0 to %N iter_args(%sum = %zero) -> f32 {
      %a = affine.load %A[%i, %j] : memref<20x20xf32>
      %b = affine.load %x[%j] : memref<20xf32>
      %product = arith.mulf %a, %b : f32
      %next = arith.addf %sum, %product : f32
      affine.yield %next : f32
    }
    affine.store %dot, %y[%i] : memref<20xf32>
  }
  return
}
