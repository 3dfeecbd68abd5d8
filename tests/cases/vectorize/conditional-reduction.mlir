// A sum under `affine.if`, in a loop that starts at a `max` of dimensions. No affine bound ends its
// full rounds, so each round asks whether it is full.
// Passes: --affine-super-vectorize='virtual-vector-size=4 vectorize-reductions'
// Contains: vector.reduction <add>
// Keeps: the buffers
func.func @band(%A: memref<12x20xi32>, %S: memref<12xi32>, %N: index) {
  %one = arith.constant 1 : i32
  affine.for %i = 0 to 12 {
    %total = affine.for %j = max affine_map<(d0) -> (d0 - 2, 0)>(%i) to 20 iter_args(%sum = %one) -> i32 {
      %next = affine.if affine_set<(j)[n] : (n - j >= 0)>(%j)[%N] -> i32 {
        %x = affine.load %A[%i, %j] : memref<12x20xi32>
        %more = arith.addi %sum, %x : i32
        affine.yield %more : i32
      } else {
        affine.yield %sum : i32
      }
      affine.yield %next : i32
    }
    affine.store %total, %S[%i] : memref<12xi32>
  }
  return
}
