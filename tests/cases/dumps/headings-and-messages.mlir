// Headings may have options, and neither a message nor what it quotes is IR. The IR around them is
// still checked, so %gone is an error.
// Run: affine-lsp check %s
// -----// IR Dump After AffineLoopTiling: affine-loop-tile{tile-size=4 log=a//b} //----- //
func.func private @f()

kernel.mlir:1:1: remark: a function
func.func @f(%a: i1) {
^
loc("kernel.py":3:4): warning: from the default handler
mlir-opt: Loops.cpp:12: void tile(): Assertion `size > 0' failed.
*** IR Dump After CSE ***
func.func @f() -> i1 {
  return %gone : i1
}

//=== Expected output, written by `./dev test --update`.
//| > Run: affine-lsp check %s
//| case.mlir:14:10: error: %gone is not defined here [undefined-value]
//|    14 |   return %gone : i1
//|       |          ^~~~~
//| checked 1 file: 1 error, no warnings
//| [status 1]
