// A parallel reduction of two variables becomes a nest, tiles, or a normal loop, with the same sum.
// Apply: $0 Make this loop sequential
// Apply: $0 Tile by
// Apply: $0 Normalize
// Returns: 108
func.func @main() -> i64 {
  // The sum of products.
  %sum = $0affine.parallel (%i, %j) = (1, 0) to (9, 4) step (1, 3) reduce ("addi") -> i64 { // Open.
    %p = arith.muli %i, %j : index
    %v = arith.index_cast %p : index to i64
    affine.yield %v : i64 // The share.
  } {acme.tag}
  return %sum : i64
}

//=== Expected output, written by `./dev test --update`.
//| > Apply: $0 Make this loop sequential
//| func.func @main() -> i64 {
//|   // The sum of products.
//|   // Open.
//|   %sum_init = arith.constant 0 : i64
//|   %sum = affine.for %i = 1 to 9 iter_args(%sum_in = %sum_init) -> (i64) {
//|     %sum_part = affine.for %j = 0 to 4 step 3 iter_args(%sum_in_1 = %sum_in) -> (i64) {
//|       %p = arith.muli %i, %j : index
//|       %v = arith.index_cast %p : index to i64
//|       %sum_next = arith.addi %sum_in_1, %v : i64
//|       affine.yield %sum_next : i64 // The share.
//|     }
//|     affine.yield %sum_part : i64
//|   } {acme.tag}
//|   return %sum : i64
//| }
//|
//| > Apply: $0 Tile by
//| func.func @main() -> i64 {
//|   // The sum of products.
//|   %sum = affine.parallel (%i_tile, %j_tile) = (1, 0) to (9, 4) step (2, 6) reduce ("addi") -> (i64) {
//|     %sum_part = affine.parallel (%i, %j) = (%i_tile, %j_tile) to (%i_tile + 2, %j_tile + 6) step (1, 3) reduce ("addi") -> (i64) { // Open.
//|       %p = arith.muli %i, %j : index
//|       %v = arith.index_cast %p : index to i64
//|       affine.yield %v : i64 // The share.
//|     } {acme.tag}
//|     affine.yield %sum_part : i64
//|   }
//|   return %sum : i64
//| }
//|
//| > Apply: $0 Normalize
//| func.func @main() -> i64 {
//|   // The sum of products.
//|   %sum = affine.parallel (%i_n, %j_n) = (0, 0) to (8, 2) reduce ("addi") -> (i64) { // Open.
//|     %i = affine.apply affine_map<(d0) -> (d0 + 1)>(%i_n)
//|     %j = affine.apply affine_map<(d0) -> (d0 * 3)>(%j_n)
//|     %p = arith.muli %i, %j : index
//|     %v = arith.index_cast %p : index to i64
//|     affine.yield %v : i64 // The share.
//|   } {acme.tag}
//|   return %sum : i64
//| }
