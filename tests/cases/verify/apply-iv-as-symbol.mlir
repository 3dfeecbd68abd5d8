// Right result: an error on the affine.apply line: the induction variable %i is a dimension, not a symbol.
func.func @shift(%buf: memref<40xi8>, %v: i8) {
  affine.for %i = 0 to 13 {
    // expected-error@+1 {{}}
    %k = affine.apply affine_map<()[s0] -> (s0 * 3 + 1)>()[%i]
    memref.store %v, %buf[%k] : memref<40xi8>
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > check
//| case.mlir:5:60: error: %i is not a symbol here: it is an induction variable of the affine.for on line 3 [invalid-symbol]
//|     5 |     %k = affine.apply affine_map<()[s0] -> (s0 * 3 + 1)>()[%i]
//|       |                                                            ^~
//| case.mlir:3:14: note: %i is defined here
//|     3 |   affine.for %i = 0 to 13 {
//|       |              ^~
//| checked 1 file: 1 error, no warnings
//| [status 1]
