// A script must not take a comparison that did not happen for one that found no difference.
// Run: sed 's/return %a/return %b/' %s > broken.mlir; affine-lsp compare %s broken.mlir
// Run: affine-lsp compare %s %s --entry missing
func.func @f(%a: i32) -> i32 {
  return %a : i32
}

//=== Expected output, written by `./dev test --update`.
//| > Run: sed 's/return %a/return %b/' %s > broken.mlir; affine-lsp compare %s broken.mlir
//| broken.mlir:4: @f: unknown: the second version has an error
//| broken.mlir:5:10: note: %b is not defined here
//|     5 |   return %b : i32
//|       |          ^~
//| 1 comparison: 1 unknown.
//| Every verdict is for memref arguments that do not overlap.
//| [status 1]
//|
//| > Run: affine-lsp compare %s %s --entry missing
//| No function has two versions to compare.
//| Every verdict is for memref arguments that do not overlap.
//| [stderr]
//| affine-lsp: error: there are no two versions of `missing` to compare
//| [status 2]
