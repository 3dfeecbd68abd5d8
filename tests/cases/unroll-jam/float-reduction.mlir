// A float sum keeps its order unless the user asks.
// Passes: --affine-loop-unroll-jam=unroll-jam-factor=2
// Refused: the pass changes nothing
// Run: affine-lsp opt --affine-loop-unroll-jam="unroll-jam-factor=2 reassociate" %s | grep affine.for
func.func @total(%A: memref<20x20xf32>, %out: memref<1xf32>) {
  %start = affine.load %out[0] : memref<1xf32>
  %total = affine.for %i = 0 to 19 iter_args(%rows = %start) -> f32 {
    %row = affine.for %j = 0 to 20 iter_args(%sum = %rows) -> f32 {
      %a = affine.load %A[%i, %j] : memref<20x20xf32>
      %next = arith.addf %sum, %a : f32
      affine.yield %next : f32
    }
    affine.yield %row : f32
  }
  affine.store %total, %out[0] : memref<1xf32>
  return
}
