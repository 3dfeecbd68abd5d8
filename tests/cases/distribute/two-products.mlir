// The inner loops are distributed first, so each statement ends in a perfect nest.
// Run: affine-lsp opt --distinct-arguments --affine-loop-distribute -i %s && cat %s
// Passes: --affine-loop-distribute
// Keeps: the buffers
// Contains: affine.for %i.*affine.for %i
func.func @product(%A: memref<24x24xi64>, %B: memref<24x24xi64>, %C: memref<24x24xi64>) {
  %zero = arith.constant 0 : i64
  // Row by row.
  affine.for %i = 0 to 20 { // of the result
    // The row below.
    %below = affine.apply affine_map<(d0) -> (d0 + 1)>(%i)
    affine.for %j = 0 to 20 {
      affine.store %zero, %C[%below, %j] : memref<24x24xi64> // cleared
      // The dot product.
      affine.for %k = 0 to 20 {
        %a = affine.load %A[%i, %k] : memref<24x24xi64>
        %b = affine.load %B[%k, %j] : memref<24x24xi64>
        %c = affine.load %C[%below, %j] : memref<24x24xi64>
        %p = arith.muli %a, %b : i64
        %s = arith.addi %c, %p : i64
        affine.store %s, %C[%below, %j] : memref<24x24xi64>
      }
    }
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-loop-distribute
//| func.func @product(%A: memref<24x24xi64>, %B: memref<24x24xi64>, %C: memref<24x24xi64>) {
//|   %zero = arith.constant 0 : i64
//|   affine.for %i = 0 to 20 {
//|     %below = affine.apply affine_map<(d0) -> (d0 + 1)>(%i)
//|     affine.for %j = 0 to 20 {
//|       affine.store %zero, %C[%below, %j] : memref<24x24xi64>
//|     }
//|   }
//|   affine.for %i = 0 to 20 {
//|     %below = affine.apply affine_map<(d0) -> (d0 + 1)>(%i)
//|     affine.for %j = 0 to 20 {
//|       affine.for %k = 0 to 20 {
//|         %a = affine.load %A[%i, %k] : memref<24x24xi64>
//|         %b = affine.load %B[%k, %j] : memref<24x24xi64>
//|         %c = affine.load %C[%below, %j] : memref<24x24xi64>
//|         %p = arith.muli %a, %b : i64
//|         %s = arith.addi %c, %p : i64
//|         affine.store %s, %C[%below, %j] : memref<24x24xi64>
//|       }
//|     }
//|   }
//|   return
//| }
//| [status 0]
//|
//| > Run: affine-lsp opt --distinct-arguments --affine-loop-distribute -i %s && cat %s
//| // The inner loops are distributed first, so each statement ends in a perfect nest.
//| // Run: affine-lsp opt --distinct-arguments --affine-loop-distribute -i %s && cat %s
//| // Passes: --affine-loop-distribute
//| // Keeps: the buffers
//| // Contains: affine.for %i.*affine.for %i
//| func.func @product(%A: memref<24x24xi64>, %B: memref<24x24xi64>, %C: memref<24x24xi64>) {
//|   %zero = arith.constant 0 : i64
//|   // Row by row.
//|   affine.for %i = 0 to 20 { // of the result
//|     // The row below.
//|     %below = affine.apply affine_map<(d0) -> (d0 + 1)>(%i)
//|     affine.for %j = 0 to 20 {
//|       affine.store %zero, %C[%below, %j] : memref<24x24xi64> // cleared
//|     }
//|   }
//|   affine.for %i = 0 to 20 {
//|     %below = affine.apply affine_map<(d0) -> (d0 + 1)>(%i)
//|     affine.for %j = 0 to 20 {
//|       // The dot product.
//|       affine.for %k = 0 to 20 {
//|         %a = affine.load %A[%i, %k] : memref<24x24xi64>
//|         %b = affine.load %B[%k, %j] : memref<24x24xi64>
//|         %c = affine.load %C[%below, %j] : memref<24x24xi64>
//|         %p = arith.muli %a, %b : i64
//|         %s = arith.addi %c, %p : i64
//|         affine.store %s, %C[%below, %j] : memref<24x24xi64>
//|       }
//|     }
//|   }
//|   return
//| }
//| [status 0]
