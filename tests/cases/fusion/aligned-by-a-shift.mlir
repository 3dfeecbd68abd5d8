// A shift makes the bounds equal, so nothing is peeled. The triangles then have equal bounds too.
// Passes: --affine-loop-fusion
// Keeps: the buffers
// Lacks: affine.for.*affine.for.*affine.for
func.func @aligned(%A: memref<24x24xi64>, %B: memref<24x24xi64>, %N: index) {
  affine.for %i = 0 to %N {
    affine.for %j = 0 to affine_map<(d0) -> (d0 + 1)>(%i) {
      %v = affine.load %A[%i, %j] : memref<24x24xi64>
      affine.store %v, %B[%i + 1, %j] : memref<24x24xi64>
    }
  }
  affine.for %i = 1 to affine_map<()[s0] -> (s0 + 1)>()[%N] {
    affine.for %j = 0 to affine_map<(d0) -> (d0)>(%i) {
      affine.if affine_set<(d0) : (d0 - 3 >= 0)>(%i) {
        %w = affine.load %B[%i, %j] : memref<24x24xi64>
        affine.store %w, %A[%i - 1, %j] : memref<24x24xi64>
      }
    }
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-loop-fusion
//| func.func @aligned(%A: memref<24x24xi64>, %B: memref<24x24xi64>, %N: index) {
//|   affine.for %i = 0 to %N {
//|     affine.for %j = 0 to affine_map<(d0) -> (d0 + 1)>(%i) {
//|       %v = affine.load %A[%i, %j] : memref<24x24xi64>
//|       affine.store %v, %B[%i + 1, %j] : memref<24x24xi64>
//|       affine.if affine_set<(d0) : (d0 - 2 >= 0)>(%i) {
//|         %w = affine.load %B[%i + 1, %j] : memref<24x24xi64>
//|         affine.store %w, %A[%i, %j] : memref<24x24xi64>
//|       }
//|     }
//|   }
//|   return
//| }
//| [status 0]
