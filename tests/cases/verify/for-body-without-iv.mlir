// Right result: an error on the "affine.for" line: the body has no argument for the induction variable.
func.func @headless() {
  // expected-error@+1 {{}}
  "affine.for"() <{lowerBoundMap = affine_map<() -> (3)>, upperBoundMap = affine_map<() -> (11)>, step = 2 : index, operandSegmentSizes = array<i32: 0, 0, 0>}> ({
    "affine.yield"() : () -> ()
  }) : () -> ()
  return
}

//=== Expected output, written by `./dev test --update`.
//| > check
//| case.mlir:4:3: error: this region of affine.for must take (index), but it takes () [invalid-region]
//|     4 |   "affine.for"() <{lowerBoundMap = affine_map<() -> (3)>, upperBoundMap = affine_map<() -> (11)>, step = 2 : index, operandSegmentSizes = array<i32: 0, 0, 0>}> ({
//|       |   ^~~~~~~~~~~~
//| case.mlir:4:162: note: the region
//|     4 | ..._map<() -> (3)>, upperBoundMap = affine_map<() -> (11)>, step = 2 : index, operandSegmentSizes = array<i32: 0, 0, 0>}> ({
//|       |                                                                                                                            ^
//| checked 1 file: 1 error, no warnings
//| [status 1]
