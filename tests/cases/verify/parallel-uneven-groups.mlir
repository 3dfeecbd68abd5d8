// Right result: accepted. Bound groups hold the LENGTH of each group (here 2,1 and 1,3), so
// r runs over [3, 7) and c over [1, 4); the result is the sum of 10*r + c.
// Returns: 564
func.func @total(%n: index) -> i64 {
  %s = affine.parallel (%r, %c) = (max(1, symbol(%n) - 2), 1) to (7, min(9, symbol(%n) - 1, symbol(%n) * 2)) reduce ("addi") -> i64 {
    %k = affine.apply affine_map<(d0, d1) -> (d0 * 10 + d1)>(%r, %c)
    %v = arith.index_cast %k : index to i64
    affine.yield %v : i64
  }
  return %s : i64
}
func.func @main() -> i64 {
  %n = arith.constant 5 : index
  %s = call @total(%n) : (index) -> i64
  return %s : i64
}

//=== Expected output, written by `./dev test --update`.
//| > lower
//| func.func @total(%n: index) -> i64 {
//|   %c1 = arith.constant 1 : index
//|   %c-2 = arith.constant -2 : index
//|   %add = arith.addi %n, %c-2 : index
//|   %r_lb = arith.maxsi %c1, %add : index
//|   %c7 = arith.constant 7 : index
//|   %c1_1 = arith.constant 1 : index
//|   %c9 = arith.constant 9 : index
//|   %c-1 = arith.constant -1 : index
//|   %add_1 = arith.addi %n, %c-1 : index
//|   %c2 = arith.constant 2 : index
//|   %mul = arith.muli %n, %c2 overflow<nsw> : index
//|   %min = arith.minsi %c9, %add_1 : index
//|   %c_ub = arith.minsi %min, %mul : index
//|   %c1_2 = arith.constant 1 : index
//|   %c1_3 = arith.constant 1 : index
//|   %identity = arith.constant 0 : i64
//|   %s = scf.parallel (%r, %c) = (%r_lb, %c1_1) to (%c7, %c_ub) step (%c1_2, %c1_3) init (%identity) -> i64 {
//|     %c10 = arith.constant 10 : index
//|     %mul_1 = arith.muli %r, %c10 overflow<nsw> : index
//|     %k = arith.addi %mul_1, %c : index
//|     %v = arith.index_cast %k : index to i64
//|     scf.reduce(%v : i64) {
//|     ^bb0(%lhs: i64, %rhs: i64):
//|       %add_2 = arith.addi %lhs, %rhs : i64
//|       scf.reduce.return %add_2 : i64
//|     }
//|   }
//|   return %s : i64
//| }
//| func.func @main() -> i64 {
//|   %n = arith.constant 5 : index
//|   %s = call @total(%n) : (index) -> i64
//|   return %s : i64
//| }
//| [status 0]
