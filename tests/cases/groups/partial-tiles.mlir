// Right result: tiles of 32 cover a 70 x 45 space exactly once, the partial tiles too.
// Returns: 3150
func.func @count(%rows: index, %columns: index) -> i64 {
  %one = arith.constant 1 : i64
  %all = affine.parallel (%ii, %jj) = (0, 0) to (%rows, %columns) step (32, 32) reduce ("addi") -> i64 {
    %tile = affine.parallel (%i, %j) = (max(%ii, 0), %jj) to (min(%ii + 32, %rows), min(%jj + 32, symbol(%columns))) reduce ("addi") -> i64 {
      affine.yield %one : i64
    }
    affine.yield %tile : i64
  }
  return %all : i64
}
func.func @main() -> i64 {
  %rows = arith.constant 70 : index
  %columns = arith.constant 45 : index
  %n = call @count(%rows, %columns) : (index, index) -> i64
  return %n : i64
}

//=== Expected output, written by `./dev test --update`.
//| > lower
//| func.func @count(%rows: index, %columns: index) -> i64 {
//|   %one = arith.constant 1 : i64
//|   %c0 = arith.constant 0 : index
//|   %c0_1 = arith.constant 0 : index
//|   %c32 = arith.constant 32 : index
//|   %c32_1 = arith.constant 32 : index
//|   %identity = arith.constant 0 : i64
//|   %all = scf.parallel (%ii, %jj) = (%c0, %c0_1) to (%rows, %columns) step (%c32, %c32_1) init (%identity) -> i64 {
//|     %c0_2 = arith.constant 0 : index
//|     %i_lb = arith.maxsi %ii, %c0_2 : index
//|     %c32_2 = arith.constant 32 : index
//|     %add = arith.addi %ii, %c32_2 : index
//|     %i_ub = arith.minsi %add, %rows : index
//|     %c32_3 = arith.constant 32 : index
//|     %add_1 = arith.addi %jj, %c32_3 : index
//|     %j_ub = arith.minsi %add_1, %columns : index
//|     %c1 = arith.constant 1 : index
//|     %c1_1 = arith.constant 1 : index
//|     %identity_1 = arith.constant 0 : i64
//|     %tile = scf.parallel (%i, %j) = (%i_lb, %jj) to (%i_ub, %j_ub) step (%c1, %c1_1) init (%identity_1) -> i64 {
//|       scf.reduce(%one : i64) {
//|       ^bb0(%lhs: i64, %rhs: i64):
//|         %add_2 = arith.addi %lhs, %rhs : i64
//|         scf.reduce.return %add_2 : i64
//|       }
//|     }
//|     scf.reduce(%tile : i64) {
//|     ^bb0(%lhs: i64, %rhs: i64):
//|       %add_2 = arith.addi %lhs, %rhs : i64
//|       scf.reduce.return %add_2 : i64
//|     }
//|   }
//|   return %all : i64
//| }
//| func.func @main() -> i64 {
//|   %rows = arith.constant 70 : index
//|   %columns = arith.constant 45 : index
//|   %n = call @count(%rows, %columns) : (index, index) -> i64
//|   return %n : i64
//| }
//| [status 0]
