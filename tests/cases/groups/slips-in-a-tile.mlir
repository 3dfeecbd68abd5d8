// Each header has one slip, and gets one error whose first fix gives the tile that was meant.
// Run: affine-lsp check %s
func.func @tiles(%N: index, %M: index) {
  affine.parallel (%ii, %jj) = (0, 0) to (%N, %M) step (32, 32) {
    affine.parallel (%i, %j) = (%ii, %jj) to ((%ii + 32, 100), 100) {}
    affine.parallel (%i, %j) = (%ii, %jj) to (min(%ii + 32), %N, min(%jj + 32, %M)) {}
    affine.parallel (%i, %j) = (%ii, %jj) to (min(%ii + 32, %N, min(%jj + 32, %M))) {}
    affine.parallel (%i, %j) = (%ii, %jj) to (min(%ii + 32, %N, min(%jj + 32, %M)) {}
    affine.parallel (%i, %j) = (%ii, %jj) to (%ii + 32, %N, %jj + 32, %M) {}
    affine.parallel (%i, %j) = (%ii, %jj) to (%ii + 32, %jj + 32, %M) {}
    affine.parallel (%i, %j) = (%ii, %jj) to (min(%ii + 32, %N, %jj + 32, %M)) {}
    affine.parallel (%i, %j) = (min(%ii, 0), %jj) to (max(%ii + 32, %N), min(%jj + 32, %M)) {}
    affine.parallel (%i, %j) = (%ii, %i) to (min(%ii + 32, %N), min(%jj + 32, %M)) {}
    affine.parallel (%i, %j) = (%ii, %jj) to (min(%ii + 32, %N), min(%i + 32, %M)) {}
    affine.parallel (%i, %j) = (%ii, %jj) to (%N, %M) step (2 2) {}
    affine.parallel (%i) = (%ii, 0) to (%ii + 32, %N) {}
    affine.parallel %i = 0 to %N step 2 {}
  }
  return
}
