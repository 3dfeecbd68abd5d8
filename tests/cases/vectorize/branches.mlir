// A branch stays, runs on vectors where all lanes take it, or gets a mask. A lane that is masked
// off must not divide by zero.
// Passes: --affine-super-vectorize=virtual-vector-size=4
// Contains: vector.maskedstore
// Keeps: the buffers
func.func @branches(%A: memref<16xi32>, %B: memref<16xi32>, %N: index) {
  %zero = arith.constant 0 : i32
  %three = arith.constant 3 : i32
  affine.for %i = 0 to 16 {
    %x = affine.load %A[%i] : memref<16xi32>
    affine.if affine_set<()[n] : (n - 5 >= 0)>()[%N] {
      affine.store %x, %B[%i] : memref<16xi32>
    }
  }
  affine.for %i = 0 to 16 {
    %x = affine.load %B[%i] : memref<16xi32>
    %padded = affine.if affine_set<(i)[n] : (i - 1 >= 0, n - i >= 0)>(%i)[%N] -> i32 {
      %left = affine.load %A[%i - 1] : memref<16xi32>
      affine.yield %left : i32
    } else {
      affine.yield %x : i32
    }
    affine.store %padded, %B[%i] : memref<16xi32>
  }
  affine.for %i = 0 to 16 {
    %x = affine.load %B[%i] : memref<16xi32>
    %d = arith.andi %x, %three : i32
    %divides = arith.cmpi ne, %d, %zero : i32
    scf.if %divides {
      %q = arith.remui %x, %d : i32
      affine.store %q, %A[%i] : memref<16xi32>
    }
    affine.if affine_set<(i) : (i mod 2 == 0)>(%i) {
      %q = arith.addi %x, %x : i32
      affine.store %q, %B[%i] : memref<16xi32>
    }
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-super-vectorize=virtual-vector-size=4
//| func.func @branches(%A: memref<16xi32>, %B: memref<16xi32>, %N: index) {
//|   %zero = arith.constant 0 : i32
//|   %three = arith.constant 3 : i32
//|   affine.for %i = 0 to 16 step 4 {
//|     %x = affine.vector_load %A[%i] : memref<16xi32>, vector<4xi32>
//|     affine.if affine_set<()[s0] : (s0 - 5 >= 0)>()[%N] {
//|       affine.vector_store %x, %B[%i] : memref<16xi32>, vector<4xi32>
//|     }
//|   }
//|   %pad = arith.constant 0 : i32
//|   %pad_vec = vector.broadcast %pad : i32 to vector<4xi32>
//|   affine.for %i = 0 to 16 step 4 {
//|     %x = affine.vector_load %B[%i] : memref<16xi32>, vector<4xi32>
//|     %padded = affine.if affine_set<(d0)[s0] : (d0 - 1 >= 0, -d0 + s0 - 3 >= 0)>(%i)[%N] -> vector<4xi32> {
//|       %left = affine.vector_load %A[%i - 1] : memref<16xi32>, vector<4xi32>
//|       affine.yield %left : vector<4xi32>
//|     } else {
//|       %padded_part = affine.for %i_lane = affine_map<(d0) -> (d0)>(%i) to affine_map<(d0) -> (d0 + 4)>(%i) iter_args(%padded_in = %pad_vec) -> (vector<4xi32>) {
//|         %lane = affine.apply affine_map<(d0, d1) -> (-d0 + d1)>(%i, %i_lane)
//|         %x_lane = vector.extract %x[%lane] : i32 from vector<4xi32>
//|         %padded_lane = affine.if affine_set<(d0)[s0] : (d0 - 1 >= 0, -d0 + s0 >= 0)>(%i_lane)[%N] -> i32 {
//|           %left = affine.load %A[%i_lane - 1] : memref<16xi32>
//|           affine.yield %left : i32
//|         } else {
//|           affine.yield %x_lane : i32
//|         }
//|         %filled = vector.insert %padded_lane, %padded_in [%lane] : i32 into vector<4xi32>
//|         affine.yield %filled : vector<4xi32>
//|       }
//|       affine.yield %padded_part : vector<4xi32>
//|     }
//|     affine.vector_store %padded, %B[%i] : memref<16xi32>, vector<4xi32>
//|   }
//|   %three_vec = vector.broadcast %three : i32 to vector<4xi32>
//|   %zero_vec = vector.broadcast %zero : i32 to vector<4xi32>
//|   %offsets = arith.constant dense<[0, 1, 2, 3]> : vector<4xindex>
//|   %c0_vec = arith.constant dense<0> : vector<4xindex>
//|   affine.for %i = 0 to 16 step 4 {
//|     %i_first = vector.broadcast %i : index to vector<4xindex>
//|     %i_vec = arith.addi %i_first, %offsets : vector<4xindex>
//|     %x = affine.vector_load %B[%i] : memref<16xi32>, vector<4xi32>
//|     %d = arith.andi %x, %three_vec : vector<4xi32>
//|     %divides = arith.cmpi ne, %d, %zero_vec : vector<4xi32>
//|     %one = arith.constant dense<1> : vector<4xi32>
//|     %divisor = arith.select %divides, %d, %one : vector<4xi1>, vector<4xi32>
//|     %q_then = arith.remui %x, %divisor : vector<4xi32>
//|     vector.maskedstore %A[%i], %divides, %q_then : memref<16xi32>, vector<4xi1>, vector<4xi32>
//|     %c2_vec = arith.constant dense<2> : vector<4xindex>
//|     %quotient = arith.floordivsi %i_vec, %c2_vec : vector<4xindex>
//|     %mul = arith.muli %quotient, %c2_vec : vector<4xindex>
//|     %mod = arith.subi %i_vec, %mul : vector<4xindex>
//|     %mask = arith.cmpi eq, %mod, %c0_vec : vector<4xindex>
//|     %q_then_1 = arith.addi %x, %x : vector<4xi32>
//|     vector.maskedstore %B[%i], %mask, %q_then_1 : memref<16xi32>, vector<4xi1>, vector<4xi32>
//|   }
//|   return
//| }
//| [status 0]
