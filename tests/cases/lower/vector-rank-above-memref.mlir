// Right result: lowering fails with an error, as vector.load refuses a vector of higher rank than its memref.
// Run: affine-lsp lower %s
// Lowering: fails
func.func @block(%m: memref<64xi32>) -> vector<2x4xi32> {
  %v = affine.vector_load %m[8] : memref<64xi32>, vector<2x4xi32>
  return %v : vector<2x4xi32>
}

//=== Expected output, written by `./dev test --update`.
//| > Run: affine-lsp lower %s
//| [stderr]
//| case.mlir:5:27: error: vector.load cannot take vector<2x4xi32> with memref<64xi32>: the vector has a higher rank than the memref [cannot-lower]
//|     5 |   %v = affine.vector_load %m[8] : memref<64xi32>, vector<2x4xi32>
//|       |                           ^~
//| [status 1]
