// Right result: an error: the upper groups add up to three expressions, but the map has two.
func.func @short_map(%n: index) {
  // expected-error@+1 {{}}
  "affine.parallel"(%n) <{lowerBoundsGroups = dense<1> : tensor<2xi32>, lowerBoundsMap = affine_map<() -> (0, 0)>, reductions = [], steps = [1, 1], upperBoundsGroups = dense<[1, 2]> : tensor<2xi32>, upperBoundsMap = affine_map<(d0) -> (d0, 64)>}> ({
  ^bb0(%i: index, %j: index):
    "affine.yield"() : () -> ()
  }) : (index) -> ()
  return
}

//=== Expected output, written by `./dev test --update`.
//| > check
//| case.mlir:4:169: error: the upper groups [1, 2] add up to 3 expressions, but the map has 2 [result-count-mismatch]
//|     4 | ...nse<1> : tensor<2xi32>, lowerBoundsMap = affine_map<() -> (0, 0)>, reductions = [], steps = [1, 1], upperBoundsGroups = dense<[1, 2]> : tensor<2xi32>, upperBoundsMap = affine_map<(d0) -> (d0, 64)>}> ({
//|       |                                                                                                                            ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~
//| case.mlir:4:217: note: the map
//|     4 | ...map<() -> (0, 0)>, reductions = [], steps = [1, 1], upperBoundsGroups = dense<[1, 2]> : tensor<2xi32>, upperBoundsMap = affine_map<(d0) -> (d0, 64)>}> ({
//|       |                                                                                                                            ^~~~~~~~~~~~~~~~~~~~~~~~~~~~
//| checked 1 file: 1 error, no warnings
//| [status 1]
