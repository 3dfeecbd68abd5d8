// A sum under `affine.if`, in a loop that starts at a `max` of dimensions. No affine bound ends its
// full rounds, so each round asks whether it is full.
// Passes: --affine-super-vectorize='virtual-vector-size=4 vectorize-reductions'
// Contains: vector.reduction <add>
// Keeps: the buffers
func.func @band(%A: memref<12x20xi32>, %S: memref<12xi32>, %N: index) {
  %one = arith.constant 1 : i32
  affine.for %i = 0 to 12 {
    %total = affine.for %j = max affine_map<(d0) -> (d0 - 2, 0)>(%i) to 20 iter_args(%sum = %one) -> i32 {
      %next = affine.if affine_set<(j)[n] : (n - j >= 0)>(%j)[%N] -> i32 {
        %x = affine.load %A[%i, %j] : memref<12x20xi32>
        %more = arith.addi %sum, %x : i32
        affine.yield %more : i32
      } else {
        affine.yield %sum : i32
      }
      affine.yield %next : i32
    }
    affine.store %total, %S[%i] : memref<12xi32>
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-super-vectorize='virtual-vector-size=4 vectorize-reductions'
//| func.func @band(%A: memref<12x20xi32>, %S: memref<12xi32>, %N: index) {
//|   %one = arith.constant 1 : i32
//|   %identity = arith.constant dense<0> : vector<4xi32>
//|   %pad = arith.constant 0 : i32
//|   %pad_vec = vector.broadcast %pad : i32 to vector<4xi32>
//|   affine.for %i = 0 to 12 {
//|     %total_part = affine.for %j = max affine_map<(d0) -> (d0 - 2, 0)>(%i) to 20 step 4 iter_args(%sum = %identity) -> (vector<4xi32>) {
//|       %total_part_part = affine.if affine_set<(d0) : (-d0 + 16 >= 0)>(%j) -> vector<4xi32> {
//|         %next = affine.if affine_set<(d0)[s0] : (-d0 + s0 - 3 >= 0)>(%j)[%N] -> vector<4xi32> {
//|           %x = affine.vector_load %A[%i, %j] : memref<12x20xi32>, vector<4xi32>
//|           %more = arith.addi %sum, %x : vector<4xi32>
//|           affine.yield %more : vector<4xi32>
//|         } else {
//|           %next_part = affine.for %j_lane = affine_map<(d0) -> (d0)>(%j) to affine_map<(d0) -> (d0 + 4)>(%j) iter_args(%next_in = %pad_vec) -> (vector<4xi32>) {
//|             %lane = affine.apply affine_map<(d0, d1) -> (-d0 + d1)>(%j, %j_lane)
//|             %sum_lane = vector.extract %sum[%lane] : i32 from vector<4xi32>
//|             %next_lane = affine.if affine_set<(d0)[s0] : (-d0 + s0 >= 0)>(%j_lane)[%N] -> i32 {
//|               %x = affine.load %A[%i, %j_lane] : memref<12x20xi32>
//|               %more = arith.addi %sum_lane, %x : i32
//|               affine.yield %more : i32
//|             } else {
//|               affine.yield %sum_lane : i32
//|             }
//|             %filled = vector.insert %next_lane, %next_in [%lane] : i32 into vector<4xi32>
//|             affine.yield %filled : vector<4xi32>
//|           }
//|           affine.yield %next_part : vector<4xi32>
//|         }
//|         affine.yield %next : vector<4xi32>
//|       } else {
//|         %sum_0 = vector.extract %sum[0] : i32 from vector<4xi32>
//|         %total_part_1 = affine.for %j_left = affine_map<(d0) -> (d0)>(%j) to 20 iter_args(%sum_left = %sum_0) -> (i32) {
//|           %next = affine.if affine_set<(d0)[s0] : (-d0 + s0 >= 0)>(%j_left)[%N] -> i32 {
//|             %x = affine.load %A[%i, %j_left] : memref<12x20xi32>
//|             %more = arith.addi %sum_left, %x : i32
//|             affine.yield %more : i32
//|           } else {
//|             affine.yield %sum_left : i32
//|           }
//|           affine.yield %next : i32
//|         }
//|         %sum_next = vector.insert %total_part_1, %sum [0] : i32 into vector<4xi32>
//|         affine.yield %sum_next : vector<4xi32>
//|       }
//|       affine.yield %total_part_part : vector<4xi32>
//|     }
//|     %total = vector.reduction <add>, %total_part, %one : vector<4xi32> into i32
//|     affine.store %total, %S[%i] : memref<12xi32>
//|   }
//|   return
//| }
//| [status 0]
