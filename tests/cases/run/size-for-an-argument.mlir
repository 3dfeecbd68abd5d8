// An integer may be given by `--size`, or among the arguments, but the two must agree.
// Run: affine-lsp run %s --entry difference --size b=2 7
// Run: affine-lsp run %s --entry difference --size b=2 7 2
// Run: affine-lsp run %s --entry difference --size b=2 7 3
func.func @difference(%a: index, %b: index) -> index {
  %r = arith.subi %a, %b : index
  return %r : index
}

//=== Expected output, written by `./dev test --update`.
//| > Run: affine-lsp run %s --entry difference --size b=2 7
//| 5
//| [status 0]
//|
//| > Run: affine-lsp run %s --entry difference --size b=2 7 2
//| 5
//| [status 0]
//|
//| > Run: affine-lsp run %s --entry difference --size b=2 7 3
//| [stderr]
//| affine-lsp: error: %b is given as 3, and --size says otherwise
//| [status 2]
