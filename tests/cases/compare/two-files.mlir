// Functions are paired by name, whatever the files' encodings and line endings.
// Run: sed 's/to 4/to 3/; s/@gone/@new/' %s > after.mlir; affine-lsp compare %s after.mlir
// Run: sed 's/to 4/to 3/' %s | affine-lsp compare --format json %s -
// Run: printf '\357\273\277' > saved.mlir; sed 's/%x/%y/; s/$/\r/' %s >> saved.mlir; affine-lsp compare %s saved.mlir
// Run: sed 's/xi32>, %x/xi32>, %n: index, %x/' %s > after.mlir; affine-lsp compare %s after.mlir --entry kernels::@fill
// Run: affine-lsp compare %s missing.mlir
module @kernels {
  func.func @fill(%A: memref<4xi32>, %x: i32) {
    affine.for %i = 0 to 4 {
      affine.store %x, %A[%i] : memref<4xi32>
    }
    return
  }
}
func.func @gone() {
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Run: sed 's/to 4/to 3/; s/@gone/@new/' %s > after.mlir; affine-lsp compare %s after.mlir
//| after.mlir:8: @kernels::@fill: differs: %A[3] is 92 before and 85 after, with %x = 92
//| case.mlir:10:7: note: before, this stores 92, when %i = 3
//|    10 |       affine.store %x, %A[%i] : memref<4xi32>
//|       |       ^~~~~~~~~~~~
//| after.mlir:8:3: note: after, nothing stores to %A[3]
//|     8 |   func.func @fill(%A: memref<4xi32>, %x: i32) {
//|       |   ^~~~~~~~~
//| Only case.mlir has @gone.
//| Only after.mlir has @new.
//| 1 comparison: 1 differs.
//| Every verdict is for memref arguments that do not overlap.
//| [status 1]
//|
//| > Run: sed 's/to 4/to 3/' %s | affine-lsp compare --format json %s -
//| {
//|   "comparisons": [
//|     {
//|       "function": "kernels::fill",
//|       "verdict": "differs",
//|       "message": "%A[3] is 92 before and 85 after, with %x = 92",
//|       "path": "-",
//|       "notes": [
//|         {
//|           "path": "case.mlir",
//|           "line": 10,
//|           "column": 7,
//|           "message": "before, this stores 92, when %i = 3"
//|         },
//|         {
//|           "path": "-",
//|           "line": 8,
//|           "column": 3,
//|           "message": "after, nothing stores to %A[3]"
//|         }
//|       ]
//|     },
//|     {
//|       "function": "gone",
//|       "verdict": "same",
//|       "message": "it is unchanged",
//|       "path": "-"
//|     }
//|   ]
//| }
//| [status 1]
//|
//| > Run: printf '\357\273\277' > saved.mlir; sed 's/%x/%y/; s/$/\r/' %s >> saved.mlir; affine-lsp compare %s saved.mlir
//| saved.mlir:8: @kernels::@fill: same: it is unchanged
//| saved.mlir:15: @gone: same: it is unchanged
//| 2 comparisons: 2 same.
//| Every verdict is for memref arguments that do not overlap.
//| [status 0]
//|
//| > Run: sed 's/xi32>, %x/xi32>, %n: index, %x/' %s > after.mlir; affine-lsp compare %s after.mlir --entry kernels::@fill
//| after.mlir:8: @kernels::@fill: unknown: its type changes from (memref<4xi32>, i32) -> () to (memref<4xi32>, index, i32) -> ()
//| 1 comparison: 1 unknown.
//| Every verdict is for memref arguments that do not overlap.
//| [status 0]
//|
//| > Run: affine-lsp compare %s missing.mlir
//| [stderr]
//| affine-lsp: error: cannot read missing.mlir: No such file or directory
//| [status 2]
