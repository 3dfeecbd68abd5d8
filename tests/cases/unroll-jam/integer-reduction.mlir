// A sum through the whole nest is split among the copies.
// Passes: --affine-loop-unroll-jam=unroll-jam-factor=2
// Changed: the loop is jammed
// Keeps: the buffers
func.func @total(%A: memref<20x20xi64>, %out: memref<1xi64>) {
  %start = affine.load %out[0] : memref<1xi64>
  %total = affine.for %i = 0 to 19 iter_args(%rows = %start) -> i64 {
    %row = affine.for %j = 0 to 20 iter_args(%sum = %rows) -> i64 {
      %a = affine.load %A[%i, %j] : memref<20x20xi64>
      %next = arith.addi %sum, %a : i64
      affine.yield %next : i64
    }
    affine.yield %row : i64
  }
  affine.store %total, %out[0] : memref<1xi64>
  return
}
