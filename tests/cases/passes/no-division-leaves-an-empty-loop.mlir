// When %N is 0 no division runs, so none may be moved out of the loop over %i.
// Passes: --affine-loop-permute=permutation-map=1,0
// Run: for p in permute=permutation-map=1,0 tile=tile-sizes=0,4 tile=tile-size=3 unroll normalize; do affine-lsp opt --affine-loop-$p %s 2>/dev/null >after.mlir; affine-lsp compare %s after.mlir --size N=0 | grep '@in_'; done
func.func @in_an_operation(%A: memref<20x20xi32>, %x: i32, %N: index) {
  %c12 = arith.constant 12 : index
  affine.for %i = 0 to %N {
    %m = arith.floordivsi %c12, %N : index
    affine.for %j = 0 to %m {
      affine.store %x, %A[%i, %j] : memref<20x20xi32>
    }
  }
  return
}
func.func @in_a_bound(%A: memref<20x20xi32>, %x: i32, %N: index) {
  affine.for %i = 0 to %N {
    affine.for %j = 1 to affine_map<()[s0] -> (12 mod s0)>()[%N] {
      affine.store %x, %A[%i, %j] : memref<20x20xi32>
    }
  }
  return
}
func.func @in_an_apply(%A: memref<20x20xi32>, %x: i32, %N: index) {
  affine.for %i = 0 to %N {
    %m = affine.apply affine_map<()[s0] -> (12 floordiv s0)>()[%N]
    affine.for %j = 0 to %m {
      affine.store %x, %A[%i, %j] : memref<20x20xi32>
    }
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-loop-permute=permutation-map=1,0
//| func.func @in_an_operation(%A: memref<20x20xi32>, %x: i32, %N: index) {
//|   %c12 = arith.constant 12 : index
//|   affine.for %i = 0 to %N {
//|     %m = arith.floordivsi %c12, %N : index
//|     affine.for %j = 0 to %m {
//|       affine.store %x, %A[%i, %j] : memref<20x20xi32>
//|     }
//|   }
//|   return
//| }
//| func.func @in_a_bound(%A: memref<20x20xi32>, %x: i32, %N: index) {
//|   affine.for %i = 0 to %N {
//|     affine.for %j = 1 to affine_map<()[s0] -> (12 mod s0)>()[%N] {
//|       affine.store %x, %A[%i, %j] : memref<20x20xi32>
//|     }
//|   }
//|   return
//| }
//| func.func @in_an_apply(%A: memref<20x20xi32>, %x: i32, %N: index) {
//|   affine.for %i = 0 to %N {
//|     %m = affine.apply affine_map<()[s0] -> (12 floordiv s0)>()[%N]
//|     affine.for %j = 0 to %m {
//|       affine.store %x, %A[%i, %j] : memref<20x20xi32>
//|     }
//|   }
//|   return
//| }
//| [stderr]
//| case.mlir:6:3: remark: this loop is not permuted: its bounds cannot be written as affine ones in the new order, or could overflow there
//| case.mlir:15:3: remark: this loop is not permuted: a bound of %j divides by a value that may be 0 where the loops around it do not run
//| case.mlir:23:3: remark: this loop is not permuted: its bounds cannot be written as affine ones in the new order, or could overflow there
//| [status 0]
//|
//| > Run: for p in permute=permutation-map=1,0 tile=tile-sizes=0,4 tile=tile-size=3 unroll normalize; do affine-lsp opt --affine-loop-$p %s 2>/dev/null >after.mlir; affine-lsp compare %s after.mlir --size N=0 | grep '@in_'; done
//| after.mlir:1: @in_an_operation: same: it is unchanged
//| after.mlir:11: @in_a_bound: same: it is unchanged
//| after.mlir:19: @in_an_apply: same: it is unchanged
//| after.mlir:1: @in_an_operation: agrees: no difference for any data with %N = 0
//| after.mlir:13: @in_a_bound: agrees: no difference for any data with %N = 0
//| after.mlir:23: @in_an_apply: agrees: no difference for any data with %N = 0
//| after.mlir:1: @in_an_operation: same: it is unchanged
//| after.mlir:11: @in_a_bound: same: it is unchanged
//| after.mlir:19: @in_an_apply: same: it is unchanged
//| after.mlir:1: @in_an_operation: agrees: no difference for any data with %N = 0
//| after.mlir:20: @in_a_bound: agrees: no difference for any data with %N = 0
//| after.mlir:38: @in_an_apply: agrees: no difference for any data with %N = 0
//| after.mlir:1: @in_an_operation: same: it is unchanged
//| after.mlir:11: @in_a_bound: agrees: no difference for any data with %N = 0
//| after.mlir:21: @in_an_apply: same: it is unchanged
//| [status 0]
