// An attribute that would be invalid, or would change the meaning, is not dropped in silence.
// Run: affine-lsp lower %s
func.func @f(%m: memref<8xf32>, %s: memref<8xf32, strided<[2]>>, %n: index) {
  affine.for %i = -1 to %n {
  } {unsignedCmp}
  %x = affine.load %m[0] {alignment = 3 : i64} : memref<8xf32>
  %v = affine.vector_load %s[0] : memref<8xf32, strided<[2]>>, vector<2xf32>
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Run: affine-lsp lower %s
//| [stderr]
//| case.mlir:5:6: error: the attribute `unsignedCmp` would mean something else on scf.for [cannot-lower]
//|     5 |   } {unsignedCmp}
//|       |      ^~~~~~~~~~~
//| case.mlir:6:39: error: on memref.load, `alignment` must be a power of two, of type i64 [cannot-lower]
//|     6 |   %x = affine.load %m[0] {alignment = 3 : i64} : memref<8xf32>
//|       |                                       ^~~~~~~
//| case.mlir:7:27: error: vector.load cannot take vector<2xf32> with memref<8xf32, strided<[2]>>: the last dimension of the memref must have the stride 1 [cannot-lower]
//|     7 |   %v = affine.vector_load %s[0] : memref<8xf32, strided<[2]>>, vector<2xf32>
//|       |                           ^~
//| [status 1]
