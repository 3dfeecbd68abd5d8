// The rows share the columns that both have, and each does its others alone.
// Passes: --affine-loop-unroll-jam=unroll-jam-factor=2
// Contains: affine.for %j[^\n]*\{[^}]*%a_1 =
// Keeps: the buffers
func.func @band(%A: memref<20x20xi64>, %B: memref<20x20xi64>, %N: index) {
  affine.for %i = 0 to %N {
    affine.for %j = max affine_map<(d0) -> (d0 - 3, 0)>(%i) to affine_map<(d0) -> (d0 + 1)>(%i) {
      %a = affine.load %A[%j, %i] : memref<20x20xi64>
      %b = affine.load %B[%i, %j] : memref<20x20xi64>
      %d = arith.subi %a, %b : i64
      affine.store %d, %B[%i, %j] : memref<20x20xi64>
    }
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-loop-unroll-jam=unroll-jam-factor=2
//| func.func @band(%A: memref<20x20xi64>, %B: memref<20x20xi64>, %N: index) {
//|   affine.for %i = 0 to affine_map<()[s0] -> ((s0 floordiv 2) * 2)>()[%N] step 2 {
//|     %i_1 = affine.apply affine_map<(d0) -> (d0 + 1)>(%i)
//|     affine.for %j = max affine_map<(d0) -> (d0 - 3, 0)>(%i) to min affine_map<(d0) -> (d0 - 2, d0 + 1)>(%i) {
//|       %a = affine.load %A[%j, %i] : memref<20x20xi64>
//|       %b = affine.load %B[%i, %j] : memref<20x20xi64>
//|       %d = arith.subi %a, %b : i64
//|       affine.store %d, %B[%i, %j] : memref<20x20xi64>
//|     }
//|     affine.for %j = max affine_map<(d0) -> (d0 - 2, 0)>(%i) to affine_map<(d0) -> (d0 + 1)>(%i) {
//|       %a = affine.load %A[%j, %i] : memref<20x20xi64>
//|       %b = affine.load %B[%i, %j] : memref<20x20xi64>
//|       %d = arith.subi %a, %b : i64
//|       affine.store %d, %B[%i, %j] : memref<20x20xi64>
//|       %a_1 = affine.load %A[%j, %i_1] : memref<20x20xi64>
//|       %b_1 = affine.load %B[%i_1, %j] : memref<20x20xi64>
//|       %d_1 = arith.subi %a_1, %b_1 : i64
//|       affine.store %d_1, %B[%i_1, %j] : memref<20x20xi64>
//|     }
//|     affine.for %j = max affine_map<(d0) -> (d0 + 1, d0 - 2, 0)>(%i) to affine_map<(d0) -> (d0 + 2)>(%i) {
//|       %a = affine.load %A[%j, %i_1] : memref<20x20xi64>
//|       %b = affine.load %B[%i_1, %j] : memref<20x20xi64>
//|       %d = arith.subi %a, %b : i64
//|       affine.store %d, %B[%i_1, %j] : memref<20x20xi64>
//|     }
//|   }
//|   affine.for %i = max affine_map<()[s0] -> ((s0 floordiv 2) * 2, 0)>()[%N] to %N {
//|     affine.for %j = max affine_map<(d0) -> (d0 - 3, 0)>(%i) to affine_map<(d0) -> (d0 + 1)>(%i) {
//|       %a = affine.load %A[%j, %i] : memref<20x20xi64>
//|       %b = affine.load %B[%i, %j] : memref<20x20xi64>
//|       %d = arith.subi %a, %b : i64
//|       affine.store %d, %B[%i, %j] : memref<20x20xi64>
//|     }
//|   }
//|   return
//| }
//| [status 0]
