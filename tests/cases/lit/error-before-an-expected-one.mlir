// Run: affine-lsp check %s
// Run: affine-lsp check --verify-diagnostics %s
// Right result: `check` exits 1 for %nope, which comes before the expected error.
func.func @typo() -> i32 {
  return %nope : i32
}
func.func @meant(%n: index) {
  // expected-error@+1 {{operand count and affine map dimension and symbol count must match}}
  %r = "affine.apply"(%n, %n) {map = affine_map<(d0) -> (d0)>} : (index, index) -> index
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Run: affine-lsp check %s
//| case.mlir:5:10: error: %nope is not defined here [undefined-value]
//|     5 |   return %nope : i32
//|       |          ^~~~~
//| case.mlir:9:23: information: this takes 1 dimension and no symbols, but is given 2 operands [operand-count-mismatch]
//|     9 |   %r = "affine.apply"(%n, %n) {map = affine_map<(d0) -> (d0)>} : (index, index) -> index
//|       |                       ^~~~~~
//| checked 1 file: 1 error, no warnings, 1 hint (listed with --hints)
//| [status 1]
//|
//| > Run: affine-lsp check --verify-diagnostics %s
//| case.mlir:5:10: error: %nope is not defined here [undefined-value]
//|     5 |   return %nope : i32
//|       |          ^~~~~
//| case.mlir:8:6: error: mlir-opt stops at the error on line 5, and never reports this one [unmet-expectation]
//|     8 |   // expected-error@+1 {{operand count and affine map dimension and symbol count must match}}
//|       |      ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
//| case.mlir:9:23: error: this takes 1 dimension and no symbols, but is given 2 operands [operand-count-mismatch]
//|     9 |   %r = "affine.apply"(%n, %n) {map = affine_map<(d0) -> (d0)>} : (index, index) -> index
//|       |                       ^~~~~~
//| checked 1 file: 3 errors, no warnings, 1 hint (listed with --hints)
//| [status 1]
