// Each lane reads what the lane before it wrote last, in an inner loop whose step is not known.
// Passes: --affine-super-vectorize=virtual-vector-size=4
// Refused: the lanes would read too early
func.func @chain(%A: memref<20xi32>, %B: memref<20xi32>, %end: index, %step: index) {
  %c0 = arith.constant 0 : index
  affine.for %i = 1 to 17 {
    scf.for %k = %c0 to %end step %step {
      %n = arith.index_cast %k : index to i32
      affine.store %n, %A[%i] : memref<20xi32>
      %x = affine.load %A[%i - 1] : memref<20xi32>
      %y = affine.load %B[%i] : memref<20xi32>
      %sum = arith.addi %x, %y : i32
      affine.store %sum, %B[%i] : memref<20xi32>
    }
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-super-vectorize=virtual-vector-size=4
//| func.func @chain(%A: memref<20xi32>, %B: memref<20xi32>, %end: index, %step: index) {
//|   %c0 = arith.constant 0 : index
//|   affine.for %i = 1 to 17 {
//|     scf.for %k = %c0 to %end step %step {
//|       %n = arith.index_cast %k : index to i32
//|       affine.store %n, %A[%i] : memref<20xi32>
//|       %x = affine.load %A[%i - 1] : memref<20xi32>
//|       %y = affine.load %B[%i] : memref<20xi32>
//|       %sum = arith.addi %x, %y : i32
//|       affine.store %sum, %B[%i] : memref<20xi32>
//|     }
//|   }
//|   return
//| }
//| [stderr]
//| case.mlir:6:3: remark: this loop is not vectorized: it is not known when the scf.for around it runs its body
//| [status 0]
