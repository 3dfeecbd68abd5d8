// Loops are compared with named operations and with vectors. A whole last vector writes too much,
// and partial sums round differently.
// Run: affine-lsp compare %s
// -----// IR Dump After First (first) //----- //
func.func @dot(%A: memref<8xf32>, %B: memref<8xf32>, %C: memref<f32>) {
  linalg.dot ins(%A, %B : memref<8xf32>, memref<8xf32>) outs(%C : memref<f32>)
  return
}
func.func @fill(%A: memref<?xi32>, %x: i32, %N: index) {
  affine.for %i = 0 to %N {
    affine.store %x, %A[%i] : memref<?xi32>
  }
  return
}
// -----// IR Dump After Second (second) //----- //
func.func @dot(%A: memref<8xf32>, %B: memref<8xf32>, %C: memref<f32>) {
  affine.for %i = 0 to 8 {
    %a = affine.load %A[%i] : memref<8xf32>
    %b = affine.load %B[%i] : memref<8xf32>
    %c = affine.load %C[] : memref<f32>
    %p = arith.mulf %a, %b : f32
    %s = arith.addf %c, %p : f32
    affine.store %s, %C[] : memref<f32>
  }
  return
}
func.func @fill(%A: memref<?xi32>, %x: i32, %N: index) {
  %v = vector.broadcast %x : i32 to vector<4xi32>
  affine.for %i = 0 to %N step 4 {
    %left = arith.subi %N, %i : index
    %mask = vector.create_mask %left : vector<4xi1>
    vector.mask %mask { vector.transfer_write %v, %A[%i] : vector<4xi32>, memref<?xi32> } : vector<4xi1>
  }
  return
}
// -----// IR Dump After Third (third) //----- //
func.func @dot(%A: memref<8xf32>, %B: memref<8xf32>, %C: memref<f32>) {
  %zero = arith.constant dense<0.0> : vector<4xf32>
  %sums = affine.for %i = 0 to 8 step 4 iter_args(%s = %zero) -> vector<4xf32> {
    %a = vector.load %A[%i] : memref<8xf32>, vector<4xf32>
    %b = vector.load %B[%i] : memref<8xf32>, vector<4xf32>
    %t = vector.fma %a, %b, %s : vector<4xf32>
    affine.yield %t : vector<4xf32>
  }
  %c = affine.load %C[] : memref<f32>
  %sum = vector.reduction <add>, %sums, %c : vector<4xf32> into f32
  affine.store %sum, %C[] : memref<f32>
  return
}
func.func @fill(%A: memref<?xi32>, %x: i32, %N: index) {
  %v = vector.broadcast %x : i32 to vector<4xi32>
  affine.for %i = 0 to %N step 4 {
    vector.transfer_write %v, %A[%i] : vector<4xi32>, memref<?xi32>
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Run: affine-lsp compare %s
//| case.mlir:15: @dot after second: same: proved for all data
//| case.mlir:15: @fill after second: agrees: no difference for any data with %N = -2 to 20; dynamic sizes of 0 to 20
//| case.mlir:36: @dot after third: rounding: sums or products of floats are formed differently, but are equal in exact arithmetic
//| case.mlir:36: @fill after third: differs: %A[3] is 85 before and 92 after, with %x = 92, %N = 3, %A of size [12]
//| case.mlir:27:1: note: before, nothing stores to %A[3]
//|    27 | func.func @fill(%A: memref<?xi32>, %x: i32, %N: index) {
//|       | ^~~~~~~~~
//| case.mlir:53:5: note: after, this stores 92, when %i = 0
//|    53 |     vector.transfer_write %v, %A[%i] : vector<4xi32>, memref<?xi32>
//|       |     ^~~~~~~~~~~~~~~~~~~~~
//| The first pass that changes what @fill computes is third, at line 36.
//| Every verdict is for memref arguments that do not overlap.
//| [status 1]
