// Right result: a data-race warning: element 32 is written by the tiles %ii = 0 and %ii = 32.
func.func @fill(%buf: memref<70xindex>) {
  affine.parallel (%ii) = (0) to (70) step (32) {
    affine.for %i = affine_map<(d0) -> (d0)>(%ii) to min affine_map<(d0) -> (d0 + 33, 70)>(%ii) {
      // expected-warning@+1 {{}}
      affine.store %ii, %buf[%i] : memref<70xindex>
    }
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > check
//| case.mlir:6:25: warning: %buf[32] is written when %ii = 0 and when %ii = 32 [data-race]
//|     6 |       affine.store %ii, %buf[%i] : memref<70xindex>
//|       |                         ^~~~~~~~
//| case.mlir:6:25: note: the same write, in the other iteration
//|     6 |       affine.store %ii, %buf[%i] : memref<70xindex>
//|       |                         ^~~~~~~~
//| checked 1 file: no errors, 1 warning
//| [status 0]
