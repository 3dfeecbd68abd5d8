// Right result: refused. The only caller of the private @step passes one buffer twice.
// Returns: 2
// Passes: --affine-loop-permute=permutation-map=1,0
// Refused: the passes change nothing
memref.global "private" @zeros : memref<3x3xi64> = dense<0>
func.func private @step(%A: memref<3x3xi64>, %B: memref<3x3xi64>) {
  %one = arith.constant 1 : i64
  affine.for %i = 1 to 3 {
    affine.for %j = 0 to 2 {
      %v = affine.load %A[%i - 1, %j + 1] : memref<3x3xi64>
      %w = arith.addi %v, %one : i64
      affine.store %w, %B[%i, %j] : memref<3x3xi64>
    }
  }
  return
}
func.func @main() -> i64 {
  %Z = memref.get_global @zeros : memref<3x3xi64>
  call @step(%Z, %Z) : (memref<3x3xi64>, memref<3x3xi64>) -> ()
  %r = affine.load %Z[2, 0] : memref<3x3xi64>
  return %r : i64
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-loop-permute=permutation-map=1,0
//| memref.global "private" @zeros : memref<3x3xi64> = dense<0>
//| func.func private @step(%A: memref<3x3xi64>, %B: memref<3x3xi64>) {
//|   %one = arith.constant 1 : i64
//|   affine.for %i = 1 to 3 {
//|     affine.for %j = 0 to 2 {
//|       %v = affine.load %A[%i - 1, %j + 1] : memref<3x3xi64>
//|       %w = arith.addi %v, %one : i64
//|       affine.store %w, %B[%i, %j] : memref<3x3xi64>
//|     }
//|   }
//|   return
//| }
//| func.func @main() -> i64 {
//|   %Z = memref.get_global @zeros : memref<3x3xi64>
//|   call @step(%Z, %Z) : (memref<3x3xi64>, memref<3x3xi64>) -> ()
//|   %r = affine.load %Z[2, 0] : memref<3x3xi64>
//|   return %r : i64
//| }
//| [stderr]
//| case.mlir:8:3: remark: this loop is not permuted: a call in this file makes %A and %B one buffer; skew first, with --at %i --affine-loop-skew
//| [status 0]
