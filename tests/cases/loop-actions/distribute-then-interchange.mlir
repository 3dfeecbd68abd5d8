// The zeroing store keeps %j and %k from being interchanged, so a remedy gives it a loop of its own.
// Actions: $0
// Apply: $0 Distribute %j, then interchange
// Run: affine-lsp opt --distinct-arguments --affine-loop-permute=permutation-map=0,2,1 %s >/dev/null
// Run: affine-lsp opt --at %j --affine-loop-permute=permutation-map=1,0 %s >/dev/null
// Contains: affine.for %k[^\n]*\s*affine.for %j
// Keeps: the buffers
func.func @product(%A: memref<20x20xi64>, %B: memref<20x20xi64>, %C: memref<20x20xi64>) {
  %zero = arith.constant 0 : i64
  affine.for %i = 0 to 20 {
    $0affine.for %j = 0 to 20 {
      affine.store %zero, %C[%i, %j] : memref<20x20xi64> // Clear.
      // Sum.
      affine.for %k = 0 to 20 {
        %a = affine.load %A[%i, %k] : memref<20x20xi64>
        %b = affine.load %B[%k, %j] : memref<20x20xi64>
        %c = affine.load %C[%i, %j] : memref<20x20xi64>
        %p = arith.muli %a, %b : i64
        %s = arith.addi %c, %p : i64
        affine.store %s, %C[%i, %j] : memref<20x20xi64>
      }
    }
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Actions: $0
//| refactor.rewrite: Make this loop parallel, and mark %A, %B and %C noalias
//| refactor.rewrite: Tile by 8
//| refactor.rewrite: Distribute %j, then interchange, and mark %A, %B and %C noalias
//| refactor.rewrite: Unroll by 4
//| refactor.rewrite: Unroll fully
//| refactor.rewrite: Unroll and jam by 4, and mark %A, %B and %C noalias
//| refactor.rewrite: Distribute %j, and mark %A, %B and %C noalias
//| refactor.rewrite: Keep values out of memory, and mark %A, %B and %C noalias
//| refactor.rewrite: Vectorize by 8, and mark %A, %B and %C noalias
//| refactor.rewrite: Lower this affine.for
//| refactor.rewrite: Lower the whole nest
//| refactor.rewrite: Why 4 transforms are refused
//| refactor.rewrite: Normalize this loop
//|   refused: it already starts at 0 and has the step 1
//| refactor.rewrite: Interchange
//|   refused: no affine.for is perfectly nested in it
//| refactor.rewrite: Skew
//|   refused: no loop is perfectly nested in it
//| refactor.rewrite: Hoist what is invariant
//|   refused: the load of %C[%i, %j] stays in this loop: the affine.store to %C[%i, %j] writes that element when %i = 0, %j = 0, %k = 0
//|
//| > Apply: $0 Distribute %j, then interchange
//| func.func @product(%A: memref<20x20xi64> {llvm.noalias}, %B: memref<20x20xi64> {llvm.noalias}, %C: memref<20x20xi64> {llvm.noalias}) {
//|   %zero = arith.constant 0 : i64
//|   affine.for %i = 0 to 20 {
//|     affine.for %j = 0 to 20 {
//|       affine.store %zero, %C[%i, %j] : memref<20x20xi64> // Clear.
//|     }
//|     affine.for %k = 0 to 20 {
//|       // Sum.
//|       affine.for %j = 0 to 20 {
//|         %a = affine.load %A[%i, %k] : memref<20x20xi64>
//|         %b = affine.load %B[%k, %j] : memref<20x20xi64>
//|         %c = affine.load %C[%i, %j] : memref<20x20xi64>
//|         %p = arith.muli %a, %b : i64
//|         %s = arith.addi %c, %p : i64
//|         affine.store %s, %C[%i, %j] : memref<20x20xi64>
//|       }
//|     }
//|   }
//|   return
//| }
//|
//| > Run: affine-lsp opt --distinct-arguments --affine-loop-permute=permutation-map=0,2,1 %s >/dev/null
//| [stderr]
//| case.mlir:10:3: remark: this loop is not permuted: it does not start a perfect nest of 3 loops; distribute %j and %i first, with --at %j --affine-loop-distribute --at %i --affine-loop-distribute
//| [status 0]
//|
//| > Run: affine-lsp opt --at %j --affine-loop-permute=permutation-map=1,0 %s >/dev/null
//| [stderr]
//| case.mlir:11:5: remark: this loop is not permuted: it does not start a perfect nest of 2 loops; distribute %j first, with --at %j --affine-loop-distribute, which helps if %A, %B and %C are distinct
//| [status 0]
