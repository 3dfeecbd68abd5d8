// Right result: an error: one subscript for a memref of rank 2.
func.func @bump(%hist: memref<4x6xi32>, %k: index) -> i32 {
  // expected-error@+1 {{}}
  %old = memref.generic_atomic_rmw %hist[%k] : memref<4x6xi32> {
  ^bb0(%cur: i32):
    %next = arith.addi %cur, %cur : i32
    memref.atomic_yield %next : i32
  }
  return %old : i32
}

//=== Expected output, written by `./dev test --update`.
//| > check
//| case.mlir:4:36: error: %hist has 2 dimensions but 1 subscript [rank-mismatch]
//|     4 |   %old = memref.generic_atomic_rmw %hist[%k] : memref<4x6xi32> {
//|       |                                    ^~~~~
//| checked 1 file: 1 error, no warnings
//| [status 1]
