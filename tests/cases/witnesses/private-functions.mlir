// The arguments of a private function are what its calls pass.
// Run: affine-lsp check --hints %s
func.func private @once(%A: memref<8xf32>, %x: f32, %n: index) {
  affine.parallel (%i) = (0) to (%n) {
    affine.store %x, %A[0] : memref<8xf32>
  }
  return
}
func.func private @five_times(%A: memref<8xf32>, %x: f32, %n: index) {
  affine.parallel (%i) = (0) to (%n) {
    affine.store %x, %A[0] : memref<8xf32>
  }
  return
}
func.func private @either(%A: memref<8xf32>, %x: f32, %n: index) {
  affine.parallel (%i) = (0) to (%n) {
    affine.store %x, %A[0] : memref<8xf32>
  }
  return
}
func.func private @passed_on(%A: memref<8xf32>, %x: f32, %n: index) {
  affine.parallel (%i) = (0) to (%n) {
    affine.store %x, %A[0] : memref<8xf32>
  }
  return
}
func.func @top(%A: memref<8xf32>, %x: f32, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  call @once(%A, %x, %c1) : (memref<8xf32>, f32, index) -> ()
  call @five_times(%A, %x, %c5) : (memref<8xf32>, f32, index) -> ()
  call @either(%A, %x, %c0) : (memref<8xf32>, f32, index) -> ()
  call @either(%A, %x, %c1) : (memref<8xf32>, f32, index) -> ()
  call @passed_on(%A, %x, %n) : (memref<8xf32>, f32, index) -> ()
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Run: affine-lsp check --hints %s
//| case.mlir:11:22: warning: %A[0] is written when %i = 0 and when %i = 1, with %n = 5 [data-race]
//|    11 |     affine.store %x, %A[0] : memref<8xf32>
//|       |                      ^~~~~
//| case.mlir:11:22: note: the same write, in the other iteration
//|    11 |     affine.store %x, %A[0] : memref<8xf32>
//|       |                      ^~~~~
//| case.mlir:17:22: hint: if %n can be 2, %A[0] is written when %i = 0 and when %i = 1, with %n = 2 [possible-data-race]
//|    17 |     affine.store %x, %A[0] : memref<8xf32>
//|       |                      ^~~~~
//| case.mlir:17:22: note: the same write, in the other iteration
//|    17 |     affine.store %x, %A[0] : memref<8xf32>
//|       |                      ^~~~~
//| case.mlir:23:22: warning: %A[0] is written when %i = 0 and when %i = 1, with %n = 2 [data-race]
//|    23 |     affine.store %x, %A[0] : memref<8xf32>
//|       |                      ^~~~~
//| case.mlir:23:22: note: the same write, in the other iteration
//|    23 |     affine.store %x, %A[0] : memref<8xf32>
//|       |                      ^~~~~
//| checked 1 file: no errors, 2 warnings
//| [status 0]
