// MLIR's default lowering of these transfers would overflow the stack, and the pass says so. That
// of a single row needs none.
// Run: affine-lsp opt --distinct-arguments --linalg-vectorize=vector-sizes=4,8,4 %s >/dev/null
// Run: affine-lsp opt --distinct-arguments --linalg-vectorize=vector-sizes=1,8,1 %s | cat
func.func @product(%A: memref<256x256xf32>, %B: memref<256x256xf32>, %C: memref<256x256xf32>) {
  linalg.matmul ins(%A, %B : memref<256x256xf32>, memref<256x256xf32>) outs(%C : memref<256x256xf32>)
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Run: affine-lsp opt --distinct-arguments --linalg-vectorize=vector-sizes=4,8,4 %s >/dev/null
//| [stderr]
//| case.mlir:6:3: remark: in this linalg.matmul, the transfers would take over 8 MB of stack, unless --convert-vector-to-scf is given full-unroll
//| [status 0]
//|
//| > Run: affine-lsp opt --distinct-arguments --linalg-vectorize=vector-sizes=1,8,1 %s | cat
//| func.func @product(%A: memref<256x256xf32>, %B: memref<256x256xf32>, %C: memref<256x256xf32>) {
//|   %pad = arith.constant 0.000000e+00 : f32
//|   affine.for %d0 = 0 to 256 {
//|     affine.for %d1 = 0 to 256 step 8 {
//|       %C_tile = vector.transfer_read %C[%d0, %d1], %pad {in_bounds = [true]} : memref<256x256xf32>, vector<8xf32>
//|       %C_total_next = affine.for %d2 = 0 to 256 iter_args(%C_total = %C_tile) -> (vector<8xf32>) {
//|         %A_element = memref.load %A[%d0, %d2] : memref<256x256xf32>
//|         %B_vec = vector.transfer_read %B[%d2, %d1], %pad {in_bounds = [true]} : memref<256x256xf32>, vector<8xf32>
//|         %A_element_all = vector.broadcast %A_element : f32 to vector<8xf32>
//|         %mulf = arith.mulf %A_element_all, %B_vec : vector<8xf32>
//|         %addf = arith.addf %C_total, %mulf : vector<8xf32>
//|         affine.yield %addf : vector<8xf32>
//|       }
//|       vector.transfer_write %C_total_next, %C[%d0, %d1] {in_bounds = [true]} : vector<8xf32>, memref<256x256xf32>
//|     }
//|   }
//|   return
//| }
//| [status 0]
