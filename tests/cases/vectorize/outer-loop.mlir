// The loop along which the accesses are contiguous is taken, unless `--at` names another. The float
// sums keep their order.
// Run: affine-lsp opt --distinct-arguments --at %i --affine-super-vectorize=virtual-vector-size=4 %s
// Passes: --affine-super-vectorize=virtual-vector-size=4
// Contains: %j = 0 to 8 step 4
// Keeps: the buffers
func.func @product(%A: memref<4x6xf32>, %B: memref<6x8xf32>, %C: memref<4x8xf32>) {
  %zero = arith.constant 0.0 : f32
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 8 {
      %dot = affine.for %k = 0 to 6 iter_args(%sum = %zero) -> f32 {
        %a = affine.load %A[%i, %k] : memref<4x6xf32>
        %b = affine.load %B[%k, %j] : memref<6x8xf32>
        %p = arith.mulf %a, %b : f32
        %next = arith.addf %sum, %p : f32
        affine.yield %next : f32
      }
      affine.store %dot, %C[%i, %j] : memref<4x8xf32>
    }
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-super-vectorize=virtual-vector-size=4
//| func.func @product(%A: memref<4x6xf32>, %B: memref<6x8xf32>, %C: memref<4x8xf32>) {
//|   %zero = arith.constant 0.000000e+00 : f32
//|   %zero_vec = vector.broadcast %zero : f32 to vector<4xf32>
//|   affine.for %i = 0 to 4 {
//|     affine.for %j = 0 to 8 step 4 {
//|       %dot = affine.for %k = 0 to 6 iter_args(%sum = %zero_vec) -> (vector<4xf32>) {
//|         %a = affine.load %A[%i, %k] : memref<4x6xf32>
//|         %a_vec = vector.broadcast %a : f32 to vector<4xf32>
//|         %b = affine.vector_load %B[%k, %j] : memref<6x8xf32>, vector<4xf32>
//|         %p = arith.mulf %a_vec, %b : vector<4xf32>
//|         %next = arith.addf %sum, %p : vector<4xf32>
//|         affine.yield %next : vector<4xf32>
//|       }
//|       affine.vector_store %dot, %C[%i, %j] : memref<4x8xf32>, vector<4xf32>
//|     }
//|   }
//|   return
//| }
//| [status 0]
//|
//| > Run: affine-lsp opt --distinct-arguments --at %i --affine-super-vectorize=virtual-vector-size=4 %s
//| func.func @product(%A: memref<4x6xf32>, %B: memref<6x8xf32>, %C: memref<4x8xf32>) {
//|   %zero = arith.constant 0.000000e+00 : f32
//|   %zero_vec = vector.broadcast %zero : f32 to vector<4xf32>
//|   %pad = arith.constant 0.000000e+00 : f32
//|   affine.for %i = 0 to 4 step 4 {
//|     affine.for %j = 0 to 8 {
//|       %dot = affine.for %k = 0 to 6 iter_args(%sum = %zero_vec) -> (vector<4xf32>) {
//|         %a = vector.transfer_read %A[%i, %k], %pad {in_bounds = [true], permutation_map = affine_map<(d0, d1) -> (d0)>} : memref<4x6xf32>, vector<4xf32>
//|         %b = affine.load %B[%k, %j] : memref<6x8xf32>
//|         %b_vec = vector.broadcast %b : f32 to vector<4xf32>
//|         %p = arith.mulf %a, %b_vec : vector<4xf32>
//|         %next = arith.addf %sum, %p : vector<4xf32>
//|         affine.yield %next : vector<4xf32>
//|       }
//|       vector.transfer_write %dot, %C[%i, %j] {in_bounds = [true], permutation_map = affine_map<(d0, d1) -> (d0)>} : vector<4xf32>, memref<4x8xf32>
//|     }
//|   }
//|   return
//| }
//| [status 0]
