// The second nest reads row %j of %B, so that loop is brought outside and fused. In the other
// function the innermost loop would have to leave, and two accesses would get a stride.
// Run: affine-lsp opt --distinct-arguments --affine-loop-fusion -i %s && cat %s
// Passes: --affine-loop-fusion
// Keeps: the buffers
// Changed: the first two nests are fused
func.func @scale_then_multiply(%A: memref<24x24xi64>, %B: memref<24x24xi64>, %C: memref<24x24xi64>) {
  affine.for %i = 0 to 24 {
    affine.for %j = 0 to 24 {
      %v = affine.load %B[%i, %j] : memref<24x24xi64>
      %twice = arith.addi %v, %v : i64
      affine.store %twice, %B[%i, %j] : memref<24x24xi64>
    }
  }
  // The product.
  affine.for %i = 0 to 24 {
    affine.for %j = 0 to 24 {
      affine.for %k = 0 to 24 {
        %a = affine.load %A[%i, %j] : memref<24x24xi64>
        %b = affine.load %B[%j, %k] : memref<24x24xi64>
        %c = affine.load %C[%i, %k] : memref<24x24xi64>
        %p = arith.muli %a, %b : i64
        %s = arith.addi %c, %p : i64
        affine.store %s, %C[%i, %k] : memref<24x24xi64>
      }
    }
  }
  return
}
func.func @by_last_row(%A: memref<24x24xi64>, %B: memref<24x24xi64>, %C: memref<24x24xi64>) {
  affine.for %i = 0 to 24 {
    affine.for %j = 0 to 24 {
      %v = affine.load %A[%i, %j] : memref<24x24xi64>
      affine.store %v, %B[%i, %j] : memref<24x24xi64>
    }
  }
  affine.for %i = 0 to 24 {
    affine.for %j = 0 to 24 {
      %v = affine.load %B[23, %j] : memref<24x24xi64>
      affine.store %v, %C[%i, %j] : memref<24x24xi64>
    }
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-loop-fusion
//| func.func @scale_then_multiply(%A: memref<24x24xi64>, %B: memref<24x24xi64>, %C: memref<24x24xi64>) {
//|   affine.for %i = 0 to 24 {
//|     affine.for %j = 0 to 24 {
//|       %v = affine.load %B[%i, %j] : memref<24x24xi64>
//|       %twice = arith.addi %v, %v : i64
//|       affine.store %twice, %B[%i, %j] : memref<24x24xi64>
//|     }
//|     affine.for %i_1 = 0 to 24 {
//|       affine.for %k = 0 to 24 {
//|         %a = affine.load %A[%i_1, %i] : memref<24x24xi64>
//|         %b = affine.load %B[%i, %k] : memref<24x24xi64>
//|         %c = affine.load %C[%i_1, %k] : memref<24x24xi64>
//|         %p = arith.muli %a, %b : i64
//|         %s = arith.addi %c, %p : i64
//|         affine.store %s, %C[%i_1, %k] : memref<24x24xi64>
//|       }
//|     }
//|   }
//|   return
//| }
//| func.func @by_last_row(%A: memref<24x24xi64>, %B: memref<24x24xi64>, %C: memref<24x24xi64>) {
//|   affine.for %i = 0 to 24 {
//|     affine.for %j = 0 to 24 {
//|       %v = affine.load %A[%i, %j] : memref<24x24xi64>
//|       affine.store %v, %B[%i, %j] : memref<24x24xi64>
//|     }
//|   }
//|   affine.for %i = 0 to 24 {
//|     affine.for %j = 0 to 24 {
//|       %v = affine.load %B[23, %j] : memref<24x24xi64>
//|       affine.store %v, %C[%i, %j] : memref<24x24xi64>
//|     }
//|   }
//|   return
//| }
//| [stderr]
//| case.mlir:16:3: remark: this loop is not fused with the loop before it: %B[0, 17] is written when %i = 0, %j = 17 and then read when %i = 0, %j = 0, %k = 17; no shift by up to 16 steps keeps that order
//| case.mlir:17:5: remark: this loop is moved outside %i, so that it can be fused
//| case.mlir:37:3: remark: this loop is not fused with the loop before it: %B[23, 0] is written when %i = 23, %j = 0 and then read when %i = 0, %j = 0; no shift by up to 16 steps keeps that order
//| [status 0]
//|
//| > Run: affine-lsp opt --distinct-arguments --affine-loop-fusion -i %s && cat %s
//| // The second nest reads row %j of %B, so that loop is brought outside and fused. In the other
//| // function the innermost loop would have to leave, and two accesses would get a stride.
//| // Run: affine-lsp opt --distinct-arguments --affine-loop-fusion -i %s && cat %s
//| // Passes: --affine-loop-fusion
//| // Keeps: the buffers
//| // Changed: the first two nests are fused
//| func.func @scale_then_multiply(%A: memref<24x24xi64>, %B: memref<24x24xi64>, %C: memref<24x24xi64>) {
//|   affine.for %i = 0 to 24 {
//|     affine.for %j = 0 to 24 {
//|       %v = affine.load %B[%i, %j] : memref<24x24xi64>
//|       %twice = arith.addi %v, %v : i64
//|       affine.store %twice, %B[%i, %j] : memref<24x24xi64>
//|     }
//|     // The product.
//|     affine.for %i_1 = 0 to 24 {
//|       affine.for %k = 0 to 24 {
//|         %a = affine.load %A[%i_1, %i] : memref<24x24xi64>
//|         %b = affine.load %B[%i, %k] : memref<24x24xi64>
//|         %c = affine.load %C[%i_1, %k] : memref<24x24xi64>
//|         %p = arith.muli %a, %b : i64
//|         %s = arith.addi %c, %p : i64
//|         affine.store %s, %C[%i_1, %k] : memref<24x24xi64>
//|       }
//|     }
//|   }
//|   return
//| }
//| func.func @by_last_row(%A: memref<24x24xi64>, %B: memref<24x24xi64>, %C: memref<24x24xi64>) {
//|   affine.for %i = 0 to 24 {
//|     affine.for %j = 0 to 24 {
//|       %v = affine.load %A[%i, %j] : memref<24x24xi64>
//|       affine.store %v, %B[%i, %j] : memref<24x24xi64>
//|     }
//|   }
//|   affine.for %i = 0 to 24 {
//|     affine.for %j = 0 to 24 {
//|       %v = affine.load %B[23, %j] : memref<24x24xi64>
//|       affine.store %v, %C[%i, %j] : memref<24x24xi64>
//|     }
//|   }
//|   return
//| }
//| [stderr]
//| case.mlir:16:3: remark: this loop is not fused with the loop before it: %B[0, 17] is written when %i = 0, %j = 17 and then read when %i = 0, %j = 0, %k = 17; no shift by up to 16 steps keeps that order
//| case.mlir:17:5: remark: this loop is moved outside %i, so that it can be fused
//| case.mlir:37:3: remark: this loop is not fused with the loop before it: %B[23, 0] is written when %i = 23, %j = 0 and then read when %i = 0, %j = 0; no shift by up to 16 steps keeps that order
//| [status 0]
