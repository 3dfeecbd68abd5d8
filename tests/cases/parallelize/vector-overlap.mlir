// Right result: the loop must be refused: each store covers 4 elements but starts only 2 after the last.
// Passes: --affine-parallelize
// Refused: the passes change nothing
func.func @smear(%src: memref<6xvector<4xi32>>, %dst: memref<16xi32>) {
  affine.for %i = 0 to 6 {
    %v = affine.load %src[%i] : memref<6xvector<4xi32>>
    affine.vector_store %v, %dst[%i * 2] : memref<16xi32>, vector<4xi32>
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-parallelize
//| func.func @smear(%src: memref<6xvector<4xi32>>, %dst: memref<16xi32>) {
//|   affine.for %i = 0 to 6 {
//|     %v = affine.load %src[%i] : memref<6xvector<4xi32>>
//|     affine.vector_store %v, %dst[%i * 2] : memref<16xi32>, vector<4xi32>
//|   }
//|   return
//| }
//| [stderr]
//| case.mlir:5:3: remark: this loop is not made parallel: %dst[2] is written when %i = 0 and when %i = 1; the distance is 1
//| [status 0]
