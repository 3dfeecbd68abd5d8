// The fused loop carries the values of both, also through peeled iterations. A loop that needs a
// result of the one before it stays apart.
// Passes: --affine-loop-fusion
// Keeps: the buffers
// Changed: the first two loops are fused
func.func @moments(%A: memref<24xi64>) -> (i64, i64, i64) {
  %zero = arith.constant 0 : i64
  %sum = affine.for %i = 0 to 20 iter_args(%acc = %zero) -> i64 {
    %v = affine.load %A[%i] : memref<24xi64>
    %next = arith.addi %acc, %v : i64
    affine.yield %next : i64
  }
  %squares = affine.for %i = 1 to 24 iter_args(%acc = %zero) -> i64 {
    %v = affine.load %A[%i] : memref<24xi64>
    %square = arith.muli %v, %v : i64
    %next = arith.addi %acc, %square : i64
    affine.yield %next : i64
  }
  %rest = affine.for %i = 0 to 20 iter_args(%acc = %zero) -> i64 {
    %next = arith.xori %acc, %sum : i64
    affine.yield %next : i64
  }
  return %sum, %squares, %rest : i64, i64, i64
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-loop-fusion
//| func.func @moments(%A: memref<24xi64>) -> (i64, i64, i64) {
//|   %zero = arith.constant 0 : i64
//|   %sum_part = affine.for %i = 0 to 1 iter_args(%acc = %zero) -> (i64) {
//|     %v = affine.load %A[%i] : memref<24xi64>
//|     %next = arith.addi %acc, %v : i64
//|     affine.yield %next : i64
//|   }
//|   %sum, %squares_part = affine.for %i = 1 to 20 iter_args(%acc = %sum_part, %acc_1 = %zero) -> (i64, i64) {
//|     %v = affine.load %A[%i] : memref<24xi64>
//|     %next = arith.addi %acc, %v : i64
//|     %v_1 = affine.load %A[%i] : memref<24xi64>
//|     %square = arith.muli %v_1, %v_1 : i64
//|     %next_1 = arith.addi %acc_1, %square : i64
//|     affine.yield %next, %next_1 : i64, i64
//|   }
//|   %squares = affine.for %i = 20 to 24 iter_args(%acc = %squares_part) -> (i64) {
//|     %v = affine.load %A[%i] : memref<24xi64>
//|     %square = arith.muli %v, %v : i64
//|     %next = arith.addi %acc, %square : i64
//|     affine.yield %next : i64
//|   }
//|   %rest = affine.for %i = 0 to 20 iter_args(%acc = %zero) -> (i64) {
//|     %next = arith.xori %acc, %sum : i64
//|     affine.yield %next : i64
//|   }
//|   return %sum, %squares, %rest : i64, i64, i64
//| }
//| [stderr]
//| case.mlir:19:11: remark: this loop is not fused with the loop before it: the second uses %sum, which is a result of the first
//| [status 0]
