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

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-loop-unroll-jam=unroll-jam-factor=2
//| func.func @total(%A: memref<20x20xf32>, %out: memref<1xf32>) {
//|   %start = affine.load %out[0] : memref<1xf32>
//|   %total = affine.for %i = 0 to 19 iter_args(%rows = %start) -> (f32) {
//|     %row = affine.for %j = 0 to 20 iter_args(%sum = %rows) -> (f32) {
//|       %a = affine.load %A[%i, %j] : memref<20x20xf32>
//|       %next = arith.addf %sum, %a : f32
//|       affine.yield %next : f32
//|     }
//|     affine.yield %row : f32
//|   }
//|   affine.store %total, %out[0] : memref<1xf32>
//|   return
//| }
//| [stderr]
//| case.mlir:7:12: remark: this loop is not unrolled and jammed: in another order, the addf reduction of %rows may round differently, which the option reassociate allows
//| [status 0]
//|
//| > Run: affine-lsp opt --affine-loop-unroll-jam="unroll-jam-factor=2 reassociate" %s | grep affine.for
//|   %total_part = affine.for %i = 0 to 18 step 2 iter_args(%rows = %start) -> (f32) {
//|     %row, %row_1 = affine.for %j = 0 to 20 iter_args(%sum = %rows, %sum_1 = %rows_identity) -> (f32, f32) {
//|   %total = affine.for %i = 18 to 19 iter_args(%rows = %total_part) -> (f32) {
//|     %row = affine.for %j = 0 to 20 iter_args(%sum = %rows) -> (f32) {
//| [status 0]
