// What may trap leaves only a loop that is sure to get to it.
// Passes: --affine-loop-invariant-code-motion
func.func @may_not_run(%A: memref<?xi32>, %B: memref<?xi32>, %N: index, %x: i32, %y: i32) {
  affine.for %i = 0 to %N {
    %seven = arith.constant 7 : i32
    %safe = arith.remsi %x, %seven : i32
    %rest = arith.remsi %safe, %y : i32
    %first = affine.load %A[0] : memref<?xi32>
    %sum = arith.addi %rest, %first : i32
    affine.store %sum, %B[%i] : memref<?xi32>
  }
  return
}

func.func @runs_if_reached(%A: memref<?xi32>, %B: memref<?x?xi32>, %N: index) {
  affine.for %i = 0 to %N {
    affine.for %j = 0 to %N {
      %a = affine.load %A[%i] : memref<?xi32>
      affine.store %a, %B[%i, %j] : memref<?x?xi32>
    }
  }
  return
}

func.func @asserted(%B: memref<8xi32>, %x: i32, %y: i32, %isValid: i1) {
  affine.for %i = 0 to 8 {
    cf.assert %isValid, "the divisor is zero"
    %q = arith.divsi %x, %y : i32
    affine.store %q, %B[%i] : memref<8xi32>
  }
  return
}

func.func @symbolic_divisor(%B: memref<?xindex>, %N: index) {
  affine.for %i = 0 to %N {
    %share = affine.apply affine_map<()[s0] -> (100 floordiv s0)>()[%N]
    affine.store %share, %B[%i] : memref<?xindex>
  }
  return
}

func.func @long(%B: memref<?xi32>, %N: index, %M: index, %x: i32) {
  affine.for %i = 0 to %N {
    %power = affine.for %k = 0 to %M iter_args(%p = %x) -> i32 {
      %next = arith.muli %p, %x : i32
      affine.yield %next : i32
    }
    affine.store %power, %B[%i] : memref<?xi32>
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-loop-invariant-code-motion
//| func.func @may_not_run(%A: memref<?xi32>, %B: memref<?xi32>, %N: index, %x: i32, %y: i32) {
//|   %seven = arith.constant 7 : i32
//|   %safe = arith.remsi %x, %seven : i32
//|   affine.for %i = 0 to %N {
//|     %rest = arith.remsi %safe, %y : i32
//|     %first = affine.load %A[0] : memref<?xi32>
//|     %sum = arith.addi %rest, %first : i32
//|     affine.store %sum, %B[%i] : memref<?xi32>
//|   }
//|   return
//| }
//| func.func @runs_if_reached(%A: memref<?xi32>, %B: memref<?x?xi32>, %N: index) {
//|   affine.for %i = 0 to %N {
//|     %a = affine.load %A[%i] : memref<?xi32>
//|     affine.for %j = 0 to %N {
//|       affine.store %a, %B[%i, %j] : memref<?x?xi32>
//|     }
//|   }
//|   return
//| }
//| func.func @asserted(%B: memref<8xi32>, %x: i32, %y: i32, %isValid: i1) {
//|   affine.for %i = 0 to 8 {
//|     cf.assert %isValid, "the divisor is zero"
//|     %q = arith.divsi %x, %y : i32
//|     affine.store %q, %B[%i] : memref<8xi32>
//|   }
//|   return
//| }
//| func.func @symbolic_divisor(%B: memref<?xindex>, %N: index) {
//|   affine.for %i = 0 to %N {
//|     %share = affine.apply affine_map<()[s0] -> (100 floordiv s0)>()[%N]
//|     affine.store %share, %B[%i] : memref<?xindex>
//|   }
//|   return
//| }
//| func.func @long(%B: memref<?xi32>, %N: index, %M: index, %x: i32) {
//|   affine.for %i = 0 to %N {
//|     %power = affine.for %k = 0 to %M iter_args(%p = %x) -> (i32) {
//|       %next = arith.muli %p, %x : i32
//|       affine.yield %next : i32
//|     }
//|     affine.store %power, %B[%i] : memref<?xi32>
//|   }
//|   return
//| }
//| [stderr]
//| case.mlir:4:3: remark: the invariant arith.remsi stays in this loop: it may trap, and the loop may not run
//| case.mlir:26:3: remark: the invariant arith.divsi stays in this loop: it may trap, and the cf.assert before it may stop the program
//| case.mlir:35:3: remark: the invariant affine.apply stays in this loop: it may trap, and the loop may not run
//| case.mlir:43:3: remark: the invariant affine.for stays in this loop: it may trap or take long, and the loop may not run
//| [status 0]
