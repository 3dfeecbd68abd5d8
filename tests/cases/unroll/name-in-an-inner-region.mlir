// The first copy cannot keep the name %v, which a region of the second copy defines again.
// Passes: --affine-loop-unroll=unroll-factor=2
// Keeps: the same stores
func.func @f(%A: memref<8xi32>, %n: index) {
  affine.for %i = 0 to 8 {
    affine.if affine_set<(d0)[s0] : (s0 - d0 >= 0)>(%i)[%n] {
      %v = arith.index_cast %i : index to i32
      affine.store %v, %A[7 - %i] : memref<8xi32>
    }
    %v = affine.load %A[%i] : memref<8xi32>
    affine.store %v, %A[0] : memref<8xi32>
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-loop-unroll=unroll-factor=2
//| func.func @f(%A: memref<8xi32>, %n: index) {
//|   affine.for %i = 0 to 8 step 2 {
//|     affine.if affine_set<(d0)[s0] : (-d0 + s0 >= 0)>(%i)[%n] {
//|       %v = arith.index_cast %i : index to i32
//|       affine.store %v, %A[-%i + 7] : memref<8xi32>
//|     }
//|     %v_0 = affine.load %A[%i] : memref<8xi32>
//|     affine.store %v_0, %A[0] : memref<8xi32>
//|     %i_1 = affine.apply affine_map<(d0) -> (d0 + 1)>(%i)
//|     affine.if affine_set<(d0)[s0] : (-d0 + s0 >= 0)>(%i_1)[%n] {
//|       %v = arith.index_cast %i_1 : index to i32
//|       affine.store %v, %A[-%i_1 + 7] : memref<8xi32>
//|     }
//|     %v_1 = affine.load %A[%i_1] : memref<8xi32>
//|     affine.store %v_1, %A[0] : memref<8xi32>
//|   }
//|   return
//| }
//| [status 0]
