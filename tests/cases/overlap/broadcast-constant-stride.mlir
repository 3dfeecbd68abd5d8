// Right result: refused. Both strides are the constant 0, so every subscript is %buf[0].
// Returns: 1234
// Passes: --affine-loop-permute=permutation-map=1,0
// Refused: the passes change nothing
!view = memref<2x2xi64, strided<[?, ?]>>
func.func @main() -> i64 {
  %z = arith.constant 0 : index
  %c0 = arith.constant 0 : i64
  %c10 = arith.constant 10 : i64
  %buf = memref.alloca() : memref<1xi64>
  affine.store %c0, %buf[0] : memref<1xi64>
  %V = memref.reinterpret_cast %buf to offset: [0], sizes: [2, 2], strides: [%z, %z] : memref<1xi64> to !view
  affine.for %i = 0 to 2 {
    affine.for %j = 0 to 2 {
      %k = affine.apply affine_map<(i, j) -> (i * 2 + j + 1)>(%i, %j)
      %d = arith.index_cast %k : index to i64
      %o = affine.load %V[%i, %j] : !view
      %m = arith.muli %o, %c10 : i64
      %s = arith.addi %m, %d : i64
      affine.store %s, %V[%i, %j] : !view
    }
  }
  %r = affine.load %buf[0] : memref<1xi64>
  return %r : i64
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-loop-permute=permutation-map=1,0
//| !view = memref<2x2xi64, strided<[?, ?]>>
//| func.func @main() -> i64 {
//|   %z = arith.constant 0 : index
//|   %c0 = arith.constant 0 : i64
//|   %c10 = arith.constant 10 : i64
//|   %buf = memref.alloca() : memref<1xi64>
//|   affine.store %c0, %buf[0] : memref<1xi64>
//|   %V = memref.reinterpret_cast %buf to offset: [0], sizes: [2, 2], strides: [%z, %z] : memref<1xi64> to !view
//|   affine.for %i = 0 to 2 {
//|     affine.for %j = 0 to 2 {
//|       %k = affine.apply affine_map<(d0, d1) -> (d0 * 2 + d1 + 1)>(%i, %j)
//|       %d = arith.index_cast %k : index to i64
//|       %o = affine.load %V[%i, %j] : !view
//|       %m = arith.muli %o, %c10 : i64
//|       %s = arith.addi %m, %d : i64
//|       affine.store %s, %V[%i, %j] : !view
//|     }
//|   }
//|   %r = affine.load %buf[0] : memref<1xi64>
//|   return %r : i64
//| }
//| [stderr]
//| case.mlir:13:3: remark: this loop is not permuted: %V[0, 1] is written when %i = 0, %j = 1 and read as %V[1, 0] when %i = 1, %j = 0; the distance is (1, -1); skew first, with --at %i --affine-loop-skew
//| [status 0]
