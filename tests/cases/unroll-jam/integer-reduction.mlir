// A sum through the whole nest is split among the copies.
// Passes: --affine-loop-unroll-jam=unroll-jam-factor=2
// Changed: the loop is jammed
// Keeps: the buffers
func.func @total(%A: memref<20x20xi64>, %out: memref<1xi64>) {
  %start = affine.load %out[0] : memref<1xi64>
  %total = affine.for %i = 0 to 19 iter_args(%rows = %start) -> i64 {
    %row = affine.for %j = 0 to 20 iter_args(%sum = %rows) -> i64 {
      %a = affine.load %A[%i, %j] : memref<20x20xi64>
      %next = arith.addi %sum, %a : i64
      affine.yield %next : i64
    }
    affine.yield %row : i64
  }
  affine.store %total, %out[0] : memref<1xi64>
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-loop-unroll-jam=unroll-jam-factor=2
//| func.func @total(%A: memref<20x20xi64>, %out: memref<1xi64>) {
//|   %start = affine.load %out[0] : memref<1xi64>
//|   %total_part = affine.for %i = 0 to 18 step 2 iter_args(%rows = %start) -> (i64) {
//|     %i_1 = affine.apply affine_map<(d0) -> (d0 + 1)>(%i)
//|     %rows_identity = arith.constant 0 : i64
//|     %row, %row_1 = affine.for %j = 0 to 20 iter_args(%sum = %rows, %sum_1 = %rows_identity) -> (i64, i64) {
//|       %a = affine.load %A[%i, %j] : memref<20x20xi64>
//|       %next = arith.addi %sum, %a : i64
//|       %a_1 = affine.load %A[%i_1, %j] : memref<20x20xi64>
//|       %next_1 = arith.addi %sum_1, %a_1 : i64
//|       affine.yield %next, %next_1 : i64, i64
//|     }
//|     %rows_next = arith.addi %row, %row_1 : i64
//|     affine.yield %rows_next : i64
//|   }
//|   %total = affine.for %i = 18 to 19 iter_args(%rows = %total_part) -> (i64) {
//|     %row = affine.for %j = 0 to 20 iter_args(%sum = %rows) -> (i64) {
//|       %a = affine.load %A[%i, %j] : memref<20x20xi64>
//|       %next = arith.addi %sum, %a : i64
//|       affine.yield %next : i64
//|     }
//|     affine.yield %row : i64
//|   }
//|   affine.store %total, %out[0] : memref<1xi64>
//|   return
//| }
//| [status 0]
