// Right result: the loop yields its induction variable, so the result is the last one, 7.
// Returns: 7
// Passes: --affine-loop-unroll=unroll-factor=4
// Contains: step 4
func.func @main() -> i64 {
  %z = arith.constant 0 : index
  %r:2 = affine.for %i = 0 to 8 iter_args(%last = %z, %n = %z) -> (index, index) {
    %m = arith.addi %n, %last : index
    affine.yield %i, %m : index, index
  }
  %v = arith.index_cast %r#0 : index to i64
  return %v : i64
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-loop-unroll=unroll-factor=4
//| func.func @main() -> i64 {
//|   %z = arith.constant 0 : index
//|   %r:2 = affine.for %i = 0 to 8 step 4 iter_args(%last = %z, %n = %z) -> (index, index) {
//|     %m = arith.addi %n, %last : index
//|     %i_1 = affine.apply affine_map<(d0) -> (d0 + 1)>(%i)
//|     %m_1 = arith.addi %m, %i : index
//|     %i_2 = affine.apply affine_map<(d0) -> (d0 + 2)>(%i)
//|     %m_2 = arith.addi %m_1, %i_1 : index
//|     %i_3 = affine.apply affine_map<(d0) -> (d0 + 3)>(%i)
//|     %m_3 = arith.addi %m_2, %i_2 : index
//|     affine.yield %i_3, %m_3 : index, index
//|   }
//|   %v = arith.index_cast %r#0 : index to i64
//|   return %v : i64
//| }
//| [status 0]
