// A `min` moves out of a sum, and a `max` out of a difference. The last two have no such form.
// Run: affine-lsp check %s
// Apply: $0 Change to min
func.func @sums(%ii: index, %N: index) {
  affine.parallel (%i) = (%ii) to ($0%ii + min(32, // the tile
                                               %N - %ii)) {}
  affine.parallel (%i) = (max(%ii, 0) * 2) to (%N - max(%ii, 8)) {}
  affine.parallel (%i) = (0) to (min(%ii, min(symbol(%N), 8))) {}
  affine.parallel (%i) = (0) to (%N - min(%ii, 8)) {}
  affine.parallel (%i) = (0) to (1 + min(%ii, %N) mod 4 + min(%N, 8) mod 2) {}
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Run: affine-lsp check %s
//| case.mlir:5:36: error: `min` must enclose a whole upper bound, so it cannot be part of a larger expression [syntax-error]
//|     5 |   affine.parallel (%i) = (%ii) to (%ii + min(32, // the tile
//|       |                                    ^~~~~~~~~~~~~~~~~~~~~~~~~
//|       = fix: Change to min(%ii + 32, %N)
//| case.mlir:7:27: error: `max` must enclose a whole lower bound, so it cannot be part of a larger expression [syntax-error]
//|     7 |   affine.parallel (%i) = (max(%ii, 0) * 2) to (%N - max(%ii, 8)) {}
//|       |                           ^~~~~~~~~~~~~~~
//|       = fix: Change to (max(%ii * 2, 0)) to (min(%N - %ii, %N - 8))
//|       = fix: Change to (max(%ii, 0 * 2)) to (min(%N - %ii, %N - 8))
//| case.mlir:8:34: error: `min` must enclose a whole upper bound, so it cannot be part of a larger expression [syntax-error]
//|     8 |   affine.parallel (%i) = (0) to (min(%ii, min(symbol(%N), 8))) {}
//|       |                                  ^~~~~~~~~~~~~~~~~~~~~~~~~~~~
//|       = fix: Change to min(%ii, symbol(%N), 8)
//| case.mlir:9:39: error: `min` cannot be part of an affine expression; only a whole loop bound can be the min or max of several [syntax-error]
//|     9 |   affine.parallel (%i) = (0) to (%N - min(%ii, 8)) {}
//|       |                                       ^~~
//| case.mlir:10:38: error: `min` cannot be part of an affine expression; only a whole loop bound can be the min or max of several [syntax-error]
//|    10 |   affine.parallel (%i) = (0) to (1 + min(%ii, %N) mod 4 + min(%N, 8) mod 2) {}
//|       |                                      ^~~
//| checked 1 file: 5 errors, no warnings
//| [status 1]
//|
//| > Apply: $0 Change to min
//| func.func @sums(%ii: index, %N: index) {
//|   affine.parallel (%i) = (%ii) to (min(%ii + 32, %N) // the tile
//|                                                ) {}
//|   affine.parallel (%i) = (max(%ii, 0) * 2) to (%N - max(%ii, 8)) {}
//|   affine.parallel (%i) = (0) to (min(%ii, min(symbol(%N), 8))) {}
//|   affine.parallel (%i) = (0) to (%N - min(%ii, 8)) {}
//|   affine.parallel (%i) = (0) to (1 + min(%ii, %N) mod 4 + min(%N, 8) mod 2) {}
//|   return
//| }
