// An assertion before the loop is followed where it can be, and is a premise where it cannot.
// Run: affine-lsp check --hints %s
// Hover: $0
func.func @ruled_out(%A: memref<8xf32>, %x: f32, %n: index) {
  %c = arith.constant 8 : index
  %ok = arith.cmpi ule, %n, %c : index
  cf.assert %ok, "size"
  affine.for %i = 8 to %n {
    $0affine.store %x, %A[%i] : memref<8xf32>
  }
  return
}
func.func @moves_the_witness(%A: memref<8xf32>, %x: f32, %n: index) {
  %c = arith.constant 5 : index
  %ok = arith.cmpi sge, %n, %c : index
  cf.assert %ok, "size"
  affine.parallel (%i) = (0) to (%n) {
    affine.store %x, %A[0] : memref<8xf32>
  }
  return
}
func.func @not_followed(%A: memref<8xf32>, %x: f32) {
  %ok = arith.cmpf olt, %x, %x : f32
  cf.assert %ok, "never"
  affine.for %i = 0 to 9 {
    affine.store %x, %A[%i] : memref<8xf32>
  }
  return
}
func.func @in_the_loop(%A: memref<8xf32>, %x: f32) {
  %c8 = arith.constant 8 : index
  affine.for %i = 0 to 9 {
    %ok = arith.cmpi slt, %i, %c8 : index
    cf.assert %ok, "short"
    affine.store %x, %A[%i] : memref<8xf32>
  }
  return
}
func.func @always_holds(%A: memref<8xf32>, %x: f32) {
  %c99 = arith.constant 99 : index
  affine.for %i = 0 to 9 {
    %ok = arith.cmpi slt, %i, %c99 : index
    cf.assert %ok, "short"
    affine.store %x, %A[%i] : memref<8xf32>
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Run: affine-lsp check --hints %s
//| case.mlir:18:22: warning: %A[0] is written when %i = 0 and when %i = 1, with %n = 5 [data-race]
//|    18 |     affine.store %x, %A[0] : memref<8xf32>
//|       |                      ^~~~~
//| case.mlir:18:22: note: the same write, in the other iteration
//|    18 |     affine.store %x, %A[0] : memref<8xf32>
//|       |                      ^~~~~
//| case.mlir:26:22: hint: if the cf.assert holds, %i reaches 8; dimension 0 of %A ends at 7 [possible-out-of-bounds]
//|    26 |     affine.store %x, %A[%i] : memref<8xf32>
//|       |                      ^~~~~~
//| case.mlir:24:3: note: the program may stop here first
//|    24 |   cf.assert %ok, "never"
//|       |   ^~~~~~~~~
//| case.mlir:44:22: warning: %i reaches 8; dimension 0 of %A ends at 7 [out-of-bounds]
//|    44 |     affine.store %x, %A[%i] : memref<8xf32>
//|       |                      ^~~~~~
//| checked 1 file: no errors, 2 warnings
//| [status 0]
//|
//| > Hover: $0
//| **affine.store**
//|
//| Writes the element at affine subscripts.
//|
//| ```mlir
//| affine.store %value, %memref[%subscripts] : type
//| ```
//|
//| **Subscripts of %A**
//|
//| ```mlir
//| %i: 8 or more, of 8
//| ```
//|
//| Always in bounds. Its stride in %i is 1 element.
