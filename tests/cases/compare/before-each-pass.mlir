// With headings before the passes, a change belongs to the heading above it. A callee comes from
// its own latest section, so its fault is not blamed on a pass that ran on the caller.
// Run: affine-lsp compare %s
// -----// IR Dump Before CSE (cse) //----- //
func.func private @one() -> i32 {
  %0 = arith.constant 1 : i32
  return %0 : i32
}

// -----// IR Dump Before CanonicalizerPass: canonicalize{top-down=true} //----- //
func.func private @one() -> i32 {
  %0 = arith.constant 2 : i32
  return %0 : i32
}

// -----// IR Dump Before Inliner (inline) ('func.func' operation: @main) //----- //
func.func @main() -> i32 {
  %0 = call @one() : () -> i32
  return %0 : i32
}

// -----// IR Dump Before SymbolDCE (symbol-dce) //----- //
func.func @main() -> i32 {
  %0 = arith.constant 2 : i32
  return %0 : i32
}

//=== Expected output, written by `./dev test --update`.
//| > Run: affine-lsp compare %s
//| case.mlir:4: @one after cse: differs: the result is 1 before and 2 after
//| case.mlir:16: @main after inline: same: proved for all data
//| The first pass that changes what @one computes is cse, at line 4.
//| Every verdict is for memref arguments that do not overlap.
//| [status 1]
