// A report offers the one name that is near, and none where there is a choice.
// Run: affine-lsp check %s
func.func @f(%right: i32, %a: i32, %b: i32) {
  %0 = arith.addi %rihgt, %right : i32
  %sum = arith.addi %c, %right : i32
  "a.b"() : () -> !async.
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Run: affine-lsp check %s
//| case.mlir:4:19: error: %rihgt is not defined here [undefined-value]
//|     4 |   %0 = arith.addi %rihgt, %right : i32
//|       |                   ^~~~~~
//|       = fix: Change to %right
//| case.mlir:5:21: error: %c is not defined here [undefined-value]
//|     5 |   %sum = arith.addi %c, %right : i32
//|       |                     ^~
//| case.mlir:6:19: warning: expected the name of the type after `!async.` (as of MLIR 22) [other-release]
//|     6 |   "a.b"() : () -> !async.
//|       |                   ^~~~~~~
//| checked 1 file: 2 errors, 1 warning, 3 hints (listed with --hints)
//| [status 1]
