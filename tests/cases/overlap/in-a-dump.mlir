// A dump of one function leaves out its callers and its globals.
// Run: affine-lsp check --hints %s
// Hover: $0
module {}
// -----// IR Dump After CSE (cse) //----- //
func.func private @f(%B: memref<8xf32>) {
  %G = memref.get_global @gone : memref<8xf32>
  $0affine.for %i = 0 to 8 {
    %v = affine.load %G[%i] : memref<8xf32>
    affine.store %v, %B[%i] : memref<8xf32>
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Run: affine-lsp check --hints %s
//| checked 1 file: no errors, no warnings
//| [status 0]
//|
//| > Hover: $0
//| **affine.for**
//|
//| Runs its body in order, from the lower bound up to but without the upper one. Values in \`iter_args\` pass from each iteration to the next.
//|
//| ```mlir
//| 0 <= %i < 8, step 1, trip count 8
//| ```
//|
//| Parallel if %B and %G are distinct: no iteration depends on another.
//|
//| ```mlir
//| affine.for %iv = %lower to %upper { ... }
//| %results = affine.for %iv = %lower to %upper step 1 iter_args(%carried = %init) -> (types) { ... }
//| ```
