// Lanes that write one address would lose an update.
// Passes: --linalg-vectorize --distinct-arguments
// Refused: the output overlaps itself
#id = affine_map<(d0) -> (d0)>
func.func @stride_zero(%B: memref<16xi32>, %x: i32) {
  %Z = memref.reinterpret_cast %B to offset: [0], sizes: [8], strides: [0] : memref<16xi32> to memref<8xi32, strided<[0]>>
  linalg.generic {indexing_maps = [#id], iterator_types = ["parallel"]} outs(%Z : memref<8xi32, strided<[0]>>) {
  ^bb0(%o: i32):
    %t = arith.addi %o, %x : i32
    linalg.yield %t : i32
  }
  return
}

func.func @equal_strides(%A: memref<4x4x3xi32>, %B: memref<16xi32>) {
  %Z = memref.reinterpret_cast %B to offset: [0], sizes: [4, 4], strides: [1, 1] : memref<16xi32> to memref<4x4xi32, strided<[1, 1]>>
  linalg.reduce { arith.addi } ins(%A : memref<4x4x3xi32>) outs(%Z : memref<4x4xi32, strided<[1, 1]>>) dimensions = [2]
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --linalg-vectorize --distinct-arguments
//| #id = affine_map<(d0) -> (d0)>
//| func.func @stride_zero(%B: memref<16xi32>, %x: i32) {
//|   %Z = memref.reinterpret_cast %B to offset: [0], sizes: [8], strides: [0] : memref<16xi32> to memref<8xi32, strided<[0]>>
//|   linalg.generic {indexing_maps = [#id], iterator_types = ["parallel"]} outs(%Z : memref<8xi32, strided<[0]>>) {
//|   ^bb0(%o: i32):
//|     %t = arith.addi %o, %x : i32
//|     linalg.yield %t : i32
//|   }
//|   return
//| }
//| func.func @equal_strides(%A: memref<4x4x3xi32>, %B: memref<16xi32>) {
//|   %Z = memref.reinterpret_cast %B to offset: [0], sizes: [4, 4], strides: [1, 1] : memref<16xi32> to memref<4x4xi32, strided<[1, 1]>>
//|   linalg.reduce { arith.addi } ins(%A : memref<4x4x3xi32>) outs(%Z : memref<4x4xi32, strided<[1, 1]>>) dimensions = [2]
//|   return
//| }
//| [stderr]
//| case.mlir:7:3: remark: this linalg.generic is not vectorized: two elements of %Z may lie at one address
//| case.mlir:17:3: remark: this linalg.reduce is not vectorized: two elements of %Z may lie at one address
//| [status 0]
