// None of these pairs is the same, or differs only in rounding: a global becomes a constant, a
// constant is returned in place of a buffer of the caller's own, and a sum gains a promise.
// Run: sed -e '/Gone$/d' -e 's|// Now: ||' %s > after.mlir; affine-lsp compare %s after.mlir | grep ': @'
memref.global @g : memref<1xi32> = dense<0> // Gone
// Now: memref.global constant @g : memref<1xi32> = dense<0>
memref.global "private" constant @three : memref<1xi32> = dense<3>
func.func @set(%v: i32) {
  %g = memref.get_global @g : memref<1xi32> // Gone
  affine.store %v, %g[0] : memref<1xi32> // Gone
  return
}
func.func @make() -> memref<1xi32> {
  %three = memref.get_global @three : memref<1xi32>
  %own = memref.alloc() : memref<1xi32>
  memref.copy %three, %own : memref<1xi32> to memref<1xi32>
  return %own : memref<1xi32> // Gone
  // Now: return %three : memref<1xi32>
}
func.func @promise(%x: f32, %y: f32) -> (f32, f32) {
  %a = arith.mulf %x, %x fastmath<contract> : f32
  %b = arith.addf %y, %y : f32 // Gone
  // Now: %b = arith.addf %y, %y fastmath<nnan,ninf> : f32
  return %a, %b : f32, f32
}

//=== Expected output, written by `./dev test --update`.
//| > Run: sed -e '/Gone$/d' -e 's|// Now: ||' %s > after.mlir; affine-lsp compare %s after.mlir | grep ': @'
//| after.mlir:6: @set: agrees: no difference for any data; there is no proof, as the second version has no @g of that type to write to
//| after.mlir:9: @make: agrees: no difference for any data; there is no proof, as the result shares its memory in another way
//| after.mlir:15: @promise: differs: result 1 is -inf before and undefined after, with %x = 3.4028235e+38, %y = -inf
//| [status 0]
