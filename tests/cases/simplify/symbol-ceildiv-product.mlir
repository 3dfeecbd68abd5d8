// Right result: the division by n must not be pushed through the product: the value depends on n.
// With n = 10: ceil(ceil(30 / 8) * 7 / 10) = 3.
// Returns: 3
// Passes: --affine-simplify-structures
func.func @eval(%n: index) -> index {
  %r = affine.apply affine_map<()[s0] -> ((((s0 * 3) ceildiv 8) * 7) ceildiv s0)>()[%n]
  return %r : index
}
func.func @main() -> i64 {
  %n = arith.constant 10 : index
  %r = call @eval(%n) : (index) -> index
  %v = arith.index_cast %r : index to i64
  return %v : i64
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-simplify-structures
//| func.func @eval(%n: index) -> index {
//|   %r = affine.apply affine_map<()[s0] -> ((((s0 * 3) ceildiv 8) * 7) ceildiv s0)>()[%n]
//|   return %r : index
//| }
//| func.func @main() -> i64 {
//|   %n = arith.constant 10 : index
//|   %r = call @eval(%n) : (index) -> index
//|   %v = arith.index_cast %r : index to i64
//|   return %v : i64
//| }
//| [stderr]
//| case.mlir:1:1: remark: --affine-simplify-structures changed nothing: no affine operation has a map or set that can be simpler
//| [status 0]
