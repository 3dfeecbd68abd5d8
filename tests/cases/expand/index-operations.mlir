// Right result: 59 in the basis (3, 4, 5) is (2, 3, 4). Read in the basis (10, 10, 10), that is 234.
// -1 is (-1, 3, 4), since only the first digit may be negative, and so gives -66.
// Passes: --affine-expand-index-ops
// Lacks: linearize_index
// Returns: 168
func.func @digits(%n: index, %last: index) -> index {
  %d:3 = affine.delinearize_index %n into (3, 4, %last) : index, index, index
  %r = affine.linearize_index [%d#0, %d#1, %d#2] by (10, 10) : index
  return %r : index
}
func.func @main() -> i64 {
  %five = arith.constant 5 : index
  %a = arith.constant 59 : index
  %b = arith.constant -1 : index
  %x = call @digits(%a, %five) : (index, index) -> index
  %y = call @digits(%b, %five) : (index, index) -> index
  %sum = arith.addi %x, %y : index
  %result = arith.index_cast %sum : index to i64
  return %result : i64
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-expand-index-ops
//| func.func @digits(%n: index, %last: index) -> index {
//|   %c4 = arith.constant 4 : index
//|   %mul = arith.muli %last, %c4 overflow<nsw, nuw> : index
//|   %c0 = arith.constant 0 : index
//|   %d_0 = arith.floordivsi %n, %mul : index
//|   %rem = arith.remsi %n, %mul : index
//|   %cmp = arith.cmpi slt, %rem, %c0 : index
//|   %add = arith.addi %rem, %mul overflow<nsw> : index
//|   %sel = arith.select %cmp, %add, %rem : index
//|   %d_1 = arith.divsi %sel, %last : index
//|   %rem_1 = arith.remsi %n, %last : index
//|   %cmp_1 = arith.cmpi slt, %rem_1, %c0 : index
//|   %add_1 = arith.addi %rem_1, %last overflow<nsw> : index
//|   %d_2 = arith.select %cmp_1, %add_1, %rem_1 : index
//|   %c10 = arith.constant 10 : index
//|   %c100 = arith.constant 100 : index
//|   %mul_1 = arith.muli %d_0, %c100 overflow<nsw> : index
//|   %mul_2 = arith.muli %d_1, %c10 overflow<nsw> : index
//|   %add_2 = arith.addi %mul_1, %mul_2 overflow<nsw> : index
//|   %r = arith.addi %add_2, %d_2 overflow<nsw> : index
//|   return %r : index
//| }
//| func.func @main() -> i64 {
//|   %five = arith.constant 5 : index
//|   %a = arith.constant 59 : index
//|   %b = arith.constant -1 : index
//|   %x = call @digits(%a, %five) : (index, index) -> index
//|   %y = call @digits(%b, %five) : (index, index) -> index
//|   %sum = arith.addi %x, %y : index
//|   %result = arith.index_cast %sum : index to i64
//|   return %result : i64
//| }
//| [status 0]
