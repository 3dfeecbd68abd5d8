// A script must not take a comparison that did not happen for one that found no difference.
// Run: sed 's/return %a/return %b/' %s > broken.mlir; affine-lsp compare %s broken.mlir
// Run: affine-lsp compare %s %s --entry missing
// Run: sed 's/@f/@g/' %s > renamed.mlir; affine-lsp compare %s renamed.mlir
func.func @f(%a: i32) -> i32 {
  return %a : i32
}

//=== Expected output, written by `./dev test --update`.
//| > Run: sed 's/return %a/return %b/' %s > broken.mlir; affine-lsp compare %s broken.mlir
//| broken.mlir:5: @f: unknown: the second version has an error
//| broken.mlir:6:10: note: %b is not defined here
//|     6 |   return %b : i32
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
//|
//| > Run: sed 's/@f/@g/' %s > renamed.mlir; affine-lsp compare %s renamed.mlir
//| Only case.mlir has @f.
//| Only renamed.mlir has @g.
//| No function has two versions to compare.
//| Every verdict is for memref arguments that do not overlap.
//| [stderr]
//| affine-lsp: error: the two have no function in common
//| [status 2]
