// Right result: x + ((x floordiv n) * n - 1) is not x mod n. With x = 23, n = 5 it is 23 + 19.
// Returns: 42
func.func @eval(%x: index, %n: index) -> index {
  %r = affine.apply affine_map<(d0)[s0] -> (d0 + ((d0 floordiv s0) * s0 - 1))>(%x)[%n]
  return %r : index
}
func.func @main() -> i64 {
  %x = arith.constant 23 : index
  %n = arith.constant 5 : index
  %r = call @eval(%x, %n) : (index, index) -> index
  %v = arith.index_cast %r : index to i64
  return %v : i64
}

//=== Expected output, written by `./dev test --update`.
//| > lower
//| func.func @eval(%x: index, %n: index) -> index {
//|   %c0 = arith.constant 0 : index
//|   %c-1 = arith.constant -1 : index
//|   %cmp = arith.cmpi slt, %x, %c0 : index
//|   %sub = arith.subi %c-1, %x : index
//|   %sel = arith.select %cmp, %sub, %x : index
//|   %div = arith.divsi %sel, %n : index
//|   %sub_1 = arith.subi %c-1, %div : index
//|   %sel_1 = arith.select %cmp, %sub_1, %div : index
//|   %mul = arith.muli %sel_1, %n overflow<nsw> : index
//|   %c-1_1 = arith.constant -1 : index
//|   %add = arith.addi %mul, %c-1_1 : index
//|   %r = arith.addi %x, %add : index
//|   return %r : index
//| }
//| func.func @main() -> i64 {
//|   %x = arith.constant 23 : index
//|   %n = arith.constant 5 : index
//|   %r = call @eval(%x, %n) : (index, index) -> index
//|   %v = arith.index_cast %r : index to i64
//|   return %v : i64
//| }
//| [status 0]
