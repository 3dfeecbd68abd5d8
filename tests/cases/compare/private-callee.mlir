// A pass on a module may specialise a private function, so only its caller can show a fault.
// Run: affine-lsp compare %s
// Run: sed 's/c5_i32 = arith.constant 5 : i32 .. Folded/c5_i32 = arith.constant 6 : i32/' %s > wrong.mlir; affine-lsp compare wrong.mlir
// Run: sed 's/func private/func/' %s > public.mlir; affine-lsp compare public.mlir
// -----// IR Dump After CSE (cse) //----- //
module {
  func.func private @g(%arg0: i32) -> i32 {
    return %arg0 : i32
  }
  func.func @f() -> i32 {
    %c5_i32 = arith.constant 5 : i32
    %0 = call @g(%c5_i32) : (i32) -> i32
    return %0 : i32
  }
}

// -----// IR Dump After SCCP (sccp) //----- //
module {
  func.func private @g(%arg0: i32) -> i32 {
    %c5_i32 = arith.constant 5 : i32 // Folded
    return %c5_i32 : i32
  }
  func.func @f() -> i32 {
    %c5_i32 = arith.constant 5 : i32
    %0 = call @g(%c5_i32) : (i32) -> i32
    return %0 : i32
  }
}

//=== Expected output, written by `./dev test --update`.
//| > Run: affine-lsp compare %s
//| case.mlir:17: @g after sccp: unknown: the result is 54 before and 5 after, with %arg0 = 54; but it is private, so the pass may rely on what its callers pass
//| case.mlir:17: @f after sccp: same: proved for all data
//| 2 comparisons: 1 same, 1 unknown.
//| Every verdict is for memref arguments that do not overlap.
//| [status 0]
//|
//| > Run: sed 's/c5_i32 = arith.constant 5 : i32 .. Folded/c5_i32 = arith.constant 6 : i32/' %s > wrong.mlir; affine-lsp compare wrong.mlir
//| wrong.mlir:17: @g after sccp: unknown: the result is 54 before and 6 after, with %arg0 = 54; but it is private, so the pass may rely on what its callers pass
//| wrong.mlir:17: @f after sccp: differs: the result is 5 before and 6 after
//| The first pass that changes what @f computes is sccp, at line 17. Of the comparisons before it, 1 gave no answer.
//| Every verdict is for memref arguments that do not overlap.
//| [status 1]
//|
//| > Run: sed 's/func private/func/' %s > public.mlir; affine-lsp compare public.mlir
//| public.mlir:17: @g after sccp: differs: the result is 54 before and 5 after, with %arg0 = 54
//| public.mlir:17: @f after sccp: same: proved for all data
//| The first pass that changes what @g computes is sccp, at line 17.
//| Every verdict is for memref arguments that do not overlap.
//| [status 1]
