// Each operation leaves as many loops as it can, with its comments. A name changes only if it clashes.
// Run: affine-lsp opt --distinct-arguments --affine-loop-invariant-code-motion -i %s && cat %s
// Passes: --affine-loop-invariant-code-motion
// Keeps: the buffers
func.func @scale(%A: memref<8x8xi32>, %B: memref<8x8xi32>, %C: memref<8xi32>) {
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 8 {
      %two = arith.constant 2 : i32
      // The weight of the row.
      %w = affine.load %C[%i] : memref<8xi32>
      %total = affine.for %k = 0 to 8 iter_args(%sum = %w) -> i32 {
        %a = affine.load %A[%i, %k] : memref<8x8xi32>
        %next = arith.addi %sum, %a : i32
        affine.yield %next : i32
      }
      %edge = affine.if affine_set<(d0) : (d0 == 0)>(%i) -> i32 {
        %corner = affine.load %A[0, 0] : memref<8x8xi32>
        affine.yield %corner : i32
      } else {
        affine.yield %total : i32
      }
      affine.if affine_set<(d0) : (d0 - 1 >= 0)>(%j) {
        %x = arith.muli %edge, %two : i32 // twice
        %left = affine.load %A[%i, 0] : memref<8x8xi32>
        %y = arith.addi %x, %left : i32
        affine.store %y, %B[%i, %j] : memref<8x8xi32>
      }
    }
  }
  affine.parallel (%i) = (1) to (8) {
    %two = affine.load %C[0] : memref<8xi32>
    affine.store %two, %C[%i] : memref<8xi32>
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-loop-invariant-code-motion
//| func.func @scale(%A: memref<8x8xi32>, %B: memref<8x8xi32>, %C: memref<8xi32>) {
//|   %two_1 = arith.constant 2 : i32
//|   affine.for %i = 0 to 8 {
//|     %w = affine.load %C[%i] : memref<8xi32>
//|     %total = affine.for %k = 0 to 8 iter_args(%sum = %w) -> (i32) {
//|       %a = affine.load %A[%i, %k] : memref<8x8xi32>
//|       %next = arith.addi %sum, %a : i32
//|       affine.yield %next : i32
//|     }
//|     %edge = affine.if affine_set<(d0) : (d0 == 0)>(%i) -> i32 {
//|       %corner = affine.load %A[0, 0] : memref<8x8xi32>
//|       affine.yield %corner : i32
//|     } else {
//|       affine.yield %total : i32
//|     }
//|     %x = arith.muli %edge, %two_1 : i32
//|     affine.for %j = 0 to 8 {
//|       affine.if affine_set<(d0) : (d0 - 1 >= 0)>(%j) {
//|         %left = affine.load %A[%i, 0] : memref<8x8xi32>
//|         %y = arith.addi %x, %left : i32
//|         affine.store %y, %B[%i, %j] : memref<8x8xi32>
//|       }
//|     }
//|   }
//|   %two = affine.load %C[0] : memref<8xi32>
//|   affine.parallel (%i) = (1) to (8) {
//|     affine.store %two, %C[%i] : memref<8xi32>
//|   }
//|   return
//| }
//| [status 0]
//|
//| > Run: affine-lsp opt --distinct-arguments --affine-loop-invariant-code-motion -i %s && cat %s
//| // Each operation leaves as many loops as it can, with its comments. A name changes only if it clashes.
//| // Run: affine-lsp opt --distinct-arguments --affine-loop-invariant-code-motion -i %s && cat %s
//| // Passes: --affine-loop-invariant-code-motion
//| // Keeps: the buffers
//| func.func @scale(%A: memref<8x8xi32>, %B: memref<8x8xi32>, %C: memref<8xi32>) {
//|   %two_1 = arith.constant 2 : i32
//|   affine.for %i = 0 to 8 {
//|     // The weight of the row.
//|     %w = affine.load %C[%i] : memref<8xi32>
//|     %total = affine.for %k = 0 to 8 iter_args(%sum = %w) -> i32 {
//|       %a = affine.load %A[%i, %k] : memref<8x8xi32>
//|       %next = arith.addi %sum, %a : i32
//|       affine.yield %next : i32
//|     }
//|     %edge = affine.if affine_set<(d0) : (d0 == 0)>(%i) -> i32 {
//|       %corner = affine.load %A[0, 0] : memref<8x8xi32>
//|       affine.yield %corner : i32
//|     } else {
//|       affine.yield %total : i32
//|     }
//|     %x = arith.muli %edge, %two_1 : i32 // twice
//|     affine.for %j = 0 to 8 {
//|       affine.if affine_set<(d0) : (d0 - 1 >= 0)>(%j) {
//|         %left = affine.load %A[%i, 0] : memref<8x8xi32>
//|         %y = arith.addi %x, %left : i32
//|         affine.store %y, %B[%i, %j] : memref<8x8xi32>
//|       }
//|     }
//|   }
//|   %two = affine.load %C[0] : memref<8xi32>
//|   affine.parallel (%i) = (1) to (8) {
//|     affine.store %two, %C[%i] : memref<8xi32>
//|   }
//|   return
//| }
//| [status 0]
