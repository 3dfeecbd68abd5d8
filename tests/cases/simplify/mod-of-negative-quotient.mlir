// Right result: floordiv rounds down and mod is never negative: (-3 floordiv 5) mod 5 = -1 mod 5 = 4.
// Returns: 4
// Passes: --affine-simplify-structures
func.func @eval(%x: index) -> index {
  %r = affine.apply affine_map<(d0) -> (((d0 - (d0 + 3)) floordiv 5) mod 5)>(%x)
  return %r : index
}
func.func @main() -> i64 {
  %x = arith.constant 17 : index
  %r = call @eval(%x) : (index) -> index
  %v = arith.index_cast %r : index to i64
  return %v : i64
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-simplify-structures
//| func.func @eval(%x: index) -> index {
//|   %r = affine.apply affine_map<()[s0] -> (4)>()[%x]
//|   return %r : index
//| }
//| func.func @main() -> i64 {
//|   %x = arith.constant 17 : index
//|   %r = call @eval(%x) : (index) -> index
//|   %v = arith.index_cast %r : index to i64
//|   return %v : i64
//| }
//| [status 0]
