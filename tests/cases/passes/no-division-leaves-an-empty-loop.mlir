// When %N is 0 no division runs, so none may be moved out of the loop over %i.
// Passes: --affine-loop-permute=permutation-map=1,0
// Passes: --affine-loop-tile=tile-sizes=0,4
// Passes: --affine-loop-unroll=unroll-factor=2
// Passes: --affine-loop-normalize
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
