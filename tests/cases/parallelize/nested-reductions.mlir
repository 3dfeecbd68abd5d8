// Two reductions go through both loops, and start from values that are not their identities.
// Passes: --affine-parallelize=parallel-reductions
// Lacks: affine\.for
// Returns: 83
func.func @main() -> i64 {
  %one = arith.constant 1 : i64
  %two = arith.constant 2 : i64
  %ten = arith.constant 10 : i64
  %r:2 = affine.for %i = 0 to 3 iter_args(%a = %ten, %b = %one) -> (i64, i64) {
    %t:2 = affine.for %j = 0 to 2 iter_args(%c = %a, %d = %b) -> (i64, i64) {
      %k = affine.apply affine_map<(d0, d1) -> (d0 + d1)>(%i, %j)
      %v = arith.index_cast %k : index to i64
      %sum = arith.addi %c, %v : i64
      %product = arith.muli %two, %d : i64
      affine.yield %sum, %product : i64, i64
    }
    affine.yield %t#0, %t#1 : i64, i64
  }
  %s = arith.addi %r#0, %r#1 : i64
  return %s : i64
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-parallelize=parallel-reductions
//| func.func @main() -> i64 {
//|   %one = arith.constant 1 : i64
//|   %two = arith.constant 2 : i64
//|   %ten = arith.constant 10 : i64
//|   %r_part:2 = affine.parallel (%i) = (0) to (3) reduce ("addi", "muli") -> (i64, i64) {
//|     %t_part:2 = affine.parallel (%j) = (0) to (2) reduce ("addi", "muli") -> (i64, i64) {
//|       %k = affine.apply affine_map<(d0, d1) -> (d0 + d1)>(%i, %j)
//|       %v = arith.index_cast %k : index to i64
//|       affine.yield %v, %two : i64, i64
//|     }
//|     affine.yield %t_part#0, %t_part#1 : i64, i64
//|   }
//|   %r_0 = arith.addi %ten, %r_part#0 : i64
//|   %r_1 = arith.muli %one, %r_part#1 : i64
//|   %s = arith.addi %r_0, %r_1 : i64
//|   return %s : i64
//| }
//| [status 0]
