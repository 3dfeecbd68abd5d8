// MLIR takes the result of the inner loop for a symbol. The sum that would replace it is none.
// Passes: --affine-loop-unroll=unroll-full
// Refused: the subscript needs a symbol
func.func @f(%A: memref<16xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  affine.for %i = 0 to 4 {
    %s = affine.for %k = 0 to 1 iter_args(%a = %c0) -> index {
      %b = arith.addi %a, %i : index
      affine.yield %b : index
    }
    affine.store %x, %A[symbol(%s)] : memref<16xi32>
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-loop-unroll=unroll-full
//| func.func @f(%A: memref<16xi32>, %x: i32) {
//|   %c0 = arith.constant 0 : index
//|   affine.for %i = 0 to 4 {
//|     %s = affine.for %k = 0 to 1 iter_args(%a = %c0) -> (index) {
//|       %b = arith.addi %a, %i : index
//|       affine.yield %b : index
//|     }
//|     affine.store %x, %A[symbol(%s)] : memref<16xi32>
//|   }
//|   return
//| }
//| [stderr]
//| case.mlir:7:10: remark: this loop is not unrolled: the result of an inner loop or branch is used as a symbol, and might no longer be one
//| [status 0]
