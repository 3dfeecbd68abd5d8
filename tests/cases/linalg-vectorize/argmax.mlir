// Two results that are no plain reductions. The rows run as lanes, and the columns in turn.
// Passes: --linalg-vectorize=vector-sizes=4,4
// Lacks: linalg\.
// Keeps: the buffers
func.func @argmax(%A: memref<6x5xi32>, %M: memref<6xi32>, %P: memref<6xi32>) {
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>],
                  iterator_types = ["parallel", "reduction"]}
      ins(%A : memref<6x5xi32>) outs(%M, %P : memref<6xi32>, memref<6xi32>) {
  ^bb0(%x: i32, %most: i32, %at: i32):
    %j = linalg.index 1 : index
    %here = arith.index_cast %j : index to i32
    %wins = arith.cmpi sgt, %x, %most : i32
    %new_most = arith.select %wins, %x, %most : i32
    %new_at = arith.select %wins, %here, %at : i32
    linalg.yield %new_most, %new_at : i32, i32
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --linalg-vectorize=vector-sizes=4,4
//| func.func @argmax(%A: memref<6x5xi32>, %M: memref<6xi32>, %P: memref<6xi32>) {
//|   %c6 = arith.constant 6 : index
//|   %pad = arith.constant 0 : i32
//|   affine.for %d0 = 0 to 6 step 4 {
//|     %d0_left = arith.subi %c6, %d0 : index
//|     %mask = vector.create_mask %d0_left : vector<4xi1>
//|     %M_tile = vector.transfer_read %M[%d0], %pad, %mask {in_bounds = [true]} : memref<6xi32>, vector<4xi32>
//|     %P_tile = vector.transfer_read %P[%d0], %pad, %mask {in_bounds = [true]} : memref<6xi32>, vector<4xi32>
//|     %M_total_next:2 = affine.for %d1 = 0 to 5 iter_args(%M_total = %M_tile, %P_total = %P_tile) -> (vector<4xi32>, vector<4xi32>) {
//|       %x = vector.transfer_read %A[%d0, %d1], %pad, %mask {in_bounds = [true], permutation_map = affine_map<(d0, d1) -> (d0)>} : memref<6x5xi32>, vector<4xi32>
//|       %here = arith.index_cast %d1 : index to i32
//|       %wins = arith.cmpi sgt, %x, %M_total : vector<4xi32>
//|       %new_most = arith.select %wins, %x, %M_total : vector<4xi1>, vector<4xi32>
//|       %here_all = vector.broadcast %here : i32 to vector<4xi32>
//|       %new_at = arith.select %wins, %here_all, %P_total : vector<4xi1>, vector<4xi32>
//|       affine.yield %new_most, %new_at : vector<4xi32>, vector<4xi32>
//|     }
//|     vector.transfer_write %M_total_next#0, %M[%d0], %mask {in_bounds = [true]} : vector<4xi32>, memref<6xi32>
//|     vector.transfer_write %M_total_next#1, %P[%d0], %mask {in_bounds = [true]} : vector<4xi32>, memref<6xi32>
//|   }
//|   return
//| }
//| [stderr]
//| case.mlir:6:3: remark: in this linalg.generic, d1 cannot run as lanes, since its iterations update %M by no single reduction
//| [status 0]
