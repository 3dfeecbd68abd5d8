// Right result: unrolled or refused, the loop still visits 2, 5 and 8 only (3 trips, factor 5).
// Returns: 3
// Passes: --affine-loop-unroll=unroll-factor=5
func.func @main() -> i64 {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %r = affine.for %i = 2 to 9 step 3 iter_args(%a = %c0) -> (i64) {
    %t = arith.addi %a, %c1 : i64
    affine.yield %t : i64
  }
  return %r : i64
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-loop-unroll=unroll-factor=5
//| func.func @main() -> i64 {
//|   %c0 = arith.constant 0 : i64
//|   %c1 = arith.constant 1 : i64
//|   %t_0 = arith.addi %c0, %c1 : i64
//|   %t_1 = arith.addi %t_0, %c1 : i64
//|   %t_2 = arith.addi %t_1, %c1 : i64
//|   return %t_2 : i64
//| }
//| [stderr]
//| case.mlir:7:8: remark: this loop has only 3 iterations, so it is unrolled fully and not by 5
//| [status 0]
