// The sum is written by an operation that also triples it, so the updates do not commute.
// Passes: --affine-loop-permute=permutation-map=1,0
// Refused: it is no accumulation
#scalar = affine_map<() -> ()>
func.func @f(%A: memref<9xi32>, %S: memref<i32>, %three: i32) {
  affine.for %i = 0 to 3 {
    affine.for %j = 0 to 3 {
      %x = affine.load %A[%i * 3 + %j] : memref<9xi32>
      %s = affine.load %S[] : memref<i32>
      %t = arith.addi %s, %x : i32
      linalg.generic {indexing_maps = [#scalar, #scalar], iterator_types = []} ins(%t : i32) outs(%S : memref<i32>) {
      ^bb0(%in: i32, %out: i32):
        %m = arith.muli %in, %three : i32
        linalg.yield %m : i32
      }
    }
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-loop-permute=permutation-map=1,0
//| #scalar = affine_map<() -> ()>
//| func.func @f(%A: memref<9xi32>, %S: memref<i32>, %three: i32) {
//|   affine.for %i = 0 to 3 {
//|     affine.for %j = 0 to 3 {
//|       %x = affine.load %A[%i * 3 + %j] : memref<9xi32>
//|       %s = affine.load %S[] : memref<i32>
//|       %t = arith.addi %s, %x : i32
//|       linalg.generic {indexing_maps = [#scalar, #scalar], iterator_types = []} ins(%t : i32) outs(%S : memref<i32>) {
//|       ^bb0(%in: i32, %out: i32):
//|         %m = arith.muli %in, %three : i32
//|         linalg.yield %m : i32
//|       }
//|     }
//|   }
//|   return
//| }
//| [stderr]
//| case.mlir:6:3: remark: this loop is not permuted: %S[] is written when %i = 0, %j = 1 and read when %i = 1, %j = 0; the distance is (1 to 2, -2 to -1); skew first, with --at %i --affine-loop-skew
//| [status 0]
