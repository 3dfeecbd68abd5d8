// In one inline map, mlir-opt 22 reads a plain %p after %p#1 as %p#1, and rejects a second %p#1.
// So these subscripts cannot be composed, although a map with a list of operands can.
// Actions: $0
// Actions: $1
// Apply: $2 Compose
// Returns: 6
func.func @main() -> i64 {
  %A = memref.alloca() : memref<16xi64>
  %B = memref.alloca() : memref<16xi64>
  affine.for %i = 0 to 16 {
    %v = arith.index_cast %i : index to i64
    %p:2 = affine.delinearize_index %i into (4, 4) : index, index
    %t = affine.apply affine_map<(a, b) -> (a * 4 + b)>(%p#1, %p#0)
    affine.store %v, %B[$0%t] : memref<16xi64>
    %u = affine.apply affine_map<(a) -> (a floordiv 2 + a mod 3)>(%p#1)
    affine.store %v, %B[$1%u] : memref<16xi64>
    %w = $2affine.apply affine_map<(a) -> (a)>(%t)
    affine.store %v, %A[%w] : memref<16xi64>
  }
  %r = affine.load %A[9] : memref<16xi64>
  return %r : i64
}

//=== Expected output, written by `./dev test --update`.
//| > Actions: $0
//| refactor.rewrite: Lower this affine.store
//| refactor.rewrite: Lower the whole nest
//|
//| > Actions: $1
//| refactor.rewrite: Lower this affine.store
//| refactor.rewrite: Lower the whole nest
//|
//| > Apply: $2 Compose
//| func.func @main() -> i64 {
//|   %A = memref.alloca() : memref<16xi64>
//|   %B = memref.alloca() : memref<16xi64>
//|   affine.for %i = 0 to 16 {
//|     %v = arith.index_cast %i : index to i64
//|     %p:2 = affine.delinearize_index %i into (4, 4) : index, index
//|     %t = affine.apply affine_map<(a, b) -> (a * 4 + b)>(%p#1, %p#0)
//|     affine.store %v, %B[%t] : memref<16xi64>
//|     %u = affine.apply affine_map<(a) -> (a floordiv 2 + a mod 3)>(%p#1)
//|     affine.store %v, %B[%u] : memref<16xi64>
//|     %w = affine.apply affine_map<(d0, d1) -> (d0 * 4 + d1)>(%p#1, %p)
//|     affine.store %v, %A[%w] : memref<16xi64>
//|   }
//|   %r = affine.load %A[9] : memref<16xi64>
//|   return %r : i64
//| }
