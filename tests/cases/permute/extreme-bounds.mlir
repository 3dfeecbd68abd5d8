// A derived bound must not overflow for the largest index, nor for the smallest.
// Passes: --affine-loop-permute=permutation-map=1,0
// Returns: 65
func.func @count(%limit: index) -> i64 {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %all = affine.for %i = 0 to min affine_map<()[s0] -> (s0, 10)>()[%limit] iter_args(%a = %zero) -> i64 {
    %row = affine.for %j = 0 to affine_map<(d0) -> (d0 + 2)>(%i) iter_args(%b = %a) -> i64 {
      %next = arith.addi %b, %one : i64
      affine.yield %next : i64
    }
    affine.yield %row : i64
  }
  return %all : i64
}
func.func @below(%N: index) -> i64 {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %all = affine.for %i = 0 to %N iter_args(%a = %zero) -> i64 {
    %row = affine.for %j = 0 to affine_map<(d0) -> (d0)>(%i) iter_args(%b = %a) -> i64 {
      %next = arith.addi %b, %one : i64
      affine.yield %next : i64
    }
    affine.yield %row : i64
  }
  return %all : i64
}
func.func @main() -> i64 {
  %largest = arith.constant 9223372036854775807 : index
  %smallest = arith.constant -9223372036854775808 : index
  %a = func.call @count(%largest) : (index) -> i64
  %b = func.call @below(%smallest) : (index) -> i64
  %sum = arith.addi %a, %b : i64
  return %sum : i64
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-loop-permute=permutation-map=1,0
//| func.func @count(%limit: index) -> i64 {
//|   %zero = arith.constant 0 : i64
//|   %one = arith.constant 1 : i64
//|   %i_ub = affine.min affine_map<()[s0] -> (s0, 10)>()[%limit]
//|   %all = affine.for %j = 0 to min affine_map<()[s0] -> (11, s0 + 1)>()[%i_ub] iter_args(%a = %zero) -> (i64) {
//|     %row = affine.for %i = max affine_map<(d0) -> (0, d0 - 1)>(%j) to min affine_map<()[s0] -> (s0, 10)>()[%i_ub] iter_args(%b = %a) -> (i64) {
//|       %next = arith.addi %b, %one : i64
//|       affine.yield %next : i64
//|     }
//|     affine.yield %row : i64
//|   }
//|   return %all : i64
//| }
//| func.func @below(%N: index) -> i64 {
//|   %zero = arith.constant 0 : i64
//|   %one = arith.constant 1 : i64
//|   %all = affine.for %j = 0 to %N iter_args(%a = %zero) -> (i64) {
//|     %row = affine.for %i = affine_map<(d0) -> (d0 + 1)>(%j) to %N iter_args(%b = %a) -> (i64) {
//|       %next = arith.addi %b, %one : i64
//|       affine.yield %next : i64
//|     }
//|     affine.yield %row : i64
//|   }
//|   return %all : i64
//| }
//| func.func @main() -> i64 {
//|   %largest = arith.constant 9223372036854775807 : index
//|   %smallest = arith.constant -9223372036854775808 : index
//|   %a = call @count(%largest) : (index) -> i64
//|   %b = call @below(%smallest) : (index) -> i64
//|   %sum = arith.addi %a, %b : i64
//|   return %sum : i64
//| }
//| [status 0]
