// The size moves out of the nest, and takes another name where the next nest defines its own.
// Passes: --affine-loop-permute=permutation-map=1,0
// Contains: (affine.for %j[^{]*\{\s*affine.for %i.*){2}
func.func @fill(%A: memref<8x?xf32>, %x: f32) {
  %c1 = arith.constant 1 : index
  affine.for %i = 0 to 8 {
    %columns = memref.dim %A, %c1 : memref<8x?xf32>
    affine.for %j = 0 to %columns {
      affine.store %x, %A[%i, %j] : memref<8x?xf32>
    }
  }
  affine.for %i = 0 to 8 {
    %columns = memref.dim %A, %c1 : memref<8x?xf32>
    affine.for %j = affine_map<(d0) -> (d0)>(%i) to %columns {
      affine.store %x, %A[%i, %j] : memref<8x?xf32>
    }
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-loop-permute=permutation-map=1,0
//| func.func @fill(%A: memref<8x?xf32>, %x: f32) {
//|   %c1 = arith.constant 1 : index
//|   %columns_1 = memref.dim %A, %c1 : memref<8x?xf32>
//|   affine.for %j = 0 to %columns_1 {
//|     affine.for %i = 0 to 8 {
//|       affine.store %x, %A[%i, %j] : memref<8x?xf32>
//|     }
//|   }
//|   %columns = memref.dim %A, %c1 : memref<8x?xf32>
//|   affine.for %j = 0 to %columns {
//|     affine.for %i = 0 to min affine_map<(d0) -> (8, d0 + 1)>(%j) {
//|       affine.store %x, %A[%i, %j] : memref<8x?xf32>
//|     }
//|   }
//|   return
//| }
//| [status 0]
