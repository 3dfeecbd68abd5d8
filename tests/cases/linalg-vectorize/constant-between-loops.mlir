// MLIR cannot lower a masked write that skips a dimension, so the write has one lane in it.
// Passes: --linalg-vectorize=vector-sizes=4,2
// Lacks: linalg\.
// Keeps: the buffers
func.func @turn(%A: memref<3x5xi32>, %B: memref<5x1x3xi32>) {
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j, 0, i)>],
                  iterator_types = ["parallel", "parallel"]}
      ins(%A : memref<3x5xi32>) outs(%B : memref<5x1x3xi32>) {
  ^bb0(%in: i32, %out: i32):
    %sum = arith.addi %in, %out : i32
    linalg.yield %sum : i32
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --linalg-vectorize=vector-sizes=4,2
//| func.func @turn(%A: memref<3x5xi32>, %B: memref<5x1x3xi32>) {
//|   %c5 = arith.constant 5 : index
//|   %c0 = arith.constant 0 : index
//|   %c3 = arith.constant 3 : index
//|   %pad = arith.constant 0 : i32
//|   affine.for %d1 = 0 to 5 step 2 {
//|     %d1_left = arith.subi %c5, %d1 : index
//|     %mask = vector.create_mask %c3, %d1_left : vector<4x2xi1>
//|     %in = vector.transfer_read %A[%c0, %d1], %pad, %mask {in_bounds = [true, true]} : memref<3x5xi32>, vector<4x2xi32>
//|     %mask_1 = vector.create_mask %d1_left, %c3 : vector<2x4xi1>
//|     %B_tile = vector.transfer_read %B[%d1, %c0, %c0], %pad, %mask_1 {in_bounds = [true, true], permutation_map = affine_map<(d0, d1, d2) -> (d0, d2)>} : memref<5x1x3xi32>, vector<2x4xi32>
//|     %out = vector.transpose %B_tile, [1, 0] : vector<2x4xi32> to vector<4x2xi32>
//|     %sum = arith.addi %in, %out : vector<4x2xi32>
//|     %B_turned = vector.transpose %sum, [1, 0] : vector<4x2xi32> to vector<2x4xi32>
//|     %B_turned_filled = vector.shape_cast %B_turned : vector<2x4xi32> to vector<2x1x4xi32>
//|     %mask_filled = vector.shape_cast %mask_1 : vector<2x4xi1> to vector<2x1x4xi1>
//|     vector.transfer_write %B_turned_filled, %B[%d1, %c0, %c0], %mask_filled {in_bounds = [true, true, true]} : vector<2x1x4xi32>, memref<5x1x3xi32>
//|   }
//|   return
//| }
//| [status 0]
