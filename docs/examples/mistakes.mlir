// Three mistakes, reported in one run. As in a lit test, each is expected, so `check` passes;
// delete the comments to see the errors in red.
func.func @mistakes(%A: memref<64x64xf32>, %N: index) {
  // expected-error@+1 {{2 induction variables but 1 upper bound: %j has none}}
  affine.parallel (%i, %j) = (0, 0) to (min(%N, 64)) {
    %n = arith.addi %i, %N : index
    // expected-error@+1 {{%n is not a symbol here}}
    affine.for %k = 0 to %n {
      // expected-error@+1 {{%A has 2 dimensions but 1 subscript}}
      %v = affine.load %A[%k] : memref<64x64xf32>
    }
  }
  return
}
