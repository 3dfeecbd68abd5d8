// Right result: an error on the inner affine.for line: %span is a loop-carried value, not an
// induction variable or a symbol, so it cannot be a dimension of a bound.
func.func @stages(%buf: memref<27xi32>, %v: i32) {
  %one = arith.constant 1 : index
  %end = affine.for %stage = 0 to 4 iter_args(%span = %one) -> index {
    // expected-error@+1 {{}}
    affine.for %j = 0 to affine_map<(d0) -> (d0)>(%span) {
      affine.store %v, %buf[%j] : memref<27xi32>
    }
    %next = arith.addi %span, %span : index
    affine.yield %next : index
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > check
//| case.mlir:7:51: error: %span is not a dimension here: it is an argument of the affine.for on line 5, and not an affine induction variable [invalid-dimension]
//|     7 |     affine.for %j = 0 to affine_map<(d0) -> (d0)>(%span) {
//|       |                                                   ^~~~~
//| case.mlir:5:47: note: %span is defined here
//|     5 |   %end = affine.for %stage = 0 to 4 iter_args(%span = %one) -> index {
//|       |                                               ^~~~~
//| checked 1 file: 1 error, no warnings
//| [status 1]
