// Right result: the lower bound is subtracted from EVERY entry of the min: the nest visits 0..12 once each.
// Returns: 78
// Passes: --affine-loop-normalize
// Lacks: step
func.func @main() -> i64 {
  %c0 = arith.constant 0 : i64
  %s = affine.for %t = 0 to 13 step 5 iter_args(%outer = %c0) -> i64 {
    %u = affine.for %i = affine_map<(d0) -> (d0)>(%t) to min affine_map<(d0) -> (d0 + 5, 13)>(%t) iter_args(%acc = %outer) -> i64 {
      %x = arith.index_cast %i : index to i64
      %n = arith.addi %acc, %x : i64
      affine.yield %n : i64
    }
    affine.yield %u : i64
  }
  return %s : i64
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-loop-normalize
//| func.func @main() -> i64 {
//|   %c0 = arith.constant 0 : i64
//|   %s = affine.for %t_n = 0 to 3 iter_args(%outer = %c0) -> (i64) {
//|     %t = affine.apply affine_map<(d0) -> (d0 * 5)>(%t_n)
//|     %u = affine.for %i_n = 0 to min affine_map<(d0) -> (5, -d0 + 13)>(%t) iter_args(%acc = %outer) -> (i64) {
//|       %i = affine.apply affine_map<(d0, d1) -> (d0 + d1)>(%t, %i_n)
//|       %x = arith.index_cast %i : index to i64
//|       %n = arith.addi %acc, %x : i64
//|       affine.yield %n : i64
//|     }
//|     affine.yield %u : i64
//|   }
//|   return %s : i64
//| }
//| [status 0]
