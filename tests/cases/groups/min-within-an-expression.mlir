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
