// Right result: the 2021 spellings are read, the call-like form of min and max too, and lower to today's.
// maxsi(-2, 5) is 5; as unsigned numbers the smaller of the two is 5 as well.
// Returns: 10
// Passes: --arith-expand
// Lacks: maxsi|minui
func @both(%a: i64, %b: i64) -> i64 {
  %high = maxsi(%a, %b) : (i64, i64) -> i64
  %low = minui %a, %b : i64
  %sum = addi %high, %low : i64
  return %sum : i64
}
func @main() -> i64 {
  %a = constant -2 : i64
  %b = constant 5 : i64
  %r = call @both(%a, %b) : (i64, i64) -> i64
  return %r : i64
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --arith-expand
//| func.func @both(%a: i64, %b: i64) -> i64 {
//|   %cmp = arith.cmpi sgt, %a, %b : i64
//|   %high = arith.select %cmp, %a, %b : i64
//|   %cmp_1 = arith.cmpi ult, %a, %b : i64
//|   %low = arith.select %cmp_1, %a, %b : i64
//|   %sum = arith.addi %high, %low : i64
//|   return %sum : i64
//| }
//| func.func @main() -> i64 {
//|   %a = arith.constant -2 : i64
//|   %b = arith.constant 5 : i64
//|   %r = call @both(%a, %b) : (i64, i64) -> i64
//|   return %r : i64
//| }
//| [status 0]
