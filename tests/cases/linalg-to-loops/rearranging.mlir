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
