// The newer spellings are checked like any other.
// Run: affine-lsp check --no-lints %s
func.func @mistakes(%m: memref<8xi64>, %i: index, %h: f16, %v: vector<4xindex>) {
  %a = memref.alloc() alignment = 3 : memref<8xi64>
  %b = memref.load %m[%i] alignment(8) alignment(16) : memref<8xi64>
  %c = arith.convertf %h : f16 to f32
  %d:2 = affine.delinearize_index %v into (4, 8) : vector<4xindex>, index
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Run: affine-lsp check --no-lints %s
//| case.mlir:4:23: error: `alignment` must be a power of two, of type i64, but it is 3 : i64 [invalid-attribute]
//|     4 |   %a = memref.alloc() alignment = 3 : memref<8xi64>
//|       |                       ^~~~~~~~~~~~~
//| case.mlir:5:40: error: `alignment` is given twice [invalid-attribute]
//|     5 |   %b = memref.load %m[%i] alignment(8) alignment(16) : memref<8xi64>
//|       |                                        ^~~~~~~~~~~~~
//| case.mlir:6:35: error: arith.convertf changes the format and keeps the width, so it cannot turn f16 into f32 [invalid-type]
//|     6 |   %c = arith.convertf %h : f16 to f32
//|       |                                   ^~~
//| case.mlir:7:52: error: all the indices of this affine.delinearize_index must be vector<4xindex> [type-mismatch]
//|     7 |   %d:2 = affine.delinearize_index %v into (4, 8) : vector<4xindex>, index
//|       |                                                    ^~~~~~~~~~~~~~~~~~~~~~
//| checked 1 file: 4 errors, no warnings
//| [status 1]
