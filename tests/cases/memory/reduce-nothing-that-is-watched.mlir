// It is no reduction if a partial result is used, the operations differ, or a branch drops the value.
// Passes: --affine-parallelize=parallel-reductions
// Refused: none is a reduction
func.func @prefix_sums(%A: memref<8xi32>, %S: memref<i32>) {
  affine.for %i = 0 to 8 {
    %a = affine.load %A[%i] : memref<8xi32>
    %sum = affine.load %S[] : memref<i32>
    %more = arith.addi %sum, %a : i32
    affine.store %more, %S[] : memref<i32>
    affine.store %more, %A[%i] : memref<8xi32>
  }
  return
}

func.func @horner(%A: memref<8xi32>, %S: memref<i32>, %x: i32) {
  affine.for %i = 0 to 8 {
    %a = affine.load %A[%i] : memref<8xi32>
    %sum = affine.load %S[] : memref<i32>
    %times = arith.muli %sum, %x : i32
    %more = arith.addi %times, %a : i32
    affine.store %more, %S[] : memref<i32>
  }
  return
}

func.func @sums_itself(%A: memref<8xi32>) {
  affine.for %i = 0 to 8 {
    %a = affine.load %A[%i] : memref<8xi32>
    %sum = affine.load %A[4] : memref<8xi32>
    %more = arith.addi %sum, %a : i32
    affine.store %more, %A[4] : memref<8xi32>
  }
  return
}

func.func @restarts(%x: i32) -> i32 {
  %last = affine.for %i = 0 to 8 iter_args(%sum = %x) -> i32 {
    %next = affine.if affine_set<(d0) : (d0 - 4 == 0)>(%i) -> i32 {
      affine.yield %x : i32
    } else {
      %more = arith.addi %sum, %x : i32
      affine.yield %more : i32
    }
    affine.yield %next : i32
  }
  return %last : i32
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-parallelize=parallel-reductions
//| func.func @prefix_sums(%A: memref<8xi32>, %S: memref<i32>) {
//|   affine.for %i = 0 to 8 {
//|     %a = affine.load %A[%i] : memref<8xi32>
//|     %sum = affine.load %S[] : memref<i32>
//|     %more = arith.addi %sum, %a : i32
//|     affine.store %more, %S[] : memref<i32>
//|     affine.store %more, %A[%i] : memref<8xi32>
//|   }
//|   return
//| }
//| func.func @horner(%A: memref<8xi32>, %S: memref<i32>, %x: i32) {
//|   affine.for %i = 0 to 8 {
//|     %a = affine.load %A[%i] : memref<8xi32>
//|     %sum = affine.load %S[] : memref<i32>
//|     %times = arith.muli %sum, %x : i32
//|     %more = arith.addi %times, %a : i32
//|     affine.store %more, %S[] : memref<i32>
//|   }
//|   return
//| }
//| func.func @sums_itself(%A: memref<8xi32>) {
//|   affine.for %i = 0 to 8 {
//|     %a = affine.load %A[%i] : memref<8xi32>
//|     %sum = affine.load %A[4] : memref<8xi32>
//|     %more = arith.addi %sum, %a : i32
//|     affine.store %more, %A[4] : memref<8xi32>
//|   }
//|   return
//| }
//| func.func @restarts(%x: i32) -> i32 {
//|   %last = affine.for %i = 0 to 8 iter_args(%sum = %x) -> (i32) {
//|     %next = affine.if affine_set<(d0) : (d0 - 4 == 0)>(%i) -> i32 {
//|       affine.yield %x : i32
//|     } else {
//|       %more = arith.addi %sum, %x : i32
//|       affine.yield %more : i32
//|     }
//|     affine.yield %next : i32
//|   }
//|   return %last : i32
//| }
//| [stderr]
//| case.mlir:5:3: remark: this loop is not made parallel: %S[] is written when %i = 0 and read when %i = 1; the distance is 1 to 7
//| case.mlir:16:3: remark: this loop is not made parallel: %S[] is written when %i = 0 and read when %i = 1; the distance is 1 to 7
//| case.mlir:27:3: remark: this loop is not made parallel: %A[4] is written when %i = 0 and read when %i = 1; the least distance is 1 to 7, and there are others
//| case.mlir:37:11: remark: this loop is not made parallel: %sum passes from each iteration to the next, and is no reduction
//| [status 0]
