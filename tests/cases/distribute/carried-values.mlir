// Each carried value goes with the statements that compute it.
// Passes: --affine-loop-distribute
// Keeps: the buffers
// Contains: affine.for.*affine.for.*affine.for
func.func @sums(%A: memref<24xi64>, %B: memref<24xi64>, %C: memref<24xi64>) -> (i64, i64) {
  %zero = arith.constant 0 : i64
  %r:2 = affine.for %i = 0 to 20 iter_args(%x = %zero, %y = %zero) -> (i64, i64) {
    %n = arith.index_cast %i : index to i64
    affine.store %n, %C[%i] : memref<24xi64>
    %a = affine.load %A[%i] : memref<24xi64>
    %nextX = arith.addi %x, %a : i64
    %b = affine.load %B[%i] : memref<24xi64>
    %weighted = arith.muli %b, %n : i64
    %nextY = arith.addi %y, %weighted : i64
    affine.yield %nextX, %nextY : i64, i64
  }
  return %r#0, %r#1 : i64, i64
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-loop-distribute
//| func.func @sums(%A: memref<24xi64>, %B: memref<24xi64>, %C: memref<24xi64>) -> (i64, i64) {
//|   %zero = arith.constant 0 : i64
//|   affine.for %i = 0 to 20 {
//|     %n = arith.index_cast %i : index to i64
//|     affine.store %n, %C[%i] : memref<24xi64>
//|   }
//|   %r_0 = affine.for %i = 0 to 20 iter_args(%x = %zero) -> (i64) {
//|     %a = affine.load %A[%i] : memref<24xi64>
//|     %nextX = arith.addi %x, %a : i64
//|     affine.yield %nextX : i64
//|   }
//|   %r_1 = affine.for %i = 0 to 20 iter_args(%y = %zero) -> (i64) {
//|     %n = arith.index_cast %i : index to i64
//|     %b = affine.load %B[%i] : memref<24xi64>
//|     %weighted = arith.muli %b, %n : i64
//|     %nextY = arith.addi %y, %weighted : i64
//|     affine.yield %nextY : i64
//|   }
//|   return %r_0, %r_1 : i64, i64
//| }
//| [status 0]
