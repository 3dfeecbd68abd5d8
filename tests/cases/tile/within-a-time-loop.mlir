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
