// A negative power of zero divides by zero, so it stays under its condition.
// Passes: --affine-loop-invariant-code-motion
func.func @power(%B: memref<8xi32>, %n: index) {
  %m = arith.constant -1 : i32
  %x = arith.index_cast %n : index to i32
  affine.for %i = 0 to 8 {
    affine.if affine_set<()[s0] : (s0 - 1 >= 0)>()[%n] {
      %q = math.ipowi %x, %m : i32
      affine.store %q, %B[%i] : memref<8xi32>
    }
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-loop-invariant-code-motion
//| func.func @power(%B: memref<8xi32>, %n: index) {
//|   %m = arith.constant -1 : i32
//|   %x = arith.index_cast %n : index to i32
//|   affine.for %i = 0 to 8 {
//|     affine.if affine_set<()[s0] : (s0 - 1 >= 0)>()[%n] {
//|       %q = math.ipowi %x, %m : i32
//|       affine.store %q, %B[%i] : memref<8xi32>
//|     }
//|   }
//|   return
//| }
//| [stderr]
//| case.mlir:1:1: remark: --affine-loop-invariant-code-motion changed nothing: no affine loop holds anything that is invariant
//| [status 0]
