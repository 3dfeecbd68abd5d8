// Right result: the scf.for still has the loop annotation.
// Passes: --lower-affine
// Contains: scf.for.*llvm.loop_annotation =
func.func @fill(%m: memref<32xi32>, %x: i32) {
  affine.for %i = 0 to 32 {
    affine.store %x, %m[%i] : memref<32xi32>
  } {llvm.loop_annotation = #llvm.loop_annotation<unroll = <disable = true>>}
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --lower-affine
//| func.func @fill(%m: memref<32xi32>, %x: i32) {
//|   %c0 = arith.constant 0 : index
//|   %c32 = arith.constant 32 : index
//|   %c1 = arith.constant 1 : index
//|   scf.for %i = %c0 to %c32 step %c1 {
//|     memref.store %x, %m[%i] : memref<32xi32>
//|   } {llvm.loop_annotation = #llvm.loop_annotation<unroll = <disable = true>>}
//|   return
//| }
//| [status 0]
