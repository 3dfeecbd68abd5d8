// Right result: an error: a basis entry must be positive, as for delinearize_index.
func.func @at(%r: index, %c: index) -> index {
  // expected-error@+1 {{}}
  %k = affine.linearize_index [%r, %c] by (5, 0) : index
  return %k : index
}

//=== Expected output, written by `./dev test --update`.
//| > check
//| case.mlir:4:43: error: each size of a basis must be 1 or more [non-positive-divisor]
//|     4 |   %k = affine.linearize_index [%r, %c] by (5, 0) : index
//|       |                                           ^~~~~~
//| checked 1 file: 1 error, no warnings
//| [status 1]
