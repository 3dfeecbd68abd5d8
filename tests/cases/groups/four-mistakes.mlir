// Right result: four errors, each on its own line, in one run.
func.func @mistakes(%n: index, %m: memref<8x8xf32>) {
  // expected-error@+1 {{}}
  affine.parallel (%i, %j) = (0, 0) to (min(%n, 8)) {
  }
  // expected-error@+1 {{}}
  affine.parallel (%i) = (0) to (8) step (2, 2) {
    // expected-error@+1 {{}}
    %v = affine.load %m[%i, ] : memref<8x8xf32>
  }
  // expected-error@+1 {{}}
  %sum = affine.parallel (%i) = (0) to (8) -> f32 {
    %v = affine.load %m[%i, %i] : memref<8x8xf32>
    affine.yield %v : f32
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > check
//| case.mlir:4:40: error: 2 induction variables but 1 upper bound: %j has none [group-count-mismatch]
//|     4 |   affine.parallel (%i, %j) = (0, 0) to (min(%n, 8)) {
//|       |                                        ^~~~~~~~~~~~
//|       = fix: Change to (%n, 8)
//| case.mlir:7:42: error: 1 induction variable but 2 steps [group-count-mismatch]
//|     7 |   affine.parallel (%i) = (0) to (8) step (2, 2) {
//|       |                                          ^~~~~~
//| case.mlir:9:29: error: expected an affine expression, found `]` [syntax-error]
//|     9 |     %v = affine.load %m[%i, ] : memref<8x8xf32>
//|       |                             ^
//| case.mlir:12:47: error: 1 result but no reductions: each result needs one, as in `reduce ("addf") -> f32` [reduction-count-mismatch]
//|    12 |   %sum = affine.parallel (%i) = (0) to (8) -> f32 {
//|       |                                               ^~~
//| checked 1 file: 4 errors, no warnings
//| [status 1]
