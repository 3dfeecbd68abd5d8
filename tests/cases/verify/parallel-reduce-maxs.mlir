// Right result: accepted: "maxs" suits signless i64, as arith.maxsi does. The largest of -8..-3 is -3
// (the reduction starts from the smallest i64, not from 0).
// Returns: -3
func.func @main() -> i64 {
  %m = affine.parallel (%i) = (-8) to (-2) reduce ("maxs") -> i64 {
    %n = arith.index_cast %i : index to i64
    affine.yield %n : i64
  }
  return %m : i64
}

//=== Expected output, written by `./dev test --update`.
//| > lower
//| func.func @main() -> i64 {
//|   %c-8 = arith.constant -8 : index
//|   %c-2 = arith.constant -2 : index
//|   %c1 = arith.constant 1 : index
//|   %identity = arith.constant -9223372036854775808 : i64
//|   %m = scf.parallel (%i) = (%c-8) to (%c-2) step (%c1) init (%identity) -> i64 {
//|     %n = arith.index_cast %i : index to i64
//|     scf.reduce(%n : i64) {
//|     ^bb0(%lhs: i64, %rhs: i64):
//|       %max = arith.maxsi %lhs, %rhs : i64
//|       scf.reduce.return %max : i64
//|     }
//|   }
//|   return %m : i64
//| }
//| [status 0]
