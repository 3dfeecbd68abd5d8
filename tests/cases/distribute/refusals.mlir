// A cycle of dependences, a call, and buffers that may be one each keep a loop whole. So does a
// value that one statement passes to the other, which needs no remark.
// Passes: --affine-loop-distribute
// Refused: the passes change nothing
func.func private @unknown()
func.func @cycle(%A: memref<24xi64>, %B: memref<24xi64>) {
  affine.for %i = 1 to 20 {
    %a = affine.load %A[%i - 1] : memref<24xi64>
    affine.store %a, %B[%i] : memref<24xi64>
    %b = affine.load %B[%i] : memref<24xi64>
    affine.store %b, %A[%i] : memref<24xi64>
  }
  return
}
func.func @call(%A: memref<24xi64>, %x: i64) {
  affine.for %i = 0 to 20 {
    affine.store %x, %A[%i] : memref<24xi64>
    func.call @unknown() : () -> ()
  }
  return
}
func.func @chosen(%A: memref<24xi64>, %B: memref<24xi64>, %first: i1, %x: i64, %y: i64) {
  %either = arith.select %first, %A, %B : memref<24xi64>
  affine.for %i = 0 to 20 {
    affine.store %x, %A[%i] : memref<24xi64>
    affine.store %y, %either[%i + 1] : memref<24xi64>
  }
  return
}
func.func @joined(%A: memref<24xi64>, %B: memref<24xi64>, %C: memref<24xi64>) {
  affine.for %i = 0 to 20 {
    %a = affine.load %A[%i] : memref<24xi64>
    affine.store %a, %B[%i] : memref<24xi64>
    affine.store %a, %C[%i] : memref<24xi64>
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-loop-distribute
//| func.func private @unknown()
//| func.func @cycle(%A: memref<24xi64>, %B: memref<24xi64>) {
//|   affine.for %i = 1 to 20 {
//|     %a = affine.load %A[%i - 1] : memref<24xi64>
//|     affine.store %a, %B[%i] : memref<24xi64>
//|     %b = affine.load %B[%i] : memref<24xi64>
//|     affine.store %b, %A[%i] : memref<24xi64>
//|   }
//|   return
//| }
//| func.func @call(%A: memref<24xi64>, %x: i64) {
//|   affine.for %i = 0 to 20 {
//|     affine.store %x, %A[%i] : memref<24xi64>
//|     func.call @unknown() : () -> ()
//|   }
//|   return
//| }
//| func.func @chosen(%A: memref<24xi64>, %B: memref<24xi64>, %first: i1, %x: i64, %y: i64) {
//|   %either = arith.select %first, %A, %B : memref<24xi64>
//|   affine.for %i = 0 to 20 {
//|     affine.store %x, %A[%i] : memref<24xi64>
//|     affine.store %y, %either[%i + 1] : memref<24xi64>
//|   }
//|   return
//| }
//| func.func @joined(%A: memref<24xi64>, %B: memref<24xi64>, %C: memref<24xi64>) {
//|   affine.for %i = 0 to 20 {
//|     %a = affine.load %A[%i] : memref<24xi64>
//|     affine.store %a, %B[%i] : memref<24xi64>
//|     affine.store %a, %C[%i] : memref<24xi64>
//|   }
//|   return
//| }
//| [stderr]
//| case.mlir:7:3: remark: this loop is not distributed: %A[1] is written when %i = 1 and read when %i = 2; the distance is 1
//| case.mlir:16:3: remark: this loop is not distributed: it is not known what the func.call in it does to memory
//| case.mlir:24:3: remark: this loop is not distributed: %A and %either may be one buffer
//| [status 0]
