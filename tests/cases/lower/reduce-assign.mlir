// Right result: the file verifies, but lowering is refused with an error on the affine.parallel line:
// "assign" has no identity value and no combining op.
// Lowering: fails with an error
func.func @any_of(%src: memref<5xi32>) -> i32 {
  %r = affine.parallel (%i) = (0) to (5) reduce ("assign") -> i32 {
    %v = affine.load %src[%i] : memref<5xi32>
    affine.yield %v : i32
  }
  return %r : i32
}

//=== Expected output, written by `./dev test --update`.
//| > lower
//| [stderr]
//| case.mlir:5:50: error: an "assign" reduction has no identity and no operation that combines two values, so it cannot become scf.reduce [cannot-lower]
//|     5 |   %r = affine.parallel (%i) = (0) to (5) reduce ("assign") -> i32 {
//|       |                                                  ^~~~~~~~
//| [status 1]
