// Named operations, with transposes and broadcasts. The window of a convolution stays a loop.
// Passes: --linalg-vectorize
// Lacks: linalg\.
// Keeps: the buffers, to the last bit
func.func @named(%A: memref<2x3xf32>, %B: memref<3x4xf32>, %C: memref<2x4xf32>, %T: memref<4x2xf32>,
                 %I: memref<10xf32>, %W: memref<3xf32>, %O: memref<8xf32>, %S: memref<f32>) {
  linalg.matmul ins(%A, %B : memref<2x3xf32>, memref<3x4xf32>) outs(%C : memref<2x4xf32>)
  linalg.transpose ins(%C : memref<2x4xf32>) outs(%T : memref<4x2xf32>) permutation = [1, 0]
  linalg.conv_1d ins(%I, %W : memref<10xf32>, memref<3xf32>) outs(%O : memref<8xf32>)
  linalg.add ins(%O, %O : memref<8xf32>, memref<8xf32>) outs(%O : memref<8xf32>)
  linalg.dot ins(%W, %W : memref<3xf32>, memref<3xf32>) outs(%S : memref<f32>)
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --linalg-vectorize
//| func.func @named(%A: memref<2x3xf32>, %B: memref<3x4xf32>, %C: memref<2x4xf32>, %T: memref<4x2xf32>, %I: memref<10xf32>, %W: memref<3xf32>, %O: memref<8xf32>, %S: memref<f32>) {
//|   %c0 = arith.constant 0 : index
//|   %pad = arith.constant 0.000000e+00 : f32
//|   %A_tile = vector.transfer_read %A[%c0, %c0], %pad {in_bounds = [true, true]} : memref<2x3xf32>, vector<2x3xf32>
//|   %A_tile_repeated = vector.broadcast %A_tile : vector<2x3xf32> to vector<4x2x3xf32>
//|   %A_vec = vector.transpose %A_tile_repeated, [1, 0, 2] : vector<4x2x3xf32> to vector<2x4x3xf32>
//|   %B_tile = vector.transfer_read %B[%c0, %c0], %pad {in_bounds = [true, true]} : memref<3x4xf32>, vector<3x4xf32>
//|   %B_tile_repeated = vector.broadcast %B_tile : vector<3x4xf32> to vector<2x3x4xf32>
//|   %B_vec = vector.transpose %B_tile_repeated, [0, 2, 1] : vector<2x3x4xf32> to vector<2x4x3xf32>
//|   %C_vec = vector.transfer_read %C[%c0, %c0], %pad {in_bounds = [true, true]} : memref<2x4xf32>, vector<2x4xf32>
//|   %mulf = arith.mulf %A_vec, %B_vec : vector<2x4x3xf32>
//|   %addf = vector.multi_reduction <add>, %mulf, %C_vec [2] : vector<2x4x3xf32> to vector<2x4xf32>
//|   vector.transfer_write %addf, %C[%c0, %c0] {in_bounds = [true, true]} : vector<2x4xf32>, memref<2x4xf32>
//|   %C_tile = vector.transfer_read %C[%c0, %c0], %pad {in_bounds = [true, true]} : memref<2x4xf32>, vector<2x4xf32>
//|   %C_vec_1 = vector.transpose %C_tile, [1, 0] : vector<2x4xf32> to vector<4x2xf32>
//|   vector.transfer_write %C_vec_1, %T[%c0, %c0] {in_bounds = [true, true]} : vector<4x2xf32>, memref<4x2xf32>
//|   %O_tile = vector.transfer_read %O[%c0], %pad {in_bounds = [true]} : memref<8xf32>, vector<8xf32>
//|   %O_total_next = affine.for %d1 = 0 to 3 iter_args(%O_total = %O_tile) -> (vector<8xf32>) {
//|     %I_vec = vector.transfer_read %I[%d1], %pad {in_bounds = [true]} : memref<10xf32>, vector<8xf32>
//|     %W_element = memref.load %W[%d1] : memref<3xf32>
//|     %W_element_all = vector.broadcast %W_element : f32 to vector<8xf32>
//|     %mulf_1 = arith.mulf %I_vec, %W_element_all : vector<8xf32>
//|     %addf_1 = arith.addf %O_total, %mulf_1 : vector<8xf32>
//|     affine.yield %addf_1 : vector<8xf32>
//|   }
//|   vector.transfer_write %O_total_next, %O[%c0] {in_bounds = [true]} : vector<8xf32>, memref<8xf32>
//|   %O_vec = vector.transfer_read %O[%c0], %pad {in_bounds = [true]} : memref<8xf32>, vector<8xf32>
//|   %O_vec_1 = vector.transfer_read %O[%c0], %pad {in_bounds = [true]} : memref<8xf32>, vector<8xf32>
//|   %addf_1 = arith.addf %O_vec, %O_vec_1 : vector<8xf32>
//|   vector.transfer_write %addf_1, %O[%c0] {in_bounds = [true]} : vector<8xf32>, memref<8xf32>
//|   %W_vec = vector.transfer_read %W[%c0], %pad {in_bounds = [true]} : memref<3xf32>, vector<3xf32>
//|   %W_vec_1 = vector.transfer_read %W[%c0], %pad {in_bounds = [true]} : memref<3xf32>, vector<3xf32>
//|   %S_element = memref.load %S[] : memref<f32>
//|   %mulf_1 = arith.mulf %W_vec, %W_vec_1 : vector<3xf32>
//|   %total = vector.reduction <add>, %mulf_1, %S_element : vector<3xf32> into f32
//|   memref.store %total, %S[] : memref<f32>
//|   return
//| }
//| [status 0]
