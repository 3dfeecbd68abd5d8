// The second copy would get %i for the symbol of an `affine.apply`, which MLIR rejects.
// Passes: --affine-loop-unroll=unroll-factor=2
// Refused: the symbol would become a dimension
func.func @carried(%B: memref<8xindex>, %n: index) -> index {
  %r = affine.for %i = 0 to 8 iter_args(%s = %n) -> index {
    %b = affine.apply affine_map<()[s0] -> (s0 * 2)>()[%s]
    affine.store %b, %B[%i] : memref<8xindex>
    affine.yield %i : index
  }
  return %r : index
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-loop-unroll=unroll-factor=2
//| func.func @carried(%B: memref<8xindex>, %n: index) -> index {
//|   %r = affine.for %i = 0 to 8 iter_args(%s = %n) -> (index) {
//|     %b = affine.apply affine_map<()[s0] -> (s0 * 2)>()[%s]
//|     affine.store %b, %B[%i] : memref<8xindex>
//|     affine.yield %i : index
//|   }
//|   return %r : index
//| }
//| [stderr]
//| case.mlir:5:8: remark: this loop is not unrolled: a symbol of an affine.apply in it comes from %s, and could become a dimension; write that symbol as a dimension
//| [status 0]
