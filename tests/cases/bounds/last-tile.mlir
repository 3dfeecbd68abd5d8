// Right result: an out-of-bounds warning: without the min, the last tile reaches 95 in a buffer of 70.
func.func @fill(%buf: memref<70xf32>, %v: f32) {
  affine.parallel (%ii) = (0) to (70) step (32) {
    affine.parallel (%i) = (%ii) to (%ii + 32) {
      // expected-warning@+1 {{}}
      affine.store %v, %buf[%i] : memref<70xf32>
    }
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > check
//| case.mlir:6:24: warning: %i reaches 95 when %ii = 64, %i = 95; dimension 0 of %buf ends at 69 [out-of-bounds]
//|     6 |       affine.store %v, %buf[%i] : memref<70xf32>
//|       |                        ^~~~~~~~
//|       = fix: End %i at 70 too
//| checked 1 file: no errors, 1 warning
//| [status 0]
