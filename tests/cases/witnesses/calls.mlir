// A call may not return, unless the file has a body for it that does.
// Run: affine-lsp check --hints %s
func.func private @external()
func.func private @returns() {
  return
}
func.func private @forwards() {
  func.call @external() : () -> ()
  return
}
func.func @before(%A: memref<8xf32>, %x: f32) {
  func.call @external() : () -> ()
  affine.for %i = 0 to 9 {
    affine.store %x, %A[%i] : memref<8xf32>
  }
  return
}
func.func @known(%A: memref<8xf32>, %x: f32) {
  call @returns() : () -> ()
  affine.for %i = 0 to 9 {
    affine.store %x, %A[%i] : memref<8xf32>
    func.call @returns() : () -> ()
  }
  return
}
func.func @indirect(%A: memref<8xf32>, %x: f32) {
  call @forwards() : () -> ()
  affine.for %i = 0 to 9 {
    affine.store %x, %A[%i] : memref<8xf32>
  }
  return
}
func.func @later_iteration(%A: memref<8xf32>, %x: f32) {
  affine.for %i = 0 to 9 {
    affine.store %x, %A[%i] : memref<8xf32>
    func.call @external() : () -> ()
  }
  return
}
func.func @first_iteration(%A: memref<8xf32>, %x: f32) {
  affine.for %i = 0 to 8 {
    affine.store %x, %A[%i - 1] : memref<8xf32>
    func.call @external() : () -> ()
  }
  return
}
func.func @after(%A: memref<8xf32>, %x: f32) {
  affine.for %i = 0 to 9 {
    affine.store %x, %A[%i] : memref<8xf32>
  }
  func.call @external() : () -> ()
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Run: affine-lsp check --hints %s
//| case.mlir:14:22: hint: if the call of @external returns, %i reaches 8; dimension 0 of %A ends at 7 [possible-out-of-bounds]
//|    14 |     affine.store %x, %A[%i] : memref<8xf32>
//|       |                      ^~~~~~
//| case.mlir:12:3: note: the program may stop here first
//|    12 |   func.call @external() : () -> ()
//|       |   ^~~~~~~~~
//| case.mlir:21:22: warning: %i reaches 8; dimension 0 of %A ends at 7 [out-of-bounds]
//|    21 |     affine.store %x, %A[%i] : memref<8xf32>
//|       |                      ^~~~~~
//| case.mlir:29:22: hint: if the call of @forwards returns, %i reaches 8; dimension 0 of %A ends at 7 [possible-out-of-bounds]
//|    29 |     affine.store %x, %A[%i] : memref<8xf32>
//|       |                      ^~~~~~
//| case.mlir:27:3: note: the program may stop here first
//|    27 |   call @forwards() : () -> ()
//|       |   ^~~~
//| case.mlir:35:22: hint: if the call of @external returns, %i reaches 8; dimension 0 of %A ends at 7 [possible-out-of-bounds]
//|    35 |     affine.store %x, %A[%i] : memref<8xf32>
//|       |                      ^~~~~~
//| case.mlir:36:5: note: the program may stop here first
//|    36 |     func.call @external() : () -> ()
//|       |     ^~~~~~~~~
//| case.mlir:42:22: warning: %i - 1 reaches -1 when %i = 0; dimension 0 of %A starts at 0 [out-of-bounds]
//|    42 |     affine.store %x, %A[%i - 1] : memref<8xf32>
//|       |                      ^~~~~~~~~~
//| case.mlir:49:22: warning: %i reaches 8; dimension 0 of %A ends at 7 [out-of-bounds]
//|    49 |     affine.store %x, %A[%i] : memref<8xf32>
//|       |                      ^~~~~~
//| checked 1 file: no errors, 3 warnings
//| [status 0]
