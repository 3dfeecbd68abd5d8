// The largest and the smallest index stand for no limit, or for an empty range.
// Passes: --affine-loop-unroll=unroll-factor=3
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
//| > Passes: --affine-loop-unroll=unroll-factor=3
//| func.func @count(%lo: index, %hi: index) -> i64 {
//|   %c0 = arith.constant 0 : i64
//|   %c1 = arith.constant 1 : i64
//|   %i_lb = affine.max affine_map<()[s0] -> (s0, -5)>()[%lo]
//|   %i_ub = affine.min affine_map<()[s0] -> (s0, 10)>()[%hi]
//|   %i_ub_1 = affine.max affine_map<()[s0, s1] -> (s1, s0)>()[%i_lb, %i_ub]
//|   %both_part = affine.for %i = %i_lb to affine_map<()[s0, s1] -> (s0 + ((-s0 + s1) floordiv 3) * 3)>()[%i_lb, %i_ub_1] step 3 iter_args(%a = %c0) -> (i64) {
//|     %b = arith.addi %a, %c1 : i64
//|     %b_1 = arith.addi %b, %c1 : i64
//|     %b_2 = arith.addi %b_1, %c1 : i64
//|     affine.yield %b_2 : i64
//|   }
//|   %both = affine.for %i = max affine_map<()[s0, s1] -> (s0 + ((-s0 + s1) floordiv 3) * 3, s0)>()[%i_lb, %i_ub_1] to %i_ub_1 iter_args(%a = %both_part) -> (i64) {
//|     %b = arith.addi %a, %c1 : i64
//|     affine.yield %b : i64
//|   }
//|   %j_ub = affine.min affine_map<()[s0] -> (s0, 7)>()[%hi]
//|   %j_lb = affine.max affine_map<()[s0] -> (s0, -3)>()[%lo]
//|   %j_lb_1 = affine.min affine_map<()[s0] -> (s0, 7)>()[%j_lb]
//|   %j_ub_1 = affine.max affine_map<()[s0, s1] -> (s0, s1, -3)>()[%j_ub, %j_lb_1]
//|   %nest = affine.for %i = -3 to 3 iter_args(%a = %both) -> (i64) {
//|     %r = affine.for %j = max affine_map<(d0)[s0] -> (d0, s0)>(%i)[%j_lb_1] to min affine_map<(d0)[s0] -> (d0 + 5, s0)>(%i)[%j_ub_1] step 3 iter_args(%b = %a) -> (i64) {
//|       %r_part = affine.if affine_set<(d0, d1)[s0] : (d0 - d1 + 2 >= 0, -d1 + s0 - 3 >= 0)>(%i, %j)[%j_ub_1] -> i64 {
//|         %c = arith.addi %b, %c1 : i64
//|         %c_1 = arith.addi %c, %c1 : i64
//|         %c_2 = arith.addi %c_1, %c1 : i64
//|         affine.yield %c_2 : i64
//|       } else {
//|         %r_part_1 = affine.for %j_left = affine_map<(d0) -> (d0)>(%j) to min affine_map<(d0)[s0] -> (d0 + 5, s0)>(%i)[%j_ub_1] iter_args(%b_left = %b) -> (i64) {
//|           %c = arith.addi %b_left, %c1 : i64
//|           affine.yield %c : i64
//|         }
//|         affine.yield %r_part_1 : i64
//|       }
//|       affine.yield %r_part : i64
//|     }
//|     affine.yield %r : i64
//|   }
//|   return %nest : i64
//| }
//| func.func @from2(%hi: index) -> i64 {
//|   %c0 = arith.constant 0 : i64
//|   %c1 = arith.constant 1 : i64
//|   %i_ub = affine.max affine_map<()[s0] -> (s0, 2)>()[%hi]
//|   %r_part = affine.for %i = 2 to affine_map<()[s0] -> (((s0 - 2) floordiv 3) * 3 + 2)>()[%i_ub] step 3 iter_args(%a = %c0) -> (i64) {
//|     %b = arith.addi %a, %c1 : i64
//|     %b_1 = arith.addi %b, %c1 : i64
//|     %b_2 = arith.addi %b_1, %c1 : i64
//|     affine.yield %b_2 : i64
//|   }
//|   %r = affine.for %i = max affine_map<()[s0] -> (((s0 - 2) floordiv 3) * 3 + 2, 2)>()[%i_ub] to %i_ub iter_args(%a = %r_part) -> (i64) {
//|     %b = arith.addi %a, %c1 : i64
//|     affine.yield %b : i64
//|   }
//|   %i_ub_1 = affine.max affine_map<()[s0] -> (s0, 0)>()[%hi]
//|   %stepped_part = affine.for %i = 0 to affine_map<()[s0] -> (((s0 ceildiv 4) floordiv 3) * 12)>()[%i_ub_1] step 12 iter_args(%a = %r) -> (i64) {
//|     %b = arith.addi %a, %c1 : i64
//|     %b_1 = arith.addi %b, %c1 : i64
//|     %b_2 = arith.addi %b_1, %c1 : i64
//|     affine.yield %b_2 : i64
//|   }
//|   %stepped = affine.for %i = max affine_map<()[s0] -> (((s0 ceildiv 4) floordiv 3) * 12, 0)>()[%i_ub_1] to %i_ub_1 step 4 iter_args(%a = %stepped_part) -> (i64) {
//|     %b = arith.addi %a, %c1 : i64
//|     affine.yield %b : i64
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
