// The largest and the smallest index stand for no limit, or for an empty range.
// Passes: --affine-loop-normalize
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
//| > Passes: --affine-loop-normalize
//| func.func @count(%lo: index, %hi: index) -> i64 {
//|   %c0 = arith.constant 0 : i64
//|   %c1 = arith.constant 1 : i64
//|   %i_lb = affine.max affine_map<()[s0] -> (s0, -5)>()[%lo]
//|   %i_ub = affine.min affine_map<()[s0] -> (s0, 10)>()[%hi]
//|   %i_ub_1 = affine.max affine_map<()[s0, s1] -> (s1, s0)>()[%i_lb, %i_ub]
//|   %both = affine.for %i_n = 0 to affine_map<()[s0, s1] -> (-s0 + s1)>()[%i_lb, %i_ub_1] iter_args(%a = %c0) -> (i64) {
//|     %i = affine.apply affine_map<(d0)[s0] -> (d0 + s0)>(%i_n)[%i_lb]
//|     %b = arith.addi %a, %c1 : i64
//|     affine.yield %b : i64
//|   }
//|   %j_ub = affine.min affine_map<()[s0] -> (s0, 7)>()[%hi]
//|   %j_lb = affine.max affine_map<()[s0] -> (s0, -3)>()[%lo]
//|   %j_lb_1 = affine.min affine_map<()[s0] -> (s0, 7)>()[%j_lb]
//|   %j_ub_1 = affine.max affine_map<()[s0, s1] -> (s0, s1, -3)>()[%j_ub, %j_lb_1]
//|   %nest = affine.for %i_n = 0 to 6 iter_args(%a = %both) -> (i64) {
//|     %i = affine.apply affine_map<(d0) -> (d0 - 3)>(%i_n)
//|     %r = affine.if affine_set<(d0)[s0] : (d0 - s0 >= 0)>(%i)[%j_lb_1] -> i64 {
//|       %r_part = affine.for %j_n = 0 to min affine_map<(d0)[s0] -> (5, -d0 + s0)>(%i)[%j_ub_1] iter_args(%b = %a) -> (i64) {
//|         %j = affine.apply affine_map<(d0, d1) -> (d0 + d1)>(%i, %j_n)
//|         %c = arith.addi %b, %c1 : i64
//|         affine.yield %c : i64
//|       }
//|       affine.yield %r_part : i64
//|     } else {
//|       %r_part = affine.for %j_n = 0 to min affine_map<(d0)[s0, s1] -> (d0 - s0 + 5, -s0 + s1)>(%i)[%j_lb_1, %j_ub_1] iter_args(%b = %a) -> (i64) {
//|         %j = affine.apply affine_map<(d0)[s0] -> (d0 + s0)>(%j_n)[%j_lb_1]
//|         %c = arith.addi %b, %c1 : i64
//|         affine.yield %c : i64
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
//|   %r = affine.for %i_n = 0 to affine_map<()[s0] -> (s0 - 2)>()[%i_ub] iter_args(%a = %c0) -> (i64) {
//|     %i = affine.apply affine_map<(d0) -> (d0 + 2)>(%i_n)
//|     %b = arith.addi %a, %c1 : i64
//|     affine.yield %b : i64
//|   }
//|   %i_ub_1 = affine.max affine_map<()[s0] -> (s0, 0)>()[%hi]
//|   %stepped = affine.for %i_n = 0 to affine_map<()[s0] -> (s0 ceildiv 4)>()[%i_ub_1] iter_args(%a = %r) -> (i64) {
//|     %i = affine.apply affine_map<(d0) -> (d0 * 4)>(%i_n)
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
