// A call that does not suit the file is refused before anything runs.
// Run: affine-lsp run %s
// Run: affine-lsp run %s --entry f
// Run: affine-lsp run %s --entry f 256
// Run: affine-lsp run %s --entry f 1 --size B=2
// Run: affine-lsp run %s --entry f 1 --sed 2
// Run: affine-lsp run %s --entry broken
// Run: affine-lsp compare %s
func.func @f(%x: i8) -> i8 {
  return %x : i8
}
func.func @broken() -> i8 {
  return %gone : i8
}

//=== Expected output, written by `./dev test --update`.
//| > Run: affine-lsp run %s
//| [stderr]
//| case.mlir:13:10: error: %gone is not defined here
//|    13 |   return %gone : i8
//|       |          ^~~~~
//| [status 1]
//|
//| > Run: affine-lsp run %s --entry f
//| [stderr]
//| affine-lsp: error: @f takes 1 scalar argument (%x: i8), but is given 0
//| [status 2]
//|
//| > Run: affine-lsp run %s --entry f 256
//| [stderr]
//| affine-lsp: error: `256` is no value for %x, whose type is i8
//| [status 2]
//|
//| > Run: affine-lsp run %s --entry f 1 --size B=2
//| [stderr]
//| affine-lsp: error: @f has no size `B` that can be 2
//| [status 2]
//|
//| > Run: affine-lsp run %s --entry f 1 --sed 2
//| [stderr]
//| affine-lsp: error: `run` has no option `--sed`
//| [status 2]
//|
//| > Run: affine-lsp run %s --entry broken
//| [stderr]
//| case.mlir:13:10: error: @broken has an error: %gone is not defined here
//|    13 |   return %gone : i8
//|       |          ^~~~~
//| [status 1]
//|
//| > Run: affine-lsp compare %s
//| [stderr]
//| affine-lsp: error: case.mlir has no heading of a pass; give two files, or the output of --mlir-print-ir-after-all
//| [status 2]
