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
