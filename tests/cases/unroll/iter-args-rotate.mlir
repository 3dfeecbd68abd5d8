// Right result: both iter_args are updated at once in every copy, the leftover iterations too.
// Eleven Fibonacci steps from (2, 1) leave 199 in the first.
// Returns: 199
// Passes: --affine-loop-unroll=unroll-factor=3
// Contains: step 3
func.func @main() -> i64 {
  %c2 = arith.constant 2 : i64
  %c1 = arith.constant 1 : i64
  %r:2 = affine.for %i = 0 to 11 iter_args(%a = %c2, %b = %c1) -> (i64, i64) {
    %t = arith.addi %a, %b : i64
    affine.yield %b, %t : i64, i64
  }
  return %r#0 : i64
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-loop-unroll=unroll-factor=3
//| func.func @main() -> i64 {
//|   %c2 = arith.constant 2 : i64
//|   %c1 = arith.constant 1 : i64
//|   %r_part:2 = affine.for %i = 0 to 9 step 3 iter_args(%a = %c2, %b = %c1) -> (i64, i64) {
//|     %t = arith.addi %a, %b : i64
//|     %t_1 = arith.addi %b, %t : i64
//|     %t_2 = arith.addi %t, %t_1 : i64
//|     affine.yield %t_1, %t_2 : i64, i64
//|   }
//|   %r:2 = affine.for %i = 9 to 11 iter_args(%a = %r_part#0, %b = %r_part#1) -> (i64, i64) {
//|     %t = arith.addi %a, %b : i64
//|     affine.yield %b, %t : i64, i64
//|   }
//|   return %r#0 : i64
//| }
//| [status 0]
