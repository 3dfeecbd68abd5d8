// A limit may be the largest index, so it is clamped before anything is added to it.
// Passes: --affine-loop-skew
// Returns: 8
func.func @spread(%A: memref<4x8xi64>, %limit: index) {
  affine.for %t = 1 to 4 {
    affine.for %i = 0 to min affine_map<()[s0] -> (s0, 7)>()[%limit] {
      %x = affine.load %A[%t - 1, %i + 1] : memref<4x8xi64>
      %y = arith.addi %x, %x : i64
      affine.store %y, %A[%t, %i] : memref<4x8xi64>
    }
  }
  return
}
memref.global "private" @grid : memref<4x8xi64> = dense<1>
func.func @main() -> i64 {
  %A = memref.get_global @grid : memref<4x8xi64>
  %none = arith.constant 9223372036854775807 : index
  func.call @spread(%A, %none) : (memref<4x8xi64>, index) -> ()
  %x = affine.load %A[3, 0] : memref<4x8xi64>
  return %x : i64
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-loop-skew
//| func.func @spread(%A: memref<4x8xi64>, %limit: index) {
//|   %i_ub = affine.min affine_map<()[s0] -> (s0, 7)>()[%limit]
//|   affine.for %t = 1 to 4 {
//|     affine.for %i_skew = affine_map<(d0) -> (d0)>(%t) to min affine_map<(d0)[s0] -> (d0 + s0, d0 + 7)>(%t)[%i_ub] {
//|       %i = affine.apply affine_map<(d0, d1) -> (d0 - d1)>(%i_skew, %t)
//|       %x = affine.load %A[%t - 1, %i + 1] : memref<4x8xi64>
//|       %y = arith.addi %x, %x : i64
//|       affine.store %y, %A[%t, %i] : memref<4x8xi64>
//|     }
//|   }
//|   return
//| }
//| memref.global "private" @grid : memref<4x8xi64> = dense<1>
//| func.func @main() -> i64 {
//|   %A = memref.get_global @grid : memref<4x8xi64>
//|   %none = arith.constant 9223372036854775807 : index
//|   call @spread(%A, %none) : (memref<4x8xi64>, index) -> ()
//|   %x = affine.load %A[3, 0] : memref<4x8xi64>
//|   return %x : i64
//| }
//| [status 0]
