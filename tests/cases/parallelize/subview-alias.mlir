// Right result: the loop must be refused: %tail[i] is %buf[i + 1], which the next iteration reads.
// Returns: 729
// Passes: --affine-parallelize
// Refused: the passes change nothing
func.func @main() -> i64 {
  %c3 = arith.constant 3 : i64
  %buf = memref.alloca() : memref<6xi64>
  %tail = memref.subview %buf[1] [5] [1] : memref<6xi64> to memref<5xi64, strided<[1], offset: 1>>
  affine.store %c3, %buf[0] : memref<6xi64>
  affine.for %i = 0 to 5 {
    %x = affine.load %buf[%i] : memref<6xi64>
    %y = arith.muli %x, %c3 : i64
    affine.store %y, %tail[%i] : memref<5xi64, strided<[1], offset: 1>>
  }
  %r = affine.load %buf[5] : memref<6xi64>
  return %r : i64
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-parallelize
//| func.func @main() -> i64 {
//|   %c3 = arith.constant 3 : i64
//|   %buf = memref.alloca() : memref<6xi64>
//|   %tail = memref.subview %buf[1] [5] [1] : memref<6xi64> to memref<5xi64, strided<[1], offset: 1>>
//|   affine.store %c3, %buf[0] : memref<6xi64>
//|   affine.for %i = 0 to 5 {
//|     %x = affine.load %buf[%i] : memref<6xi64>
//|     %y = arith.muli %x, %c3 : i64
//|     affine.store %y, %tail[%i] : memref<5xi64, strided<[1], offset: 1>>
//|   }
//|   %r = affine.load %buf[5] : memref<6xi64>
//|   return %r : i64
//| }
//| [stderr]
//| case.mlir:10:3: remark: this loop is not made parallel: %tail[0] is written when %i = 0 and read as %buf[1] when %i = 1; the distance is 1
//| [status 0]
