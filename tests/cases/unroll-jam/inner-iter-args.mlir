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

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-loop-unroll-jam=unroll-jam-factor=2
//| func.func @rows(%A: memref<20x20xf32>, %x: memref<20xf32>, %y: memref<20xf32>, %N: index) {
//|   affine.for %i = 0 to affine_map<()[s0] -> ((s0 floordiv 2) * 2)>()[%N] step 2 {
//|     %i_1 = affine.apply affine_map<(d0) -> (d0 + 1)>(%i)
//|     %zero = arith.constant 0.000000e+00 : f32
//|     %dot, %dot_1 = affine.for %j = 0 to %N iter_args(%sum = %zero, %sum_1 = %zero) -> (f32, f32) {
//|       %a = affine.load %A[%i, %j] : memref<20x20xf32>
//|       %b = affine.load %x[%j] : memref<20xf32>
//|       %product = arith.mulf %a, %b : f32
//|       %next = arith.addf %sum, %product : f32
//|       %a_1 = affine.load %A[%i_1, %j] : memref<20x20xf32>
//|       %b_1 = affine.load %x[%j] : memref<20xf32>
//|       %product_1 = arith.mulf %a_1, %b_1 : f32
//|       %next_1 = arith.addf %sum_1, %product_1 : f32
//|       affine.yield %next, %next_1 : f32, f32
//|     }
//|     affine.store %dot, %y[%i] : memref<20xf32>
//|     affine.store %dot_1, %y[%i_1] : memref<20xf32>
//|   }
//|   affine.for %i = max affine_map<()[s0] -> ((s0 floordiv 2) * 2, 0)>()[%N] to %N {
//|     %zero = arith.constant 0.000000e+00 : f32
//|     %dot = affine.for %j = 0 to %N iter_args(%sum = %zero) -> (f32) {
//|       %a = affine.load %A[%i, %j] : memref<20x20xf32>
//|       %b = affine.load %x[%j] : memref<20xf32>
//|       %product = arith.mulf %a, %b : f32
//|       %next = arith.addf %sum, %product : f32
//|       affine.yield %next : f32
//|     }
//|     affine.store %dot, %y[%i] : memref<20xf32>
//|   }
//|   return
//| }
//| [status 0]
