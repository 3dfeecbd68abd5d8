// Right result: an error on the affine.parallel line: the second upper bound is a min of nothing.
func.func @no_limit(%buf: memref<6x9xi32>, %v: i32) {
  // expected-error@+1 {{}}
  affine.parallel (%r, %c) = (0, 0) to (6, min()) {
    affine.store %v, %buf[%r, %c] : memref<6x9xi32>
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > check
//| case.mlir:4:44: error: the upper bound of %c is the min of no expressions [empty-group]
//|     4 |   affine.parallel (%r, %c) = (0, 0) to (6, min()) {
//|       |                                            ^~~~~
//| checked 1 file: 1 error, no warnings
//| [status 1]
