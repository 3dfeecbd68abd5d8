// Right result: no out-of-bounds finding: the affine.if keeps i in [0, 5), and %buf has 5 elements.
func.func @fill(%buf: memref<5xi32>, %v: i32) {
  affine.for %i = 0 to 9 {
    affine.if affine_set<(d0) : (4 - d0 >= 0)>(%i) {
      affine.store %v, %buf[%i] : memref<5xi32>
    }
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > check
//| checked 1 file: no errors, no warnings
//| [status 0]
