// Only the last callee gets a warning. No call of the others reaches the store.
// Run: affine-lsp check --hints %s | grep 'out-of-bounds'
func.func private @after_assertion(%A: memref<8xi32>, %from: index, %to: index, %x: i32) {
  affine.for %i = %from to %to {
    affine.store %x, %A[%i - symbol(%from) + 8] : memref<8xi32>
  }
  return
}
func.func private @under_condition(%A: memref<8xi32>, %from: index, %to: index, %x: i32) {
  affine.for %i = %from to %to {
    affine.store %x, %A[%i - symbol(%from) + 8] : memref<8xi32>
  }
  return
}
func.func private @one_value_twice(%A: memref<8xi32>, %from: index, %to: index, %x: i32) {
  affine.for %i = %from to %to {
    affine.store %x, %A[%i - symbol(%from) + 8] : memref<8xi32>
  }
  return
}
func.func private @reached(%A: memref<8xi32>, %from: index, %to: index, %x: i32) {
  affine.for %i = %from to %to {
    affine.store %x, %A[%i - symbol(%from) + 8] : memref<8xi32>
  }
  return
}
func.func @f(%A: memref<8xi32>, %m: index, %n: index, %x: i32) {
  %is_empty = arith.cmpi sle, %n, %m : index
  affine.for %t = 0 to 2 {
    func.call @reached(%A, %m, %n, %x) : (memref<8xi32>, index, index, i32) -> ()
  }
  call @one_value_twice(%A, %n, %n, %x) : (memref<8xi32>, index, index, i32) -> ()
  scf.if %is_empty {
    func.call @under_condition(%A, %m, %n, %x) : (memref<8xi32>, index, index, i32) -> ()
  }
  cf.assert %is_empty, "too long"
  call @after_assertion(%A, %m, %n, %x) : (memref<8xi32>, index, index, i32) -> ()
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Run: affine-lsp check --hints %s | grep 'out-of-bounds'
//| case.mlir:5:22: hint: if %from can be 0 and %to can be 1, %i - %from + 8 reaches 8 when %from = 0, %to = 1, %i = 0; dimension 0 of %A ends at 7 [possible-out-of-bounds]
//| case.mlir:11:22: hint: if %from can be 0 and %to can be 1, %i - %from + 8 reaches 8 when %from = 0, %to = 1, %i = 0; dimension 0 of %A ends at 7 [possible-out-of-bounds]
//| case.mlir:17:22: hint: if %to can be 1, %i - %from + 8 reaches 8 when %from = 0, %to = 1, %i = 0; dimension 0 of %A ends at 7 [possible-out-of-bounds]
//| case.mlir:23:22: warning: %i - %from + 8 reaches 8 when %from = 0, %to = 1, %i = 0; dimension 0 of %A ends at 7 [out-of-bounds]
//| [status 0]
