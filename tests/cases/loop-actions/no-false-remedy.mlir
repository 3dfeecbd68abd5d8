// Distributing %i works, but the nest that it leaves still cannot be parallel. No remedy is offered.
// Actions: $0
// Run: affine-lsp opt --at %i --affine-parallelize %s >/dev/null
func.func @shift(%A: memref<8x8xi64> {llvm.noalias}, %B: memref<8xi64> {llvm.noalias}, %x: i64) {
  $0affine.for %i = 1 to 8 {
    affine.store %x, %B[%i] : memref<8xi64>
    affine.for %j = 0 to 8 {
      %v = affine.load %A[%i - 1, 7 - %j] : memref<8x8xi64>
      affine.store %v, %A[%i, %j] : memref<8x8xi64>
    }
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Actions: $0
//| refactor.rewrite: Normalize this loop
//| refactor.rewrite: Tile by 2
//| refactor.rewrite: Unroll by 4
//| refactor.rewrite: Unroll fully
//| refactor.rewrite: Distribute %i
//| refactor.rewrite: Lower this affine.for
//| refactor.rewrite: Why 7 transforms are refused
//| refactor.rewrite: Make this loop parallel
//|   refused: %A[1, 0] is written when %i = 1, %j = 0 and read when %i = 2, %j = 7; the distance is (1, -7 to 7)
//| refactor.rewrite: Interchange
//|   refused: no affine.for is perfectly nested in it
//| refactor.rewrite: Unroll and jam by 4
//|   refused: %A[1, 4] is written when %i = 1, %j = 4 and read when %i = 2, %j = 3; the distance is (1, -7 to -1)
//| refactor.rewrite: Skew
//|   refused: no loop is perfectly nested in it
//| refactor.rewrite: Hoist what is invariant
//|   refused: nothing in it is invariant
//| refactor.rewrite: Keep values out of memory
//|   refused: it has no load or store that a value could replace
//| refactor.rewrite: Vectorize by 4
//|   refused: %A[1, 4] is written when %i = 1, %j = 4 and read when %i = 2, %j = 3; the distance is (1, -7 to -1)
//|
//| > Run: affine-lsp opt --at %i --affine-parallelize %s >/dev/null
//| [stderr]
//| case.mlir:5:3: remark: this loop is not made parallel: %A[1, 0] is written when %i = 1, %j = 0 and read when %i = 2, %j = 7; the distance is (1, -7 to 7)
//| [status 0]
