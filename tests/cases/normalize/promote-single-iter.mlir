// A loop that runs once becomes its body, with the names that nothing later needs.
// Passes: --affine-loop-normalize=promote-single-iter
// Lacks: affine.parallel|affine.for %[ik]
// Run: affine-lsp opt --at %j --affine-loop-unroll=unroll-full %s | grep -c affine.for
// Keeps: the buffers
func.func @once(%A: memref<20x20xi64>, %x: i64) {
  %last = affine.for %i = 5 to 7 step 4 iter_args(%old = %x) -> i64 {
    %v = affine.load %A[%i, 0] : memref<20x20xi64>
    %new = arith.addi %old, %v : i64
    affine.yield %new : i64
  }
  affine.for %j = 1 to 3 {
    affine.parallel (%k) = (%j) to (%j + 1) {
      %v = arith.muli %last, %last : i64
      affine.store %v, %A[%j, %k] : memref<20x20xi64>
    }
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-loop-normalize=promote-single-iter
//| func.func @once(%A: memref<20x20xi64>, %x: i64) {
//|   %i = arith.constant 5 : index
//|   %v_1 = affine.load %A[%i, 0] : memref<20x20xi64>
//|   %new = arith.addi %x, %v_1 : i64
//|   affine.for %j_n = 0 to 2 {
//|     %j = affine.apply affine_map<(d0) -> (d0 + 1)>(%j_n)
//|     %k = affine.apply affine_map<(d0) -> (d0)>(%j)
//|     %v = arith.muli %new, %new : i64
//|     affine.store %v, %A[%j, %k] : memref<20x20xi64>
//|   }
//|   return
//| }
//| [status 0]
//|
//| > Run: affine-lsp opt --at %j --affine-loop-unroll=unroll-full %s | grep -c affine.for
//| 1
//| [status 0]
