// A misspelt keyword, a value without its `%`, and an operator of another language.
// Run: affine-lsp check %s
func.func @words(%A: memref<8x8xf32>, %i: index, %k: index, %x: f32) {
  affine.store %x, %A[i, %k] : memref<8x8xf32>
  affine.store %x, %A[symbol(i) + 1, %k] : memref<8x8xf32>
  affine.store %x, %A[symbl(%i), %k] : memref<8x8xf32>
  affine.store %x, %A[%i flordiv 2, %k] : memref<8x8xf32>
  affine.store %x, %A[%i / 2, %k] : memref<8x8xf32>
  affine.store %x, %A[%i % 2, %k] : memref<8x8xf32>
  affine.prefetch %A[0, 0], raed, locality<3>, data : memref<8x8xf32>
  affine.for %j = 0 to k {}
  affine.for %j = 0 ot 8 {}
  affine.for %j = 0 8 {}
  affine.for %j = 0 to 8 stpe 2 {}
  %s = affine.for %j = 0 to 8 iter_arg(%a = %x) -> f32 { affine.yield %a : f32 }
  affine.parallel (%j) = (0) to (mni(%k, 8)) {}
  %t = affine.parallel (%j) = (0) to (8) reduction ("addf") -> f32 { affine.yield %x : f32 }
  %u:2 = affine.delinearize_index %k inot (2, 4) : index, index
  affine.if affine_set<(d0) : (d0 >= 0)>(%k) {
  } esle {
  }
  return
}
