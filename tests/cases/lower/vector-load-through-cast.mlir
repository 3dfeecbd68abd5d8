// Right result: the load stays on %B, since vector.load needs a last stride of 1.
// Passes: --lower-affine
// Accepted: by mlir-opt
func.func @f(%A: memref<8xf32, strided<[?], offset: ?>>) -> vector<4xf32> {
  %B = memref.cast %A : memref<8xf32, strided<[?], offset: ?>> to memref<8xf32>
  %v = affine.vector_load %B[0] : memref<8xf32>, vector<4xf32>
  return %v : vector<4xf32>
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --lower-affine
//| func.func @f(%A: memref<8xf32, strided<[?], offset: ?>>) -> vector<4xf32> {
//|   %B = memref.cast %A : memref<8xf32, strided<[?], offset: ?>> to memref<8xf32>
//|   %c0 = arith.constant 0 : index
//|   %v = vector.load %B[%c0] : memref<8xf32>, vector<4xf32>
//|   return %v : vector<4xf32>
//| }
//| [status 0]
