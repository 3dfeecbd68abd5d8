// What is left over gets a loop only where there may be something.
// Passes: --affine-super-vectorize=virtual-vector-size=4
// Keeps: the buffer
func.func @bounds(%A: memref<40xi64>, %N: index) {
  affine.for %any = 1 to %N {
    %x = affine.load %A[%any] : memref<40xi64>
    %y = arith.muli %x, %x : i64
    affine.store %y, %A[%any] : memref<40xi64>
  }
  affine.for %ii = 0 to 36 step 8 {
    affine.for %divides = affine_map<(d0) -> (d0)>(%ii) to min affine_map<(d0) -> (d0 + 8, 36)>(%ii) {
      %x = affine.load %A[%divides] : memref<40xi64>
      %y = arith.addi %x, %x : i64
      affine.store %y, %A[%divides] : memref<40xi64>
    }
    affine.for %ragged = affine_map<(d0) -> (d0)>(%ii) to min affine_map<(d0)[s0] -> (d0 + 8, s0)>(%ii)[%N] {
      %x = affine.load %A[%ragged + 1] : memref<40xi64>
      affine.store %x, %A[%ragged] : memref<40xi64>
    }
  }
  affine.for %late = max affine_map<()[s0] -> (s0, 2)>()[%N] to 30 {
    %x = affine.load %A[%late] : memref<40xi64>
    affine.store %x, %A[%late + 4] : memref<40xi64>
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-super-vectorize=virtual-vector-size=4
//| func.func @bounds(%A: memref<40xi64>, %N: index) {
//|   %any_ub = affine.max affine_map<()[s0] -> (s0, 1)>()[%N]
//|   affine.for %any = 1 to affine_map<()[s0] -> (((s0 - 1) floordiv 4) * 4 + 1)>()[%any_ub] step 4 {
//|     %x = affine.vector_load %A[%any] : memref<40xi64>, vector<4xi64>
//|     %y = arith.muli %x, %x : vector<4xi64>
//|     affine.vector_store %y, %A[%any] : memref<40xi64>, vector<4xi64>
//|   }
//|   affine.for %any = max affine_map<()[s0] -> (((s0 - 1) floordiv 4) * 4 + 1, 1)>()[%any_ub] to %any_ub {
//|     %x = affine.load %A[%any] : memref<40xi64>
//|     %y = arith.muli %x, %x : i64
//|     affine.store %y, %A[%any] : memref<40xi64>
//|   }
//|   %ragged_ub = affine.min affine_map<()[s0] -> (s0, 43)>()[%N]
//|   %ragged_ub_1 = affine.max affine_map<()[s0] -> (s0, 0)>()[%ragged_ub]
//|   affine.for %ii = 0 to 36 step 8 {
//|     affine.for %divides = affine_map<(d0) -> (d0)>(%ii) to min affine_map<(d0) -> (d0 + 8, 36)>(%ii) step 4 {
//|       %x = affine.vector_load %A[%divides] : memref<40xi64>, vector<4xi64>
//|       %y = arith.addi %x, %x : vector<4xi64>
//|       affine.vector_store %y, %A[%divides] : memref<40xi64>, vector<4xi64>
//|     }
//|     affine.for %ragged = affine_map<(d0) -> (d0)>(%ii) to min affine_map<(d0)[s0] -> (d0 + 8, d0 + ((-d0 + s0) floordiv 4) * 4)>(%ii)[%ragged_ub_1] step 4 {
//|       %x = affine.vector_load %A[%ragged + 1] : memref<40xi64>, vector<4xi64>
//|       affine.vector_store %x, %A[%ragged] : memref<40xi64>, vector<4xi64>
//|     }
//|     affine.for %ragged = max affine_map<(d0)[s0] -> (d0 + ((-d0 + s0) floordiv 4) * 4, d0)>(%ii)[%ragged_ub_1] to min affine_map<(d0)[s0] -> (d0 + 8, s0)>(%ii)[%ragged_ub_1] {
//|       %x = affine.load %A[%ragged + 1] : memref<40xi64>
//|       affine.store %x, %A[%ragged] : memref<40xi64>
//|     }
//|   }
//|   %late_lb = affine.max affine_map<()[s0] -> (s0, 2)>()[%N]
//|   affine.for %late = %late_lb to affine_map<()[s0] -> (s0 + ((-s0 + 30) floordiv 4) * 4)>()[%late_lb] step 4 {
//|     %x = affine.vector_load %A[%late] : memref<40xi64>, vector<4xi64>
//|     affine.vector_store %x, %A[%late + 4] : memref<40xi64>, vector<4xi64>
//|   }
//|   affine.for %late = max affine_map<()[s0] -> (s0 + ((-s0 + 30) floordiv 4) * 4, s0)>()[%late_lb] to 30 {
//|     %x = affine.load %A[%late] : memref<40xi64>
//|     affine.store %x, %A[%late + 4] : memref<40xi64>
//|   }
//|   return
//| }
//| [status 0]
