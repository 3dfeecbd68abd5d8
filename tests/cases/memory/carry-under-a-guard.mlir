// An element is touched only if the loop would have touched it. A store just before shows that it may be.
// Run: affine-lsp opt --distinct-arguments --affine-scalrep -i %s && cat %s
// Passes: --affine-scalrep
// Keeps: the buffers
func.func @sums(%A: memref<20x20xi32>, %S: memref<20xi32>, %N: index) {
  // All of the matrix.
  affine.for %i = 0 to %N {
    affine.for %j = 2 to %N {
      %a = affine.load %A[%i, %j] : memref<20x20xi32>
      %sum = affine.load %S[symbol(%N) - 3] : memref<20xi32> // the sum so far
      %more = arith.addi %sum, %a : i32
      // Write it back.
      affine.store %more, %S[symbol(%N) - 3] : memref<20xi32>
    }
  }
  %one = arith.constant 1 : i32
  affine.store %one, %S[19] : memref<20xi32>
  affine.for %i = 0 to %N {
    %a = affine.load %A[%i, %i] : memref<20x20xi32>
    %0 = affine.load %S[19] : memref<20xi32>
    %1 = arith.muli %0, %a : i32
    affine.store %1, %S[19] : memref<20xi32>
  }
  affine.for %i = 0 to 16 {
    %last = affine.for %j = 0 to affine_map<(d0) -> (d0)>(%i) iter_args(%previous = %one) -> i32 {
      %a = affine.load %A[%i, %j] : memref<20x20xi32>
      %row = affine.load %S[%i] : memref<20xi32>
      %less = arith.subi %row, %previous : i32
      affine.store %less, %S[%i] : memref<20xi32>
      affine.yield %a : i32
    }
    affine.store %last, %A[%i, 19] : memref<20x20xi32>
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-scalrep
//| func.func @sums(%A: memref<20x20xi32>, %S: memref<20xi32>, %N: index) {
//|   affine.if affine_set<()[s0] : (s0 - 1 >= 0, s0 - 3 >= 0)>()[%N] {
//|     %sum_init = affine.load %S[symbol(%N) - 3] : memref<20xi32>
//|     %sum_final = affine.for %i = 0 to %N iter_args(%sum_i = %sum_init) -> (i32) {
//|       %sum_next = affine.for %j = 2 to %N iter_args(%sum = %sum_i) -> (i32) {
//|         %a = affine.load %A[%i, %j] : memref<20x20xi32>
//|         %more = arith.addi %sum, %a : i32
//|         affine.yield %more : i32
//|       }
//|       affine.yield %sum_next : i32
//|     }
//|     affine.store %sum_final, %S[symbol(%N) - 3] : memref<20xi32>
//|   }
//|   %one = arith.constant 1 : i32
//|   %acc_final = affine.for %i = 0 to %N iter_args(%0 = %one) -> (i32) {
//|     %a = affine.load %A[%i, %i] : memref<20x20xi32>
//|     %1 = arith.muli %0, %a : i32
//|     affine.yield %1 : i32
//|   }
//|   affine.store %acc_final, %S[19] : memref<20xi32>
//|   affine.for %i = 0 to 16 {
//|     %last = affine.if affine_set<(d0) : (d0 - 1 >= 0)>(%i) -> i32 {
//|       %row_init = affine.load %S[%i] : memref<20xi32>
//|       %last_part, %row_final = affine.for %j = 0 to affine_map<(d0) -> (d0)>(%i) iter_args(%previous = %one, %row = %row_init) -> (i32, i32) {
//|         %a = affine.load %A[%i, %j] : memref<20x20xi32>
//|         %less = arith.subi %row, %previous : i32
//|         affine.yield %a, %less : i32, i32
//|       }
//|       affine.store %row_final, %S[%i] : memref<20xi32>
//|       affine.yield %last_part : i32
//|     } else {
//|       affine.yield %one : i32
//|     }
//|     affine.store %last, %A[%i, 19] : memref<20x20xi32>
//|   }
//|   return
//| }
//| [status 0]
//|
//| > Run: affine-lsp opt --distinct-arguments --affine-scalrep -i %s && cat %s
//| // An element is touched only if the loop would have touched it. A store just before shows that it may be.
//| // Run: affine-lsp opt --distinct-arguments --affine-scalrep -i %s && cat %s
//| // Passes: --affine-scalrep
//| // Keeps: the buffers
//| func.func @sums(%A: memref<20x20xi32>, %S: memref<20xi32>, %N: index) {
//|   // All of the matrix.
//|   affine.if affine_set<()[s0] : (s0 - 1 >= 0, s0 - 3 >= 0)>()[%N] {
//|     %sum_init = affine.load %S[symbol(%N) - 3] : memref<20xi32> // the sum so far
//|     %sum_final = affine.for %i = 0 to %N iter_args(%sum_i = %sum_init) -> (i32) {
//|       %sum_next = affine.for %j = 2 to %N iter_args(%sum = %sum_i) -> (i32) {
//|         %a = affine.load %A[%i, %j] : memref<20x20xi32>
//|         %more = arith.addi %sum, %a : i32
//|         affine.yield %more : i32
//|       }
//|       affine.yield %sum_next : i32
//|     }
//|     // Write it back.
//|     affine.store %sum_final, %S[symbol(%N) - 3] : memref<20xi32>
//|   }
//|   %one = arith.constant 1 : i32
//|   %acc_final = affine.for %i = 0 to %N iter_args(%0 = %one) -> (i32) {
//|     %a = affine.load %A[%i, %i] : memref<20x20xi32>
//|     %1 = arith.muli %0, %a : i32
//|     affine.yield %1 : i32
//|   }
//|   affine.store %acc_final, %S[19] : memref<20xi32>
//|   affine.for %i = 0 to 16 {
//|     %last = affine.if affine_set<(d0) : (d0 - 1 >= 0)>(%i) -> i32 {
//|       %row_init = affine.load %S[%i] : memref<20xi32>
//|       %last_part, %row_final = affine.for %j = 0 to affine_map<(d0) -> (d0)>(%i) iter_args(%previous = %one, %row = %row_init) -> (i32, i32) {
//|         %a = affine.load %A[%i, %j] : memref<20x20xi32>
//|         %less = arith.subi %row, %previous : i32
//|         affine.yield %a, %less : i32, i32
//|       }
//|       affine.store %row_final, %S[%i] : memref<20xi32>
//|       affine.yield %last_part : i32
//|     } else {
//|       affine.yield %one : i32
//|     }
//|     affine.store %last, %A[%i, 19] : memref<20x20xi32>
//|   }
//|   return
//| }
//| [status 0]
