// The bounds of affine.for are values, integers or maps, and the fixes write the map.
// Run: affine-lsp check %s
#ub = affine_map<(d0)[s0] -> (d0 + 32, s0)>
func.func @bounds(%ii: index, %N: index) {
  affine.for %i = max(%ii, 0) to min(%ii + 32, symbol(%N)) {}
  affine.for %i = %ii to %ii + min(32, %N - %ii) {}
  affine.for %i = 0 to %N - 1 {}
  affine.for %i = 0 to %ii, %N {}
  affine.for %i = 0 to min #ub(%ii, %N) {}
  affine.for %i = 0 to min(#ub(%ii)[%N]) {}
  affine.for %i = 0 to affine_map<(d0)[s0] -> (min(d0 + 32, s0))>(%ii)[%N] {}
  affine.for %i = 0 to min affine_map<(d0)[s0] -> (d0 + 32 s0)>(%ii)[%N] {}
  affine.for (%i) = (0) to (8) step (2) {}
  affine.for %i = 0 to %i {}
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Run: affine-lsp check %s
//| case.mlir:5:19: error: a bound of affine.for is a value, an integer or a map, so an expression, or the max of several, needs a map [syntax-error]
//|     5 |   affine.for %i = max(%ii, 0) to min(%ii + 32, symbol(%N)) {}
//|       |                   ^~~~~~~~~~~
//|       = fix: Change to max affine_map<(d0) -> (d0, 0)>(%ii) to min affine_map<(d0)[s0] -> (d0 + 32, s0)>(%ii)[%N]
//| case.mlir:6:26: error: a bound of affine.for is a value, an integer or a map, so an expression, or the min of several, needs a map [syntax-error]
//|     6 |   affine.for %i = %ii to %ii + min(32, %N - %ii) {}
//|       |                          ^~~~~~~~~~~~~~~~~~~~~~~
//|       = fix: Change to min affine_map<(d0, d1) -> (d0 + 32, d1)>(%ii, %N)
//| case.mlir:7:24: error: a bound of affine.for is a value, an integer or a map, so an expression, or the min of several, needs a map [syntax-error]
//|     7 |   affine.for %i = 0 to %N - 1 {}
//|       |                        ^~~~~~
//|       = fix: Change to affine_map<(d0) -> (d0 - 1)>(%N)
//| case.mlir:8:24: error: a bound is one value; for the min of several, use a map [operand-count-mismatch]
//|     8 |   affine.for %i = 0 to %ii, %N {}
//|       |                        ^~~~~~~
//|       = fix: Change to min affine_map<(d0, d1) -> (d0, d1)>(%ii, %N)
//| case.mlir:9:31: error: this takes 1 dimension in `()` and 1 symbol in `[]`, but is given 2 and 0 [operand-count-mismatch]
//|     9 |   affine.for %i = 0 to min #ub(%ii, %N) {}
//|       |                               ^~~~~~~~~
//|       = fix: Change to min #ub(%ii)[%N]
//| case.mlir:10:24: error: there is a pair of parentheses too many in the upper bound of %i [syntax-error]
//|    10 |   affine.for %i = 0 to min(#ub(%ii)[%N]) {}
//|       |                        ^~~~~~~~~~~~~~~~~
//|       = fix: Change to min #ub(%ii)[%N]
//| case.mlir:11:24: error: `min` goes before the map, whose results are the expressions [syntax-error]
//|    11 |   affine.for %i = 0 to affine_map<(d0)[s0] -> (min(d0 + 32, s0))>(%ii)[%N] {}
//|       |                        ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
//|       = fix: Change to min affine_map<... -> (d0 + 32, s0)>
//| case.mlir:12:57: error: a `,` is missing after `32` in the results of the map [syntax-error]
//|    12 |   affine.for %i = 0 to min affine_map<(d0)[s0] -> (d0 + 32 s0)>(%ii)[%N] {}
//|       |                                                         ^~
//|       = fix: Change to (d0 + 32, s0)
//| case.mlir:13:14: error: there must be no parentheses around the induction variable [syntax-error]
//|    13 |   affine.for (%i) = (0) to (8) step (2) {}
//|       |              ^~~~
//|       = fix: Change to %i = 0 to 8 step 2
//| case.mlir:14:24: error: a bound of %i cannot use %i itself, which exists only in the loop's body [undefined-value]
//|    14 |   affine.for %i = 0 to %i {}
//|       |                        ^~
//| checked 1 file: 10 errors, no warnings
//| [status 1]
