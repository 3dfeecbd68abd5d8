// A parallel loop is divided where another comes between its variables.
// Passes: --affine-loop-permute=permutation-map=0,2,1
// Contains: affine.parallel \(%i\).*affine.for %k.*affine.parallel \(%j\)
// Keeps: the buffers
func.func @product(%A: memref<20x20xi64>, %C: memref<20x20xi64>) {
  affine.parallel (%i, %j) = (0, 0) to (20, 20) {
    affine.for %k = 0 to 20 {
      %a = affine.load %A[%k, %j] : memref<20x20xi64>
      %c = affine.load %C[%i, %j] : memref<20x20xi64>
      %d = arith.subi %a, %c : i64
      affine.store %d, %C[%i, %j] : memref<20x20xi64>
    }
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-loop-permute=permutation-map=0,2,1
//| func.func @product(%A: memref<20x20xi64>, %C: memref<20x20xi64>) {
//|   affine.parallel (%i) = (0) to (20) {
//|     affine.for %k = 0 to 20 {
//|       affine.parallel (%j) = (0) to (20) {
//|         %a = affine.load %A[%k, %j] : memref<20x20xi64>
//|         %c = affine.load %C[%i, %j] : memref<20x20xi64>
//|         %d = arith.subi %a, %c : i64
//|         affine.store %d, %C[%i, %j] : memref<20x20xi64>
//|       }
//|     }
//|   }
//|   return
//| }
//| [status 0]
