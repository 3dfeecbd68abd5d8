// A place that names nothing is a wrong call, and nothing is printed.
// Run: affine-lsp opt --at %j --affine-loop-tile %s
// Run: affine-lsp opt --at @other --lower-affine %s
// Run: affine-lsp opt --at 9 --affine-loop-unroll %s
// Run: affine-lsp opt --at i --affine-loop-unroll %s
// Run: affine-lsp opt --affine-loop-unroll --at %i %s
func.func @fill(%A: memref<8xf32>, %x: f32) {
  affine.for %i = 0 to 8 {
    affine.store %x, %A[%i] : memref<8xf32>
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Run: affine-lsp opt --at %j --affine-loop-tile %s
//| [stderr]
//| affine-lsp: error: --at %j: no loop has that variable
//| [status 2]
//|
//| > Run: affine-lsp opt --at @other --lower-affine %s
//| [stderr]
//| affine-lsp: error: --at @other: no function with a body has that name
//| [status 2]
//|
//| > Run: affine-lsp opt --at 9 --affine-loop-unroll %s
//| [stderr]
//| affine-lsp: error: --at 9: no loop, function or linalg operation starts on that line
//| [status 2]
//|
//| > Run: affine-lsp opt --at i --affine-loop-unroll %s
//| [stderr]
//| affine-lsp: error: --at takes a line such as 12, a loop's variable such as %i, a function such as @main, or `all`, not `i`
//| [status 2]
//|
//| > Run: affine-lsp opt --affine-loop-unroll --at %i %s
//| [stderr]
//| affine-lsp: error: no pass follows --at %i; it applies to the passes after it
//| [status 2]
