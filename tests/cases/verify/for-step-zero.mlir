// Right result: an error on the affine.for line: the step must be a positive integer.
func.func @stall(%buf: memref<12xi32>, %v: i32) {
  // expected-error@+1 {{}}
  affine.for %i = 2 to 12 step 0 {
    affine.store %v, %buf[%i] : memref<12xi32>
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > check
//| case.mlir:4:32: error: a step must be 1 or more, but this is 0 [non-positive-step]
//|     4 |   affine.for %i = 2 to 12 step 0 {
//|       |                                ^
//| checked 1 file: 1 error, no warnings
//| [status 1]
