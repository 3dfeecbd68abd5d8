// Integers obey the laws of a ring, and floats only commute. What is not proved is tried on numbers.
// Run: affine-lsp compare %s
// -----// IR Dump After First (first) //----- //
func.func @ring(%a: i32, %b: i32) -> i32 {
  %s = arith.addi %a, %b : i32
  %d = arith.subi %a, %b : i32
  %p = arith.muli %s, %d : i32
  return %p : i32
}
func.func @mirror(%a: f32, %b: f32) -> f32 {
  %c = arith.cmpf olt, %a, %b : f32
  %p = arith.mulf %a, %b : f32
  %r = arith.select %c, %p, %b : f32
  return %r : f32
}
func.func @nan(%a: f32, %b: f32) -> i1 {
  %c = arith.cmpf olt, %a, %b : f32
  return %c : i1
}
func.func @zero(%a: f32) -> f32 {
  %z = arith.constant 0.0 : f32
  %r = arith.mulf %a, %z : f32
  return %r : f32
}
func.func @backwards(%A: memref<8xf32>) -> f32 {
  %zero = arith.constant 0.0 : f32
  %sum = affine.for %i = 0 to 8 iter_args(%s = %zero) -> f32 {
    %v = affine.load %A[%i] : memref<8xf32>
    %t = arith.addf %s, %v : f32
    affine.yield %t : f32
  }
  return %sum : f32
}
func.func @doubling(%x: i64) -> i64 {
  %r = affine.for %i = 0 to 61 iter_args(%s = %x) -> i64 {
    %t = arith.addi %s, %s : i64
    affine.yield %t : i64
  }
  return %r : i64
}
func.func @threshold(%a: i32) -> i1 {
  %c = arith.constant 123456 : i32
  %r = arith.cmpi sgt, %a, %c : i32
  return %r : i1
}
func.func @halving(%a: i32) -> i32 {
  %c = arith.constant 2 : i32
  %r = arith.divui %a, %c : i32
  return %r : i32
}
// -----// IR Dump After Second (second) //----- //
func.func @ring(%a: i32, %b: i32) -> i32 {
  %x = arith.muli %a, %a : i32
  %y = arith.muli %b, %b : i32
  %p = arith.subi %x, %y : i32
  return %p : i32
}
func.func @mirror(%a: f32, %b: f32) -> f32 {
  %c = arith.cmpf ule, %b, %a : f32
  %p = arith.mulf %b, %a : f32
  %r = arith.select %c, %b, %p : f32
  return %r : f32
}
func.func @nan(%a: f32, %b: f32) -> i1 {
  %c = arith.cmpf ult, %a, %b : f32
  return %c : i1
}
func.func @zero(%a: f32) -> f32 {
  %z = arith.constant 0.0 : f32
  return %z : f32
}
func.func @backwards(%A: memref<8xf32>) -> f32 {
  %zero = arith.constant 0.0 : f32
  %sum = affine.for %i = 0 to 8 iter_args(%s = %zero) -> f32 {
    %v = affine.load %A[7 - %i] : memref<8xf32>
    %t = arith.addf %s, %v : f32
    affine.yield %t : f32
  }
  return %sum : f32
}
func.func @doubling(%x: i64) -> i64 {
  return %x : i64
}
func.func @threshold(%a: i32) -> i1 {
  %c = arith.constant 123456 : i32
  %r = arith.cmpi sge, %a, %c : i32
  return %r : i1
}
func.func @halving(%a: i32) -> i32 {
  %c = arith.constant 1 : i32
  %r = arith.shrui %a, %c : i32
  return %r : i32
}

//=== Expected output, written by `./dev test --update`.
//| > Run: affine-lsp compare %s
//| case.mlir:51: @ring after second: same: proved for all data
//| case.mlir:51: @mirror after second: same: proved for all data
//| case.mlir:51: @nan after second: differs: the result is 0 before and 1 after, with %a = 3.4028235e+38, %b = nan
//| case.mlir:51: @zero after second: differs: the result is -0.0 before and 0.0 after, with %a = -1.0
//| case.mlir:51: @backwards after second: rounding: sums or products of floats are formed differently, but are equal in exact arithmetic
//| case.mlir:51: @doubling after second: differs: the result is -4611686018427387904 before and 54 after, with %x = 54
//| case.mlir:51: @threshold after second: differs: the result is 0 before and 1 after, with %a = 123456
//| case.mlir:51: @halving after second: agrees: no difference on 512 inputs; there is no proof, as the two compute by different terms
//| The first pass that changes what @nan computes is second, at line 51.
//| Every verdict is for memref arguments that do not overlap.
//| [status 1]
