// A warning has a witness that the caller can choose. Any other value gives a hint with its premise.
// Run: affine-lsp check --hints %s
func.func @chosen(%A: memref<8xf32>, %x: f32, %n: index) {
  affine.for %i = 0 to %n {
    affine.store %x, %A[%i + 8] : memref<8xf32>
  }
  return
}
func.func @cast(%A: memref<8xf32>, %x: f32, %m: i32) {
  %n = arith.index_cast %m : i32 to index
  affine.for %i = 0 to %n {
    affine.store %x, %A[%i + 8] : memref<8xf32>
  }
  return
}
func.func @narrow(%A: memref<8xf32>, %x: f32, %m: i1) {
  %n = arith.index_cast %m : i1 to index
  affine.for %i = 0 to %n {
    affine.store %x, %A[%i + 8] : memref<8xf32>
  }
  return
}
func.func @loaded(%A: memref<8xf32>, %x: f32, %N: memref<index>) {
  %n = affine.load %N[] : memref<index>
  affine.parallel (%i) = (0) to (%n) {
    affine.store %x, %A[0] : memref<8xf32>
  }
  return
}
func.func @remainder(%A: memref<8xf32>, %x: f32) {
  %c9 = arith.constant 9 : index
  %c4 = arith.constant 4 : index
  %n = arith.remui %c9, %c4 : index
  affine.for %i = 0 to %n {
    affine.store %x, %A[%i + 8] : memref<8xf32>
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Run: affine-lsp check --hints %s
//| case.mlir:5:22: warning: %i + 8 reaches 8 when %n = 1, %i = 0; dimension 0 of %A ends at 7 [out-of-bounds]
//|     5 |     affine.store %x, %A[%i + 8] : memref<8xf32>
//|       |                      ^~~~~~~~~~
//| case.mlir:12:22: warning: %i + 8 reaches 8 when %n = 1, %i = 0; dimension 0 of %A ends at 7 [out-of-bounds]
//|    12 |     affine.store %x, %A[%i + 8] : memref<8xf32>
//|       |                      ^~~~~~~~~~
//| case.mlir:19:22: hint: if %n can be 1, %i + 8 reaches 8 when %n = 1, %i = 0; dimension 0 of %A ends at 7 [possible-out-of-bounds]
//|    19 |     affine.store %x, %A[%i + 8] : memref<8xf32>
//|       |                      ^~~~~~~~~~
//| case.mlir:26:22: hint: if %n can be 2, %A[0] is written when %i = 0 and when %i = 1, with %n = 2 [possible-data-race]
//|    26 |     affine.store %x, %A[0] : memref<8xf32>
//|       |                      ^~~~~
//| case.mlir:26:22: note: the same write, in the other iteration
//|    26 |     affine.store %x, %A[0] : memref<8xf32>
//|       |                      ^~~~~
//| case.mlir:35:22: warning: %i + 8 reaches 8 when %i = 0; dimension 0 of %A ends at 7 [out-of-bounds]
//|    35 |     affine.store %x, %A[%i + 8] : memref<8xf32>
//|       |                      ^~~~~~~~~~
//| checked 1 file: no errors, 3 warnings
//| [status 0]
