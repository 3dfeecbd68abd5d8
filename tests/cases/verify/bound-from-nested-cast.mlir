// Right result: an error on the inner affine.for line: %len is not a valid symbol, because it is
// made inside a loop from an i32. A useful message names %len and says to move the cast to the top level.
func.func @rows(%buf: memref<4x?xf32>, %width: i32, %v: f32) {
  affine.for %r = 0 to 4 {
    %len = arith.index_cast %width : i32 to index
    // expected-error@+1 {{}}
    affine.for %c = 0 to %len {
      affine.store %v, %buf[%r, %c] : memref<4x?xf32>
    }
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > check
//| case.mlir:7:26: error: %len is not a symbol here: it comes from arith.index_cast on line 5, which depends on %width, not an index; move the conversion to the top level of the function [invalid-symbol]
//|     7 |     affine.for %c = 0 to %len {
//|       |                          ^~~~
//| case.mlir:5:5: note: %len is defined here
//|     5 |     %len = arith.index_cast %width : i32 to index
//|       |     ^~~~
//| checked 1 file: 1 error, no warnings
//| [status 1]
