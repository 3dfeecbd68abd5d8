// Views share the elements of their source. mlir-runner confirms the result.
// Run: affine-lsp run %s
// Returns: 4607182418800018155
memref.global "private" @grid : memref<3x4xi64> = dense<[[0, 1, 2, 3], [4, 5, 6, 7], [8, 9, 10, 11]]>
memref.global "private" constant @hex : memref<2xi16> = dense<"0x0100FEFF">
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %G = memref.get_global @grid : memref<3x4xi64>
  %column = memref.subview %G[1, %c1] [2, 1] [1, 1] : memref<3x4xi64> to memref<2xi64, strided<[4], offset: ?>>
  %nine = memref.load %column[%c1] : memref<2xi64, strided<[4], offset: ?>>
  %T = memref.transpose %G (i, j) -> (j, i) : memref<3x4xi64> to memref<4x3xi64, strided<[1, 4]>>
  %seven = affine.load %T[3, 1] : memref<4x3xi64, strided<[1, 4]>>
  %flat = memref.collapse_shape %G [[0, 1]] : memref<3x4xi64> into memref<12xi64>
  %deep = memref.expand_shape %flat [[0, 1, 2]] output_shape [2, 3, 2] : memref<12xi64> into memref<2x3x2xi64>
  %eleven = affine.load %deep[1, 2, 1] : memref<2x3x2xi64>
  %R = memref.reinterpret_cast %G to offset: [2], sizes: [2], strides: [5] : memref<3x4xi64> to memref<2xi64, strided<[5], offset: 2>>
  %again = affine.load %R[1] : memref<2xi64, strided<[5], offset: 2>>
  %bytes = memref.alloc() : memref<16xi8>
  %F = memref.view %bytes[%c8][] : memref<16xi8> to memref<1xf64>
  %I = memref.view %bytes[%c0][] : memref<16xi8> to memref<2xi64>
  %unit = arith.constant 1.0 : f64
  affine.store %unit, %F[0] : memref<1xf64>
  %bits = affine.load %I[1] : memref<2xi64>
  %H = memref.get_global @hex : memref<2xi16>
  %short = affine.load %H[1] : memref<2xi16>
  %less = arith.extsi %short : i16 to i64
  %0 = arith.muli %nine, %seven : i64
  %1 = arith.muli %0, %eleven : i64
  %2 = arith.addi %1, %bits : i64
  %3 = arith.muli %less, %less : i64
  %4 = arith.muli %3, %again : i64
  %5 = arith.addi %2, %4 : i64
  %6 = arith.addi %5, %4 : i64
  %7 = arith.addi %6, %less : i64
  return %7 : i64
}

//=== Expected output, written by `./dev test --update`.
//| > Run: affine-lsp run %s
//| 4607182418800018155
//| [status 0]
