// -----// IR Dump After CSE (cse) //----- //
func.func @fill(%arg0: memref<8xi32>, %arg1: i32) {
  affine.for %arg2 = 0 to 8 {
    affine.store %arg1, %arg0[%arg2] : memref<8xi32>
  }
  return
}

// -----// IR Dump After Canonicalizer (canonicalize) //----- //
func.func @fill(%arg0: memref<8xi32>, %arg1: i32) {
  affine.for %arg3 = 0 to 8 {
    affine.store %arg1, %arg0[%arg3] : memref<8xi32>
  }
  return
}

// -----// IR Dump After Shorten (shorten) //----- //
func.func @fill(%arg0: memref<8xi32>, %arg1: i32) {
  affine.for %arg2 = 0 to 7 {
    affine.store %arg1, %arg0[%arg2] : memref<8xi32>
  }
  return
}
