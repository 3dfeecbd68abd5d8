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
    affine.parallel (%i, %j) = (0, %i) to (%N, %i + 4) {}
    affine.parallel (%i, %j) = (%ii, %jj) to (%N, %M) step (2 2) {}
    affine.parallel (%i) = (%ii, 0) to (%ii + 32, %N) {}
    affine.parallel %i = 0 to %N step 2 {}
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Run: affine-lsp check %s
//| case.mlir:5:47: error: the upper bound of %i has several expressions, so it needs `min` before it [wrong-bound-keyword]
//|     5 |     affine.parallel (%i, %j) = (%ii, %jj) to ((%ii + 32, 100), 100) {}
//|       |                                               ^~~~~~~~~~~~~~~
//|       = fix: Add min
//| case.mlir:6:46: error: 2 induction variables but 3 upper bounds [group-count-mismatch]
//|     6 |     affine.parallel (%i, %j) = (%ii, %jj) to (min(%ii + 32), %N, min(%jj + 32, %M)) {}
//|       |                                              ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
//|       = fix: Change to (min(%ii + 32, %N), min(%jj + 32, %M))
//| case.mlir:7:83: error: this `)` comes too late: one is missing after `%N` in the upper bound of %i [syntax-error]
//|     7 |     affine.parallel (%i, %j) = (%ii, %jj) to (min(%ii + 32, %N, min(%jj + 32, %M))) {}
//|       |                                                                                   ^
//|       = fix: Change to (min(%ii + 32, %N), min(%jj + 32, %M))
//| case.mlir:8:61: error: a `)` is missing after `%N` in the upper bound of %i [syntax-error]
//|     8 |     affine.parallel (%i, %j) = (%ii, %jj) to (min(%ii + 32, %N, min(%jj + 32, %M)) {}
//|       |                                                             ^~
//|       = fix: Change to (min(%ii + 32, %N), min(%jj + 32, %M))
//| case.mlir:9:46: error: 2 induction variables but 4 upper bounds [group-count-mismatch]
//|     9 |     affine.parallel (%i, %j) = (%ii, %jj) to (%ii + 32, %N, %jj + 32, %M) {}
//|       |                                              ^~~~~~~~~~~~~~~~~~~~~~~~~~~~
//|       = fix: Change to (min(%ii + 32, %N), min(%jj + 32, %M))
//|       = fix: Change to (%ii + 32, min(%N, %jj + 32, %M))
//|       = fix: Change to (min(%ii + 32, %N, %jj + 32), %M)
//| case.mlir:10:46: error: 2 induction variables but 3 upper bounds [group-count-mismatch]
//|    10 |     affine.parallel (%i, %j) = (%ii, %jj) to (%ii + 32, %jj + 32, %M) {}
//|       |                                              ^~~~~~~~~~~~~~~~~~~~~~~~
//|       = fix: Change to (%ii + 32, min(%jj + 32, %M))
//|       = fix: Change to (min(%ii + 32, %jj + 32), %M)
//| case.mlir:11:46: error: 2 induction variables but 1 upper bound: %j has none [group-count-mismatch]
//|    11 |     affine.parallel (%i, %j) = (%ii, %jj) to (min(%ii + 32, %N, %jj + 32, %M)) {}
//|       |                                              ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
//|       = fix: Change to (min(%ii + 32, %N), min(%jj + 32, %M))
//|       = fix: Change to (min(%ii + 32), min(%N, %jj + 32, %M))
//|       = fix: Change to (min(%ii + 32, %N, %jj + 32), %M)
//| case.mlir:12:33: error: `min` and `max` are swapped: a lower bound is the max of its expressions, and an upper bound is their min [wrong-bound-keyword]
//|    12 |     affine.parallel (%i, %j) = (min(%ii, 0), %jj) to (max(%ii + 32, %N), min(%jj + 32, %M)) {}
//|       |                                 ^~~
//|       = fix: Change to (max(%ii, 0), %jj) to (min(%ii + 32, %N), min(%jj + 32, %M))
//| case.mlir:12:55: note: the upper bound of %i needs `min`
//|    12 |     affine.parallel (%i, %j) = (min(%ii, 0), %jj) to (max(%ii + 32, %N), min(%jj + 32, %M)) {}
//|       |                                                       ^~~
//| case.mlir:13:38: error: a bound cannot use %i, a sibling variable of the same affine.parallel; only a nested loop's bounds can [undefined-value]
//|    13 |     affine.parallel (%i, %j) = (%ii, %i) to (min(%ii + 32, %N), min(%jj + 32, %M)) {}
//|       |                                      ^~
//|       = fix: Change to %jj
//| case.mlir:14:70: error: a bound cannot use %i, a sibling variable of the same affine.parallel; only a nested loop's bounds can [undefined-value]
//|    14 |     affine.parallel (%i, %j) = (%ii, %jj) to (min(%ii + 32, %N), min(%i + 32, %M)) {}
//|       |                                                                      ^~
//|       = fix: Change to %jj
//| case.mlir:15:36: error: a bound cannot use %i, a sibling variable of the same affine.parallel; only a nested loop's bounds can [undefined-value]
//|    15 |     affine.parallel (%i, %j) = (0, %i) to (%N, %i + 4) {}
//|       |                                    ^~
//| case.mlir:15:48: note: also used here
//|    15 |     affine.parallel (%i, %j) = (0, %i) to (%N, %i + 4) {}
//|       |                                                ^~
//| case.mlir:16:61: error: a `,` is missing after `2` in the steps [syntax-error]
//|    16 |     affine.parallel (%i, %j) = (%ii, %jj) to (%N, %M) step (2 2) {}
//|       |                                                             ^
//|       = fix: Change to (2, 2)
//| case.mlir:17:21: error: 1 induction variable but 2 lower bounds and 2 upper bounds [group-count-mismatch]
//|    17 |     affine.parallel (%i) = (%ii, 0) to (%ii + 32, %N) {}
//|       |                     ^~~~
//|       = fix: Change to (max(%ii, 0)) to (min(%ii + 32, %N))
//| case.mlir:18:21: error: parentheses are missing around the induction variables [syntax-error]
//|    18 |     affine.parallel %i = 0 to %N step 2 {}
//|       |                     ^~
//|       = fix: Change to (%i) = (0) to (%N) step (2)
//| checked 1 file: 14 errors, no warnings
//| [status 1]
