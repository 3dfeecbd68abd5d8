// Right result: the printed form parses back with the same value, although the constant folds to -2^63.
// Returns: -9223372036854775796
func.func @eval(%x: index) -> index {
  %r = affine.apply affine_map<(d0) -> (d0 - 9223372036854775807 - 1)>(%x)
  return %r : index
}
func.func @main() -> i64 {
  %x = arith.constant 12 : index
  %r = call @eval(%x) : (index) -> index
  %v = arith.index_cast %r : index to i64
  return %v : i64
}

//=== Expected output, written by `./dev test --update`.
//| > lower
//| func.func @eval(%x: index) -> index {
//|   %c-9223372036854775808 = arith.constant -9223372036854775808 : index
//|   %r = arith.addi %x, %c-9223372036854775808 : index
//|   return %r : index
//| }
//| func.func @main() -> i64 {
//|   %x = arith.constant 12 : index
//|   %r = call @eval(%x) : (index) -> index
//|   %v = arith.index_cast %r : index to i64
//|   return %v : i64
//| }
//| [status 0]
