// The branches keep the divisors above zero, so what they hold runs lane by lane. So does a power by
// an integer, which LLVM has only for scalars.
// Passes: --affine-super-vectorize=virtual-vector-size=2
// Lacks: masked
// Accepted: by mlir-opt
func.func @guarded(%A: memref<8xi32>, %F: memref<8xf32>, %N: index) {
  %zero = arith.constant 0 : i32
  %two = arith.constant 2 : i32
  %c0 = arith.constant 0 : index
  %positive = arith.cmpi sgt, %N, %c0 : index
  affine.for %i = 0 to 8 {
    %x = affine.load %A[%i] : memref<8xi32>
    %low = arith.cmpi slt, %x, %zero : i32
    %both = arith.andi %low, %positive : i1
    scf.if %both {
      %q = affine.apply affine_map<()[s] -> (100 floordiv s)>()[%N]
      %y = arith.index_cast %q : index to i32
      affine.store %y, %A[%i] : memref<8xi32>
    }
    scf.if %both {
      %row, %column = affine.delinearize_index %i into (%N) : index, index
      %y = arith.index_cast %row : index to i32
      affine.store %y, %A[%i] : memref<8xi32>
    }
    %f = affine.load %F[%i] : memref<8xf32>
    %square = math.fpowi %f, %two : f32, i32
    affine.store %square, %F[%i] : memref<8xf32>
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-super-vectorize=virtual-vector-size=2
//| func.func @guarded(%A: memref<8xi32>, %F: memref<8xf32>, %N: index) {
//|   %zero = arith.constant 0 : i32
//|   %two = arith.constant 2 : i32
//|   %c0 = arith.constant 0 : index
//|   %positive = arith.cmpi sgt, %N, %c0 : index
//|   %zero_vec = vector.broadcast %zero : i32 to vector<2xi32>
//|   %positive_vec = vector.broadcast %positive : i1 to vector<2xi1>
//|   affine.for %i = 0 to 8 step 2 {
//|     %x = affine.vector_load %A[%i] : memref<8xi32>, vector<2xi32>
//|     %low = arith.cmpi slt, %x, %zero_vec : vector<2xi32>
//|     %both = arith.andi %low, %positive_vec : vector<2xi1>
//|     affine.for %i_lane = affine_map<(d0) -> (d0)>(%i) to affine_map<(d0) -> (d0 + 2)>(%i) {
//|       %lane = affine.apply affine_map<(d0, d1) -> (-d0 + d1)>(%i, %i_lane)
//|       %both_lane = vector.extract %both[%lane] : i1 from vector<2xi1>
//|       scf.if %both_lane {
//|         %q = affine.apply affine_map<()[s0] -> (100 floordiv s0)>()[%N]
//|         %y = arith.index_cast %q : index to i32
//|         affine.store %y, %A[%i_lane] : memref<8xi32>
//|       }
//|     }
//|     affine.for %i_lane = affine_map<(d0) -> (d0)>(%i) to affine_map<(d0) -> (d0 + 2)>(%i) {
//|       %lane = affine.apply affine_map<(d0, d1) -> (-d0 + d1)>(%i, %i_lane)
//|       %both_lane = vector.extract %both[%lane] : i1 from vector<2xi1>
//|       scf.if %both_lane {
//|         %row, %column = affine.delinearize_index %i_lane into (%N) : index, index
//|         %y = arith.index_cast %row : index to i32
//|         affine.store %y, %A[%i_lane] : memref<8xi32>
//|       }
//|     }
//|     %f = affine.vector_load %F[%i] : memref<8xf32>, vector<2xf32>
//|     %f_0 = vector.extract %f[0] : f32 from vector<2xf32>
//|     %square_0 = math.fpowi %f_0, %two : f32, i32
//|     %f_1 = vector.extract %f[1] : f32 from vector<2xf32>
//|     %square_1 = math.fpowi %f_1, %two : f32, i32
//|     %square = vector.from_elements %square_0, %square_1 : vector<2xf32>
//|     affine.vector_store %square, %F[%i] : memref<8xf32>, vector<2xf32>
//|   }
//|   return
//| }
//| [status 0]
