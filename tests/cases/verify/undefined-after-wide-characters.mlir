// Right result: an error on the use of the undefined %gone. The LSP range starts at character 80
// (0-based, in UTF-16 code units), not at the byte offset.
func.func @label(%buf: memref<3xi32>) {
  // expected-error@+1 {{}}
  %v = arith.constant {note = "größe 𝛼"} 4 : i32  affine.store %v, %buf[symbol(%gone)] : memref<3xi32>
  return
}

//=== Expected output, written by `./dev test --update`.
//| > check
//| case.mlir:5:80: error: %gone is not defined here [undefined-value]
//|     5 |   %v = arith.constant {note = "größe 𝛼"} 4 : i32  affine.store %v, %buf[symbol(%gone)] : memref<3xi32>
//|       |                                                                                ^~~~~
//| checked 1 file: 1 error, no warnings
//| [status 1]
