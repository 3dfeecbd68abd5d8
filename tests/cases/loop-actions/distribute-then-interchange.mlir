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
