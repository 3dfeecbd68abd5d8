// Right result: an error on the affine.apply line: a divisor must be positive. Whether the dividend
// is a constant makes no difference, so the op must not be folded to a value.
func.func @quotient() -> index {
  %x = arith.constant 19 : index
  // expected-error@+1 {{}}
  %r = affine.apply affine_map<(d0) -> (d0 floordiv -6)>(%x)
  return %r : index
}

//=== Expected output, written by `./dev test --update`.
//| > check
//| case.mlir:6:53: error: the divisor of floordiv must be 1 or more, but it is -6 [non-positive-divisor]
//|     6 |   %r = affine.apply affine_map<(d0) -> (d0 floordiv -6)>(%x)
//|       |                                                     ^~
//| checked 1 file: 1 error, no warnings
//| [status 1]
