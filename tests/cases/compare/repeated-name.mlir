// Two chunks each have a function of one name. No pass is blamed for the step from one to the other,
// but one is for a change within the second.
// Run: affine-lsp compare %s
// -----// IR Dump After CSE (cse) //----- //
func.func @f() -> i32 {
  %0 = arith.constant 1 : i32
  return %0 : i32
}

// -----// IR Dump After Canonicalizer (canonicalize) //----- //
func.func @f() -> i32 {
  %0 = arith.constant 1 : i32
  return %0 : i32
}

// -----// IR Dump After CSE (cse) //----- //
func.func @f() -> i32 {
  %0 = arith.constant 2 : i32
  return %0 : i32
}

// -----// IR Dump After Canonicalizer (canonicalize) //----- //
func.func @f() -> i32 {
  %0 = arith.constant 3 : i32
  return %0 : i32
}

//=== Expected output, written by `./dev test --update`.
//| > Run: affine-lsp compare %s
//| case.mlir:10: @f after canonicalize: same: it is unchanged
//| case.mlir:16: @f after cse: unknown: the result is 1 before and 2 after; but the passes start again here, so this may be another function of that name
//| case.mlir:22: @f after canonicalize: differs: the result is 2 before and 3 after
//| The first pass that changes what @f computes is canonicalize, at line 22. Of the comparisons before it, 1 gave no answer.
//| Every verdict is for memref arguments that do not overlap.
//| [status 1]
