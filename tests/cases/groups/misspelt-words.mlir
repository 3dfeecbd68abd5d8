// A misspelt keyword, a value without its `%`, and an operator of another language.
// Run: affine-lsp check %s
func.func @words(%A: memref<8x8xf32>, %i: index, %k: index, %x: f32) {
  affine.store %x, %A[i, %k] : memref<8x8xf32>
  affine.store %x, %A[symbol(i) + 1, %k] : memref<8x8xf32>
  affine.store %x, %A[symbl(%i), %k] : memref<8x8xf32>
  affine.store %x, %A[%i flordiv 2, %k] : memref<8x8xf32>
  affine.store %x, %A[%i / 2, %k] : memref<8x8xf32>
  affine.store %x, %A[%i % 2, %k] : memref<8x8xf32>
  affine.prefetch %A[0, 0], raed, locality<3>, data : memref<8x8xf32>
  affine.for %j = 0 to k {}
  affine.for %j = 0 ot 8 {}
  affine.for %j = 0 8 {}
  affine.for %j = 0 to 8 stpe 2 {}
  %s = affine.for %j = 0 to 8 iter_arg(%a = %x) -> f32 { affine.yield %a : f32 }
  affine.parallel (%j) = (0) to (mni(%k, 8)) {}
  %t = affine.parallel (%j) = (0) to (8) reduction ("addf") -> f32 { affine.yield %x : f32 }
  %u:2 = affine.delinearize_index %k inot (2, 4) : index, index
  affine.if affine_set<(d0) : (d0 >= 0)>(%k) {
  } esle {
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Run: affine-lsp check %s
//| case.mlir:4:23: error: the name of a value starts with `%` [syntax-error]
//|     4 |   affine.store %x, %A[i, %k] : memref<8x8xf32>
//|       |                       ^
//|       = fix: Change to %i
//| case.mlir:5:30: error: the name of a value starts with `%` [syntax-error]
//|     5 |   affine.store %x, %A[symbol(i) + 1, %k] : memref<8x8xf32>
//|       |                              ^
//|       = fix: Change to %i
//| case.mlir:6:23: error: `symbl` is not a keyword here; did you mean `symbol`? [syntax-error]
//|     6 |   affine.store %x, %A[symbl(%i), %k] : memref<8x8xf32>
//|       |                       ^~~~~
//|       = fix: Change to symbol
//| case.mlir:7:26: error: `flordiv` is not a keyword here; did you mean `floordiv`? [syntax-error]
//|     7 |   affine.store %x, %A[%i flordiv 2, %k] : memref<8x8xf32>
//|       |                          ^~~~~~~
//|       = fix: Change to floordiv
//| case.mlir:8:26: error: an affine expression divides with `floordiv` or `ceildiv` [syntax-error]
//|     8 |   affine.store %x, %A[%i / 2, %k] : memref<8x8xf32>
//|       |                          ^
//|       = fix: Change to floordiv
//|       = fix: Change to ceildiv
//| case.mlir:9:26: error: an affine expression takes a remainder with `mod` [syntax-error]
//|     9 |   affine.store %x, %A[%i % 2, %k] : memref<8x8xf32>
//|       |                          ^
//|       = fix: Change to mod
//| case.mlir:10:29: error: `raed` is not a keyword here; did you mean `read`? [syntax-error]
//|    10 |   affine.prefetch %A[0, 0], raed, locality<3>, data : memref<8x8xf32>
//|       |                             ^~~~
//|       = fix: Change to read
//| case.mlir:11:24: error: the name of a value starts with `%` [syntax-error]
//|    11 |   affine.for %j = 0 to k {}
//|       |                        ^
//|       = fix: Change to %k
//| case.mlir:12:21: error: `ot` is not a keyword here; did you mean `to`? [syntax-error]
//|    12 |   affine.for %j = 0 ot 8 {}
//|       |                     ^~
//|       = fix: Change to `to`
//| case.mlir:13:21: error: expected `to`, found `8` [syntax-error]
//|    13 |   affine.for %j = 0 8 {}
//|       |                     ^
//|       = fix: Add `to`
//| case.mlir:14:26: error: `stpe` is not a keyword here; did you mean `step`? [syntax-error]
//|    14 |   affine.for %j = 0 to 8 stpe 2 {}
//|       |                          ^~~~
//|       = fix: Change to step
//| case.mlir:15:31: error: `iter_arg` is not a keyword here; did you mean `iter_args`? [syntax-error]
//|    15 |   %s = affine.for %j = 0 to 8 iter_arg(%a = %x) -> f32 { affine.yield %a : f32 }
//|       |                               ^~~~~~~~
//|       = fix: Change to iter_args
//| case.mlir:16:34: error: `mni` is not a keyword here; did you mean `min`? [syntax-error]
//|    16 |   affine.parallel (%j) = (0) to (mni(%k, 8)) {}
//|       |                                  ^~~
//|       = fix: Change to min
//| case.mlir:17:42: error: `reduction` is not a keyword here; did you mean `reduce`? [syntax-error]
//|    17 |   %t = affine.parallel (%j) = (0) to (8) reduction ("addf") -> f32 { affine.yield %x : f32 }
//|       |                                          ^~~~~~~~~
//|       = fix: Change to reduce
//| case.mlir:18:38: error: `inot` is not a keyword here; did you mean `into`? [syntax-error]
//|    18 |   %u:2 = affine.delinearize_index %k inot (2, 4) : index, index
//|       |                                      ^~~~
//|       = fix: Change to into
//| case.mlir:20:5: error: `esle` is not a keyword here; did you mean `else`? [syntax-error]
//|    20 |   } esle {
//|       |     ^~~~
//|       = fix: Change to else
//| checked 1 file: 16 errors, no warnings
//| [status 1]
