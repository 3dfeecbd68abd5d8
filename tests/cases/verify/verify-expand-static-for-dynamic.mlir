// Right result: an error: the result has a dynamic size, but output_shape gives a literal for it.
func.func @rows(%flat: memref<?xf64>) {
  // expected-error@+1 {{}}
  %v = memref.expand_shape %flat [[0, 1]] output_shape [7, 3] : memref<?xf64> into memref<?x3xf64>
  return
}

//=== Expected output, written by `./dev test --update`.
//| > check
//| case.mlir:4:3: hint: %v is never used [unused-value]
//|     4 |   %v = memref.expand_shape %flat [[0, 1]] output_shape [7, 3] : memref<?xf64> into memref<?x3xf64>
//|       |   ^~
//|       = fix: Remove %v
//| case.mlir:4:56: error: the output shape does not suit memref<?x3xf64>: it needs a value for each `?`, and each other size as it is [invalid-operation]
//|     4 |   %v = memref.expand_shape %flat [[0, 1]] output_shape [7, 3] : memref<?xf64> into memref<?x3xf64>
//|       |                                                        ^~~~~~
//| checked 1 file: 1 error, no warnings
//| [status 1]
