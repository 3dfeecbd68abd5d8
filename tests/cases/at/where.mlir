// A line is one of the input even after a pass has moved it, and a name may be one that a pass made.
// Run: affine-lsp opt --distinct-arguments --at %i --affine-loop-tile=tile-size=4 --at 17 --affine-loop-unroll=unroll-factor=2 %s
// Run: affine-lsp opt --distinct-arguments --at %t --affine-loop-unroll=unroll-factor=-1 --affine-loop-normalize %s
// Run: affine-lsp opt --at @second --affine-loop-tile=tile-size=4 --at %k_tile --affine-loop-normalize %s
// Run: affine-lsp opt --at %i --lower-affine --at all --affine-parallelize %s
func.func @first(%A: memref<8xf32>, %x: f32) {
  affine.for %t = 0 to 2 {
    affine.for %i = 0 to 8 {
      affine.store %x, %A[%i] : memref<8xf32>
    }
  }
  return
}

func.func @second(%A: memref<8xf32>, %x: f32) {
  // This is line 16.
  affine.for %k = 0 to 8 {
    affine.store %x, %A[%k] : memref<8xf32>
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Run: affine-lsp opt --distinct-arguments --at %i --affine-loop-tile=tile-size=4 --at 17 --affine-loop-unroll=unroll-factor=2 %s
//| func.func @first(%A: memref<8xf32>, %x: f32) {
//|   affine.for %t = 0 to 2 {
//|     affine.for %i_tile = 0 to 8 step 4 {
//|       affine.for %i = affine_map<(d0) -> (d0)>(%i_tile) to affine_map<(d0) -> (d0 + 4)>(%i_tile) {
//|         affine.store %x, %A[%i] : memref<8xf32>
//|       }
//|     }
//|   }
//|   return
//| }
//| func.func @second(%A: memref<8xf32>, %x: f32) {
//|   affine.for %k = 0 to 8 step 2 {
//|     affine.store %x, %A[%k] : memref<8xf32>
//|     %k_1 = affine.apply affine_map<(d0) -> (d0 + 1)>(%k)
//|     affine.store %x, %A[%k_1] : memref<8xf32>
//|   }
//|   return
//| }
//| [status 0]
//|
//| > Run: affine-lsp opt --distinct-arguments --at %t --affine-loop-unroll=unroll-factor=-1 --affine-loop-normalize %s
//| func.func @first(%A: memref<8xf32>, %x: f32) {
//|   affine.for %i = 0 to 8 {
//|     affine.store %x, %A[%i] : memref<8xf32>
//|   }
//|   affine.for %i = 0 to 8 {
//|     affine.store %x, %A[%i] : memref<8xf32>
//|   }
//|   return
//| }
//| func.func @second(%A: memref<8xf32>, %x: f32) {
//|   affine.for %k = 0 to 8 {
//|     affine.store %x, %A[%k] : memref<8xf32>
//|   }
//|   return
//| }
//| [stderr]
//| case.mlir:1:1: remark: --affine-loop-normalize changed nothing: no affine loop has a lower bound other than 0 or a step other than 1 (with --at %t)
//| [status 0]
//|
//| > Run: affine-lsp opt --at @second --affine-loop-tile=tile-size=4 --at %k_tile --affine-loop-normalize %s
//| func.func @first(%A: memref<8xf32>, %x: f32) {
//|   affine.for %t = 0 to 2 {
//|     affine.for %i = 0 to 8 {
//|       affine.store %x, %A[%i] : memref<8xf32>
//|     }
//|   }
//|   return
//| }
//| func.func @second(%A: memref<8xf32>, %x: f32) {
//|   affine.for %k_tile_n = 0 to 2 {
//|     %k_tile = affine.apply affine_map<(d0) -> (d0 * 4)>(%k_tile_n)
//|     affine.for %k_n = 0 to 4 {
//|       %k = affine.apply affine_map<(d0, d1) -> (d0 + d1)>(%k_tile, %k_n)
//|       affine.store %x, %A[%k] : memref<8xf32>
//|     }
//|   }
//|   return
//| }
//| [status 0]
//|
//| > Run: affine-lsp opt --at %i --lower-affine --at all --affine-parallelize %s
//| func.func @first(%A: memref<8xf32>, %x: f32) {
//|   affine.for %t = 0 to 2 {
//|     %c0 = arith.constant 0 : index
//|     %c8 = arith.constant 8 : index
//|     %c1 = arith.constant 1 : index
//|     scf.for %i = %c0 to %c8 step %c1 {
//|       memref.store %x, %A[%i] : memref<8xf32>
//|     }
//|   }
//|   return
//| }
//| func.func @second(%A: memref<8xf32>, %x: f32) {
//|   affine.parallel (%k) = (0) to (8) {
//|     affine.store %x, %A[%k] : memref<8xf32>
//|   }
//|   return
//| }
//| [stderr]
//| case.mlir:7:3: remark: this loop is not made parallel: %A[0] is written when %t = 0, %i = 0 and when %t = 1, %i = 0; the distance is (1, 0)
//| [status 0]
