// The largest and the smallest index stand for no limit, or for an empty range.
// Passes: --affine-loop-tile=tile-size=4
// Changed: the loops
// Returns: 45
func.func @count(%lo: index, %hi: index) -> i64 {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %both = affine.for %i = max affine_map<()[s0] -> (s0, -5)>()[%lo] to min affine_map<()[s0] -> (s0, 10)>()[%hi] iter_args(%a = %c0) -> i64 {
    %b = arith.addi %a, %c1 : i64
    affine.yield %b : i64
  }
  %nest = affine.for %i = -3 to 3 iter_args(%a = %both) -> i64 {
    %r = affine.for %j = max affine_map<(d0)[s0] -> (d0, s0)>(%i)[%lo] to min affine_map<(d0)[s0] -> (d0 + 5, s0)>(%i)[%hi] iter_args(%b = %a) -> i64 {
      %c = arith.addi %b, %c1 : i64
      affine.yield %c : i64
    }
    affine.yield %r : i64
  }
  return %nest : i64
}
func.func @from2(%hi: index) -> i64 {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %r = affine.for %i = 2 to %hi iter_args(%a = %c0) -> i64 {
    %b = arith.addi %a, %c1 : i64
    affine.yield %b : i64
  }
  %stepped = affine.for %i = 0 to %hi step 4 iter_args(%a = %r) -> i64 {
    %b = arith.addi %a, %c1 : i64
    affine.yield %b : i64
  }
  return %stepped : i64
}
func.func @main() -> i64 {
  %max = arith.constant 9223372036854775807 : index
  %min = arith.constant -9223372036854775808 : index
  %all = call @count(%min, %max) : (index, index) -> i64
  %none = call @count(%max, %min) : (index, index) -> i64
  %never = call @from2(%min) : (index) -> i64
  %some = arith.addi %all, %none : i64
  %sum = arith.addi %some, %never : i64
  return %sum : i64
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-loop-tile=tile-size=4
//| func.func @count(%lo: index, %hi: index) -> i64 {
//|   %c0 = arith.constant 0 : i64
//|   %c1 = arith.constant 1 : i64
//|   %both = affine.for %i_tile = max affine_map<()[s0] -> (s0, -5)>()[%lo] to min affine_map<()[s0] -> (s0, 10)>()[%hi] step 4 iter_args(%a_in = %c0) -> (i64) {
//|     %both_part = affine.for %i = affine_map<(d0) -> (d0)>(%i_tile) to min affine_map<(d0)[s0] -> (d0 + 4, s0, 10)>(%i_tile)[%hi] iter_args(%a = %a_in) -> (i64) {
//|       %b = arith.addi %a, %c1 : i64
//|       affine.yield %b : i64
//|     }
//|     affine.yield %both_part : i64
//|   }
//|   %nest = affine.for %i_tile = -3 to 3 step 4 iter_args(%a_in = %both) -> (i64) {
//|     %nest_part = affine.for %j_tile = max affine_map<(d0)[s0] -> (d0, s0)>(%i_tile)[%lo] to min affine_map<(d0)[s0] -> (d0 + 8, s0)>(%i_tile)[%hi] step 4 iter_args(%a_in_1 = %a_in) -> (i64) {
//|       %nest_part_1 = affine.for %i = affine_map<(d0) -> (d0)>(%i_tile) to min affine_map<(d0) -> (d0 + 4, 3)>(%i_tile) iter_args(%a = %a_in_1) -> (i64) {
//|         %r = affine.for %j = max affine_map<(d0, d1) -> (d1, d0)>(%i, %j_tile) to min affine_map<(d0, d1)[s0] -> (d1 + 4, d0 + 5, s0)>(%i, %j_tile)[%hi] iter_args(%b = %a) -> (i64) {
//|           %c = arith.addi %b, %c1 : i64
//|           affine.yield %c : i64
//|         }
//|         affine.yield %r : i64
//|       }
//|       affine.yield %nest_part_1 : i64
//|     }
//|     affine.yield %nest_part : i64
//|   }
//|   return %nest : i64
//| }
//| func.func @from2(%hi: index) -> i64 {
//|   %c0 = arith.constant 0 : i64
//|   %c1 = arith.constant 1 : i64
//|   %r = affine.for %i_tile = 2 to %hi step 4 iter_args(%a_in = %c0) -> (i64) {
//|     %r_part = affine.for %i = affine_map<(d0) -> (d0)>(%i_tile) to min affine_map<(d0)[s0] -> (d0 + 4, s0)>(%i_tile)[%hi] iter_args(%a = %a_in) -> (i64) {
//|       %b = arith.addi %a, %c1 : i64
//|       affine.yield %b : i64
//|     }
//|     affine.yield %r_part : i64
//|   }
//|   %stepped = affine.for %i_tile = 0 to %hi step 16 iter_args(%a_in = %r) -> (i64) {
//|     %stepped_part = affine.for %i = affine_map<(d0) -> (d0)>(%i_tile) to min affine_map<(d0)[s0] -> (d0 + 16, s0)>(%i_tile)[%hi] step 4 iter_args(%a = %a_in) -> (i64) {
//|       %b = arith.addi %a, %c1 : i64
//|       affine.yield %b : i64
//|     }
//|     affine.yield %stepped_part : i64
//|   }
//|   return %stepped : i64
//| }
//| func.func @main() -> i64 {
//|   %max = arith.constant 9223372036854775807 : index
//|   %min = arith.constant -9223372036854775808 : index
//|   %all = call @count(%min, %max) : (index, index) -> i64
//|   %none = call @count(%max, %min) : (index, index) -> i64
//|   %never = call @from2(%min) : (index) -> i64
//|   %some = arith.addi %all, %none : i64
//|   %sum = arith.addi %some, %never : i64
//|   return %sum : i64
//| }
//| [status 0]
