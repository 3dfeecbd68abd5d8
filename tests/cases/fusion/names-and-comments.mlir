// Three nests become one. Comments stay with their statements, and a name changes only if it clashes.
// Run: affine-lsp opt --distinct-arguments --affine-loop-fusion -i %s && cat %s
// Passes: --affine-loop-fusion
// Keeps: the buffers
// Lacks: affine.for.*affine.for.*affine.for
func.func @chain(%A: memref<24x24xi64>, %B: memref<24x24xi64>, %C: memref<24x24xi64>) {
  // Square.
  affine.for %i = 0 to 20 {
    affine.for %j = 0 to 20 {
      %v = affine.load %A[%i, %j] : memref<24x24xi64>  // once
      %0 = arith.muli %v, %v : i64
      affine.store %0, %B[%i, %j] : memref<24x24xi64>
    }
  }

  // The offset.
  %one = arith.constant 1 : i64
  // Add it.
  affine.for %j = 0 to 20 {
    affine.for %i = 0 to 20 {
      %v = affine.load %B[%j, %i] : memref<24x24xi64>
      // This may wrap.
      %0 = arith.addi %v, %one : i64
      affine.store %0, %C[%j, %i] : memref<24x24xi64>
    }
  }
  affine.for %row = 0 to 20 {
    // Clear the input.
    affine.for %column = 0 to 20 {
      affine.store %one, %A[%row, %column] : memref<24x24xi64>
    }
  } // All is done.
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-loop-fusion
//| func.func @chain(%A: memref<24x24xi64>, %B: memref<24x24xi64>, %C: memref<24x24xi64>) {
//|   %one = arith.constant 1 : i64
//|   affine.for %i = 0 to 20 {
//|     affine.for %j = 0 to 20 {
//|       %v = affine.load %A[%i, %j] : memref<24x24xi64>
//|       %0 = arith.muli %v, %v : i64
//|       affine.store %0, %B[%i, %j] : memref<24x24xi64>
//|       %v_1 = affine.load %B[%i, %j] : memref<24x24xi64>
//|       %v0 = arith.addi %v_1, %one : i64
//|       affine.store %v0, %C[%i, %j] : memref<24x24xi64>
//|       affine.store %one, %A[%i, %j] : memref<24x24xi64>
//|     }
//|   }
//|   return
//| }
//| [status 0]
//|
//| > Run: affine-lsp opt --distinct-arguments --affine-loop-fusion -i %s && cat %s
//| // Three nests become one. Comments stay with their statements, and a name changes only if it clashes.
//| // Run: affine-lsp opt --distinct-arguments --affine-loop-fusion -i %s && cat %s
//| // Passes: --affine-loop-fusion
//| // Keeps: the buffers
//| // Lacks: affine.for.*affine.for.*affine.for
//| func.func @chain(%A: memref<24x24xi64>, %B: memref<24x24xi64>, %C: memref<24x24xi64>) {
//|
//|   // The offset.
//|   %one = arith.constant 1 : i64
//|   // Square.
//|   affine.for %i = 0 to 20 {
//|     affine.for %j = 0 to 20 {
//|       %v = affine.load %A[%i, %j] : memref<24x24xi64>  // once
//|       %0 = arith.muli %v, %v : i64
//|       affine.store %0, %B[%i, %j] : memref<24x24xi64>
//|       // Add it.
//|       %v_1 = affine.load %B[%i, %j] : memref<24x24xi64>
//|       // This may wrap.
//|       %v0 = arith.addi %v_1, %one : i64
//|       affine.store %v0, %C[%i, %j] : memref<24x24xi64>
//|       // Clear the input.
//|       affine.store %one, %A[%i, %j] : memref<24x24xi64>
//|     }
//|   }
//|   // All is done.
//|   return
//| }
//| [status 0]
