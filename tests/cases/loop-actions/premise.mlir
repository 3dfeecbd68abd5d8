// A transform that needs distinct arguments marks them. A pass refuses, once for each function.
// Actions: $0
// Apply: $0 Interchange, and mark
// Run: affine-lsp opt --affine-parallelize %s >/dev/null
// Accepted: by mlir-opt
func.func @copy(%A: memref<8x8xf32> loc("a.c":1:1), %n: index, %C: memref<8x8xf32> {acme.output}) {
  $0affine.for %i = 0 to 8 {
    affine.for %j = 0 to 8 {
      %v = affine.load %A[%j, %i] : memref<8x8xf32>
      affine.store %v, %C[%i, %j] : memref<8x8xf32>
    }
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Actions: $0
//| refactor.rewrite: Make this loop parallel, and mark %A and %C noalias
//| refactor.rewrite: Tile by 2, and mark %A and %C noalias
//| refactor.rewrite: Interchange, and mark %A and %C noalias
//| refactor.rewrite: Unroll by 4
//| refactor.rewrite: Unroll fully
//| refactor.rewrite: Unroll and jam by 4, and mark %A and %C noalias
//| refactor.rewrite: Vectorize by 8, and mark %A and %C noalias
//| refactor.rewrite: Lower this affine.for
//| refactor.rewrite: Why 5 transforms are refused
//| refactor.rewrite: Normalize this loop
//|   refused: it already starts at 0 and has the step 1
//| refactor.rewrite: Skew
//|   refused: no dependence keeps it from being tiled
//| refactor.rewrite: Distribute %i
//|   refused: its body is one statement, or statements that pass values to each other
//| refactor.rewrite: Hoist what is invariant
//|   refused: nothing in it is invariant
//| refactor.rewrite: Keep values out of memory
//|   refused: it has no load or store that a value could replace
//|
//| > Apply: $0 Interchange, and mark
//| func.func @copy(%A: memref<8x8xf32> {llvm.noalias} loc("a.c":1:1), %n: index, %C: memref<8x8xf32> {llvm.noalias, acme.output}) {
//|   affine.for %j = 0 to 8 {
//|     affine.for %i = 0 to 8 {
//|       %v = affine.load %A[%j, %i] : memref<8x8xf32>
//|       affine.store %v, %C[%i, %j] : memref<8x8xf32>
//|     }
//|   }
//|   return
//| }
//|
//| > Run: affine-lsp opt --affine-parallelize %s >/dev/null
//| [stderr]
//| case.mlir:7:3: remark: this loop and 1 more in its function are not made parallel: that is safe only if %A and %C are distinct; pass --distinct-arguments, or mark %A and %C llvm.noalias
//| [status 0]
