// The arguments of a private function are what its calls pass.
// Run: affine-lsp check --hints %s
func.func private @once(%A: memref<8xf32>, %x: f32, %n: index) {
  affine.parallel (%i) = (0) to (%n) {
    affine.store %x, %A[0] : memref<8xf32>
  }
  return
}
func.func private @five_times(%A: memref<8xf32>, %x: f32, %n: index) {
  affine.parallel (%i) = (0) to (%n) {
    affine.store %x, %A[0] : memref<8xf32>
  }
  return
}
func.func private @either(%A: memref<8xf32>, %x: f32, %n: index) {
  affine.parallel (%i) = (0) to (%n) {
    affine.store %x, %A[0] : memref<8xf32>
  }
  return
}
func.func private @passed_on(%A: memref<8xf32>, %x: f32, %n: index) {
  affine.parallel (%i) = (0) to (%n) {
    affine.store %x, %A[0] : memref<8xf32>
  }
  return
}
func.func @top(%A: memref<8xf32>, %x: f32, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  call @once(%A, %x, %c1) : (memref<8xf32>, f32, index) -> ()
  call @five_times(%A, %x, %c5) : (memref<8xf32>, f32, index) -> ()
  call @either(%A, %x, %c0) : (memref<8xf32>, f32, index) -> ()
  call @either(%A, %x, %c1) : (memref<8xf32>, f32, index) -> ()
  call @passed_on(%A, %x, %n) : (memref<8xf32>, f32, index) -> ()
  return
}
