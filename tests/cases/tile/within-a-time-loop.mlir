// The time loop stays whole, whether it holds two nests or is the first of a perfect one.
// Passes: --affine-loop-tile=tile-size=6
// Lacks: %t_tile
// Contains: (%i_tile = .*%j_tile = .*){3}
// Keeps: the buffers
func.func @jacobi(%A: memref<20x20xi64>, %B: memref<20x20xi64>) {
  affine.for %t = 0 to 3 {
    affine.for %i = 1 to 19 {
      affine.for %j = 1 to 19 {
        %x = affine.load %A[%i + 1, %j - 1] : memref<20x20xi64>
        affine.store %x, %B[%i, %j] : memref<20x20xi64>
      }
    }
    affine.for %i = 1 to 19 {
      affine.for %j = 1 to 19 {
        %x = affine.load %B[%i, %j] : memref<20x20xi64>
        affine.store %x, %A[%i, %j] : memref<20x20xi64>
      }
    }
  }
  affine.for %t = 0 to 30 {
    affine.for %i = 1 to 19 {
      affine.for %j = 1 to 19 {
        %x = affine.load %A[%i + 1, %j + 1] : memref<20x20xi64>
        affine.store %x, %A[%i, %j] : memref<20x20xi64>
      }
    }
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-loop-tile=tile-size=6
//| func.func @jacobi(%A: memref<20x20xi64>, %B: memref<20x20xi64>) {
//|   affine.for %t = 0 to 3 {
//|     affine.for %i_tile = 1 to 19 step 6 {
//|       affine.for %j_tile = 1 to 19 step 6 {
//|         affine.for %i = affine_map<(d0) -> (d0)>(%i_tile) to affine_map<(d0) -> (d0 + 6)>(%i_tile) {
//|           affine.for %j = affine_map<(d0) -> (d0)>(%j_tile) to affine_map<(d0) -> (d0 + 6)>(%j_tile) {
//|             %x = affine.load %A[%i + 1, %j - 1] : memref<20x20xi64>
//|             affine.store %x, %B[%i, %j] : memref<20x20xi64>
//|           }
//|         }
//|       }
//|     }
//|     affine.for %i_tile = 1 to 19 step 6 {
//|       affine.for %j_tile = 1 to 19 step 6 {
//|         affine.for %i = affine_map<(d0) -> (d0)>(%i_tile) to affine_map<(d0) -> (d0 + 6)>(%i_tile) {
//|           affine.for %j = affine_map<(d0) -> (d0)>(%j_tile) to affine_map<(d0) -> (d0 + 6)>(%j_tile) {
//|             %x = affine.load %B[%i, %j] : memref<20x20xi64>
//|             affine.store %x, %A[%i, %j] : memref<20x20xi64>
//|           }
//|         }
//|       }
//|     }
//|   }
//|   affine.for %t = 0 to 30 {
//|     affine.for %i_tile = 1 to 19 step 6 {
//|       affine.for %j_tile = 1 to 19 step 6 {
//|         affine.for %i = affine_map<(d0) -> (d0)>(%i_tile) to affine_map<(d0) -> (d0 + 6)>(%i_tile) {
//|           affine.for %j = affine_map<(d0) -> (d0)>(%j_tile) to affine_map<(d0) -> (d0 + 6)>(%j_tile) {
//|             %x = affine.load %A[%i + 1, %j + 1] : memref<20x20xi64>
//|             affine.store %x, %A[%i, %j] : memref<20x20xi64>
//|           }
//|         }
//|       }
//|     }
//|   }
//|   return
//| }
//| [stderr]
//| case.mlir:21:3: remark: only %i and %j are tiled: %A[2, 2] is written when %t = 0, %i = 2, %j = 2 and read when %t = 1, %i = 1, %j = 1; the distance is (1 to 5, -1, -1); skew first, with --at %t --affine-loop-skew
//| [status 0]
