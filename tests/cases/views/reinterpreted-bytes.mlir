// The cast reaches past the view, but stays within the bytes, so there is no warning.
// Run: affine-lsp check %s
func.func @main() -> i32 {
  %c0 = arith.constant 0 : index
  %x = arith.constant 1 : i32
  %buf = memref.alloc() : memref<64xi8>
  %v = memref.view %buf[%c0][] : memref<64xi8> to memref<4xi32>
  %r = memref.reinterpret_cast %v to offset: [0], sizes: [16], strides: [1] : memref<4xi32> to memref<16xi32>
  affine.store %x, %r[15] : memref<16xi32>
  %y = affine.load %r[15] : memref<16xi32>
  return %y : i32
}

//=== Expected output, written by `./dev test --update`.
//| > Run: affine-lsp check %s
//| checked 1 file: no errors, no warnings
//| [status 0]
