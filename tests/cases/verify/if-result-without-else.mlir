// Right result: an error on the affine.if line: it has a result, so it needs an else region.
func.func @pick(%n: index, %a: i32) -> i32 {
  // expected-error@+1 {{}}
  %r = affine.if affine_set<()[s0] : (s0 - 6 >= 0)>()[%n] -> i32 {
    affine.yield %a : i32
  }
  return %r : i32
}

//=== Expected output, written by `./dev test --update`.
//| > check
//| case.mlir:4:8: error: affine.if has 1 result, so it needs an `else` region that yields one too [invalid-region]
//|     4 |   %r = affine.if affine_set<()[s0] : (s0 - 6 >= 0)>()[%n] -> i32 {
//|       |        ^~~~~~~~~
//| checked 1 file: 1 error, no warnings
//| [status 1]
