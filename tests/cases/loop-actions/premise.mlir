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
//| refactor.rewrite: Lower this affine.for
//| refactor.rewrite: Why not: Normalize this loop
//| refactor.rewrite: Normalize this loop
//|   refused: it already starts at 0 and has the step 1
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
