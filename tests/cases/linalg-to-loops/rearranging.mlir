// The order of the operands of a short body matters to a subtraction.
// Passes: --convert-linalg-to-affine-loops
// Lacks: linalg\.
// Keeps: the buffers
func.func @forms(%A: memref<2x3x4xi32>, %B: memref<3x4x2xi32>, %C: memref<3xi32>, %D: memref<2x3xi32>) {
  linalg.transpose ins(%A : memref<2x3x4xi32>) outs(%B : memref<3x4x2xi32>) permutation = [1, 2, 0]
  linalg.reduce { arith.subi } ins(%B : memref<3x4x2xi32>) outs(%C : memref<3xi32>) dimensions = [1, 2]
  linalg.broadcast ins(%C : memref<3xi32>) outs(%D : memref<2x3xi32>) dimensions = [0]
  linalg.map ins(%D : memref<2x3xi32>) outs(%D : memref<2x3xi32>) (%in: i32, %out: i32) {
    %square = arith.muli %in, %in : i32
    linalg.yield %square : i32
  }
  linalg.contract indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>]
      ins(%D, %D : memref<2x3xi32>, memref<2x3xi32>) outs(%C : memref<3xi32>)
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --convert-linalg-to-affine-loops
//| func.func @forms(%A: memref<2x3x4xi32>, %B: memref<3x4x2xi32>, %C: memref<3xi32>, %D: memref<2x3xi32>) {
//|   affine.for %d0 = 0 to 3 {
//|     affine.for %d1 = 0 to 4 {
//|       affine.for %d2 = 0 to 2 {
//|         %element = affine.load %A[%d2, %d0, %d1] : memref<2x3x4xi32>
//|         affine.store %element, %B[%d0, %d1, %d2] : memref<3x4x2xi32>
//|       }
//|     }
//|   }
//|   affine.for %d0 = 0 to 3 {
//|     affine.for %d1 = 0 to 4 {
//|       affine.for %d2 = 0 to 2 {
//|         %element = affine.load %B[%d0, %d1, %d2] : memref<3x4x2xi32>
//|         %element_1 = affine.load %C[%d0] : memref<3xi32>
//|         %subi = arith.subi %element_1, %element : i32
//|         affine.store %subi, %C[%d0] : memref<3xi32>
//|       }
//|     }
//|   }
//|   affine.for %d0 = 0 to 2 {
//|     affine.for %d1 = 0 to 3 {
//|       %element = affine.load %C[%d1] : memref<3xi32>
//|       affine.store %element, %D[%d0, %d1] : memref<2x3xi32>
//|     }
//|   }
//|   affine.for %d0 = 0 to 2 {
//|     affine.for %d1 = 0 to 3 {
//|       %in = affine.load %D[%d0, %d1] : memref<2x3xi32>
//|       %out = affine.load %D[%d0, %d1] : memref<2x3xi32>
//|       %square = arith.muli %in, %in : i32
//|       affine.store %square, %D[%d0, %d1] : memref<2x3xi32>
//|     }
//|   }
//|   affine.for %d0 = 0 to 2 {
//|     affine.for %d1 = 0 to 3 {
//|       %element = affine.load %D[%d0, %d1] : memref<2x3xi32>
//|       %element_1 = affine.load %D[%d0, %d1] : memref<2x3xi32>
//|       %element_2 = affine.load %C[%d1] : memref<3xi32>
//|       %muli = arith.muli %element, %element_1 : i32
//|       %addi = arith.addi %element_2, %muli : i32
//|       affine.store %addi, %C[%d1] : memref<3xi32>
//|     }
//|   }
//|   return
//| }
//| [status 0]
