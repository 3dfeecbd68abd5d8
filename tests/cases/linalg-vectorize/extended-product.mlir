// MLIR cannot lower an extended product of vectors with two dimensions.
// Passes: --linalg-vectorize
// Lacks: vector<2x2x
// Keeps: the buffer
func.func @f(%A: memref<2x2xi32>) {
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]} outs(%A : memref<2x2xi32>) {
  ^bb0(%a: i32):
    %lo, %hi = arith.mulsi_extended %a, %a : i32
    linalg.yield %hi : i32
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --linalg-vectorize
//| func.func @f(%A: memref<2x2xi32>) {
//|   %c0 = arith.constant 0 : index
//|   %pad = arith.constant 0 : i32
//|   affine.for %d0 = 0 to 2 {
//|     %a = vector.transfer_read %A[%d0, %c0], %pad {in_bounds = [true]} : memref<2x2xi32>, vector<2xi32>
//|     %lo, %hi = arith.mulsi_extended %a, %a : vector<2xi32>
//|     vector.transfer_write %hi, %A[%d0, %c0] {in_bounds = [true]} : vector<2xi32>, memref<2x2xi32>
//|   }
//|   return
//| }
//| [status 0]
