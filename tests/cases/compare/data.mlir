// Both branches of a condition on the data are followed. An address that depends on it needs numbers.
// Run: affine-lsp compare %s
// -----// IR Dump After First (first) //----- //
memref.global @count : memref<i32> = dense<0>
func.func @clamp(%A: memref<8xi32>, %x: i32) {
  affine.for %i = 0 to 8 {
    %v = affine.load %A[%i] : memref<8xi32>
    %c = arith.cmpi slt, %v, %x : i32
    scf.if %c {
      affine.store %x, %A[%i] : memref<8xi32>
    }
  }
  return
}
func.func @gather(%A: memref<8xi32>, %B: memref<8xi32>, %K: memref<4xindex>) {
  affine.for %i = 0 to 4 {
    %k = affine.load %K[%i] : memref<4xindex>
    %v = memref.load %A[%k] : memref<8xi32>
    affine.store %v, %B[%i] : memref<8xi32>
  }
  return
}
func.func @counter() {
  %G = memref.get_global @count : memref<i32>
  %z = arith.constant 0 : i32
  affine.store %z, %G[] : memref<i32>
  return
}
func.func @foreign(%x: i32) {
  "acme.use"(%x) : (i32) -> ()
  return
}
func.func @changed(%x: i32) {
  "acme.use"(%x) : (i32) -> ()
  return
}
// -----// IR Dump After Second (second) //----- //
func.func @clamp(%A: memref<8xi32>, %x: i32) {
  affine.for %i = 0 to 8 {
    %v = affine.load %A[%i] : memref<8xi32>
    %c = arith.cmpi slt, %v, %x : i32
    %m = arith.select %c, %x, %v : i32
    affine.store %m, %A[%i] : memref<8xi32>
  }
  return
}
func.func @gather(%A: memref<8xi32>, %B: memref<8xi32>, %K: memref<4xindex>) {
  affine.for %i = 0 to 4 {
    %k = affine.load %K[3 - %i] : memref<4xindex>
    %v = memref.load %A[%k] : memref<8xi32>
    affine.store %v, %B[3 - %i] : memref<8xi32>
  }
  return
}
func.func @counter() {
  return
}
func.func @foreign(%x: i32) {
  "acme.use"(%x) : (i32) -> ()
  return
}
func.func @changed(%x: i32) {
  "acme.use"(%x) {twice} : (i32) -> ()
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Run: affine-lsp compare %s
//| case.mlir:37: @clamp after second: same: proved for all data
//| case.mlir:37: @gather after second: agrees: no difference on 84 inputs; there is no proof, as a subscript depends on the data
//| case.mlir:37: @counter after second: differs: @count[] is 0 before and 1510218227 after, with other contents in @count
//| case.mlir:26:3: note: before, this stores 0
//|    26 |   affine.store %z, %G[] : memref<i32>
//|       |   ^~~~~~~~~~~~
//| case.mlir:55:1: note: after, nothing stores to @count[]
//|    55 | func.func @counter() {
//|       | ^~~~~~~~~
//| case.mlir:37: @foreign after second: same: it is unchanged
//| case.mlir:37: @changed after second: unknown: acme.use cannot be executed
//| case.mlir:34:3: note: this is in the first version
//|    34 |   "acme.use"(%x) : (i32) -> ()
//|       |   ^~~~~~~~~~
//| The first pass that changes what @counter computes is second, at line 37.
//| Every verdict is for memref arguments that do not overlap.
//| [status 1]
