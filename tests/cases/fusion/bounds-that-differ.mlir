// The iterations that only one loop has are peeled. Three ends that cannot be compared need a `min`.
// Passes: --affine-loop-fusion
// Keeps: the buffers
// Changed: the loops are fused
func.func @ends(%A: memref<24xi64>, %B: memref<24xi64>, %C: memref<24xi64>, %N: index, %M: index) {
  affine.for %i = 0 to %N {
    %v = affine.load %A[%i] : memref<24xi64>
    affine.store %v, %B[%i] : memref<24xi64>
  }
  affine.for %i = 2 to 16 {
    %w = affine.load %B[%i + 1] : memref<24xi64>
    %n = arith.index_cast %i : index to i64
    %s = arith.addi %w, %n : i64
    affine.store %s, %C[%i] : memref<24xi64>
  }
  affine.for %i = 0 to %M {
    %x = affine.load %C[%i] : memref<24xi64>
    affine.store %x, %A[%i] : memref<24xi64>
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-loop-fusion
//| func.func @ends(%A: memref<24xi64>, %B: memref<24xi64>, %C: memref<24xi64>, %N: index, %M: index) {
//|   affine.for %i = 0 to min affine_map<()[s0] -> (s0, 3)>()[%N] {
//|     %v = affine.load %A[%i] : memref<24xi64>
//|     affine.store %v, %B[%i] : memref<24xi64>
//|   }
//|   affine.for %i = 0 to min affine_map<()[s0] -> (s0, 2)>()[%M] {
//|     %x = affine.load %C[%i] : memref<24xi64>
//|     affine.store %x, %A[%i] : memref<24xi64>
//|   }
//|   affine.for %i = 3 to min affine_map<()[s0, s1] -> (s0, 17, s1 + 1)>()[%N, %M] {
//|     %i_shifted = affine.apply affine_map<(d0) -> (d0 - 1)>(%i)
//|     %v = affine.load %A[%i] : memref<24xi64>
//|     affine.store %v, %B[%i] : memref<24xi64>
//|     %w = affine.load %B[%i] : memref<24xi64>
//|     %n = arith.index_cast %i_shifted : index to i64
//|     %s = arith.addi %w, %n : i64
//|     affine.store %s, %C[%i - 1] : memref<24xi64>
//|     %x = affine.load %C[%i - 1] : memref<24xi64>
//|     affine.store %x, %A[%i - 1] : memref<24xi64>
//|   }
//|   %i_ub = affine.min affine_map<()[s0] -> (17, s0 + 1)>()[%M]
//|   affine.for %i = max affine_map<()[s0] -> (3, s0)>()[%i_ub] to %N {
//|     %v = affine.load %A[%i] : memref<24xi64>
//|     affine.store %v, %B[%i] : memref<24xi64>
//|   }
//|   %i_ub_1 = affine.min affine_map<()[s0, s1] -> (s0, s1 + 1)>()[%N, %M]
//|   affine.for %i = max affine_map<()[s0] -> (3, s0)>()[%i_ub_1] to 17 {
//|     %i_shifted = affine.apply affine_map<(d0) -> (d0 - 1)>(%i)
//|     %w = affine.load %B[%i] : memref<24xi64>
//|     %n = arith.index_cast %i_shifted : index to i64
//|     %s = arith.addi %w, %n : i64
//|     affine.store %s, %C[%i - 1] : memref<24xi64>
//|   }
//|   %i_ub_2 = affine.min affine_map<()[s0] -> (s0, 17)>()[%N]
//|   affine.for %i = max affine_map<()[s0] -> (3, s0)>()[%i_ub_2] to affine_map<()[s0] -> (s0 + 1)>()[%M] {
//|     %x = affine.load %C[%i - 1] : memref<24xi64>
//|     affine.store %x, %A[%i - 1] : memref<24xi64>
//|   }
//|   return
//| }
//| [status 0]
