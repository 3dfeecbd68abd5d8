// Releases of MLIR read a decimal that a double cannot hold differently, so it stays as it is written.
// Run: affine-lsp opt %s
// Contains: 0\.1 : f128.*-1\.0e-400 : f80.*0x3FFF0000000000000000000000000001.*0x7FFE0000000000000000000000000000
func.func @f() {
  %tenth = arith.constant 0.1 : f128
  %tiny = arith.constant -1.0e-400 : f80
  %exact = arith.constant 1.5 : f128
  %fine = arith.constant 0x3FFF0000000000000000000000000001 : f128
  %huge = arith.constant 0x7FFE0000000000000000000000000000 : f128
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Run: affine-lsp opt %s
//| func.func @f() {
//|   %tenth = arith.constant 0.1 : f128
//|   %tiny = arith.constant -1.0e-400 : f80
//|   %exact = arith.constant 1.500000e+00 : f128
//|   %fine = arith.constant 0x3FFF0000000000000000000000000001 : f128
//|   %huge = arith.constant 0x7FFE0000000000000000000000000000 : f128
//|   return
//| }
//| [status 0]
