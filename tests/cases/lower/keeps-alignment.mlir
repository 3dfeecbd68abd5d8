// Right result: the lowered load and store still have alignment 2.
// Passes: --lower-affine
// Contains: memref.load[^\n]*alignment = 2.*memref.store[^\n]*alignment = 2
func.func @packed(%src: memref<6xi64>, %dst: memref<6xi64>) {
  affine.for %i = 0 to 6 {
    %v = affine.load %src[%i] {alignment = 2 : i64} : memref<6xi64>
    affine.store %v, %dst[%i] {alignment = 2 : i64} : memref<6xi64>
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --lower-affine
//| func.func @packed(%src: memref<6xi64>, %dst: memref<6xi64>) {
//|   %c0 = arith.constant 0 : index
//|   %c6 = arith.constant 6 : index
//|   %c1 = arith.constant 1 : index
//|   scf.for %i = %c0 to %c6 step %c1 {
//|     %v = memref.load %src[%i] {alignment = 2 : i64} : memref<6xi64>
//|     memref.store %v, %dst[%i] {alignment = 2 : i64} : memref<6xi64>
//|   }
//|   return
//| }
//| [status 0]
