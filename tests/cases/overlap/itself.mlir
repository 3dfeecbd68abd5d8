// A memref whose strides or sizes are dynamic may have two subscripts for one element.
// Hover: $0
// Hover: $1
// Hover: $2
// Hover: $3
// Hover: $4
// Hover: $5
func.func @stride(%A: memref<8xf32, strided<[?]>>) {
  $0affine.for %i = 0 to 8 {
    %v = affine.load %A[%i] : memref<8xf32, strided<[?]>>
    affine.store %v, %A[%i] : memref<8xf32, strided<[?]>>
  }
  return
}
func.func @rows(%A: memref<?x?xf32, strided<[4, 1]>>, %x: f32) {
  $1affine.for %i = 0 to 2 {
    affine.for %j = 0 to 8 {
      affine.store %x, %A[%i, %j] : memref<?x?xf32, strided<[4, 1]>>
    }
  }
  return
}
func.func @long_rows(%A: memref<16xf32>, %x: f32) {
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  %V = memref.reinterpret_cast %A to offset: [0], sizes: [%c2, %c8], strides: [4, 1] : memref<16xf32> to memref<?x?xf32, strided<[4, 1]>>
  $2affine.for %i = 0 to 2 {
    affine.for %j = 0 to 8 {
      affine.store %x, %V[%i, %j] : memref<?x?xf32, strided<[4, 1]>>
    }
  }
  return
}
func.func @slice(%A: memref<64xf32>, %s: index) {
  %V = memref.subview %A[0] [8] [%s] : memref<64xf32> to memref<8xf32, strided<[?]>>
  $3affine.for %i = 0 to 8 {
    %v = affine.load %V[%i] : memref<8xf32, strided<[?]>>
    affine.store %v, %V[%i] : memref<8xf32, strided<[?]>>
  }
  return
}
func.func private @given_zero(%A: memref<8xf32, strided<[?]>>) {
  $4affine.for %i = 0 to 8 {
    %v = affine.load %A[%i] : memref<8xf32, strided<[?]>>
    affine.store %v, %A[%i] : memref<8xf32, strided<[?]>>
  }
  return
}
func.func @broadcast(%A: memref<8xf32>) {
  %c0 = arith.constant 0 : index
  %V = memref.reinterpret_cast %A to offset: [0], sizes: [8], strides: [%c0] : memref<8xf32> to memref<8xf32, strided<[?]>>
  call @given_zero(%V) : (memref<8xf32, strided<[?]>>) -> ()
  return
}
func.func @row_major(%A: memref<?xf32>, %n: index, %x: f32) {
  %V = memref.reinterpret_cast %A to offset: [0], sizes: [2, %n], strides: [%n, 1] : memref<?xf32> to memref<2x?xf32, strided<[?, 1]>>
  $5affine.for %i = 0 to 2 {
    affine.store %x, %V[%i, 0] : memref<2x?xf32, strided<[?, 1]>>
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Hover: $0
//| **affine.for**
//|
//| Runs its body in order, from the lower bound up to but without the upper one. Values in \`iter_args\` pass from each iteration to the next.
//|
//| ```mlir
//| 0 <= %i < 8, step 1, trip count 8
//| ```
//|
//| Parallel if %A does not overlap itself: no iteration depends on another.
//|
//| ```mlir
//| affine.for %iv = %lower to %upper { ... }
//| %results = affine.for %iv = %lower to %upper step 1 iter_args(%carried = %init) -> (types) { ... }
//| ```
//|
//| > Hover: $1
//| **affine.for**
//|
//| Runs its body in order, from the lower bound up to but without the upper one. Values in \`iter_args\` pass from each iteration to the next.
//|
//| ```mlir
//| 0 <= %i < 2, step 1, trip count 2
//| ```
//|
//| Parallel if %A does not overlap itself: no iteration depends on another.
//|
//| ```mlir
//| affine.for %iv = %lower to %upper { ... }
//| %results = affine.for %iv = %lower to %upper step 1 iter_args(%carried = %init) -> (types) { ... }
//| ```
//|
//| > Hover: $2
//| **affine.for**
//|
//| Runs its body in order, from the lower bound up to but without the upper one. Values in \`iter_args\` pass from each iteration to the next.
//|
//| ```mlir
//| 0 <= %i < 2, step 1, trip count 2
//| ```
//|
//| Held by a dependence: %V\[0, 4\] is written when %i = 0, %j = 4 and written as %V\[1, 0\] when %i = 1, %j = 0; the distance is (1, -4). The access is %V\[%i, %j\] on line 29.
//|
//| ```mlir
//| affine.for %iv = %lower to %upper { ... }
//| %results = affine.for %iv = %lower to %upper step 1 iter_args(%carried = %init) -> (types) { ... }
//| ```
//|
//| > Hover: $3
//| **affine.for**
//|
//| Runs its body in order, from the lower bound up to but without the upper one. Values in \`iter_args\` pass from each iteration to the next.
//|
//| ```mlir
//| 0 <= %i < 8, step 1, trip count 8
//| ```
//|
//| Whether it is parallel is unknown: two subscripts of %V may be one element.
//|
//| ```mlir
//| affine.for %iv = %lower to %upper { ... }
//| %results = affine.for %iv = %lower to %upper step 1 iter_args(%carried = %init) -> (types) { ... }
//| ```
//|
//| > Hover: $4
//| **affine.for**
//|
//| Runs its body in order, from the lower bound up to but without the upper one. Values in \`iter_args\` pass from each iteration to the next.
//|
//| ```mlir
//| 0 <= %i < 8, step 1, trip count 8
//| ```
//|
//| Whether it is parallel is unknown: a call in this file passes a view that overlaps itself as %A.
//|
//| ```mlir
//| affine.for %iv = %lower to %upper { ... }
//| %results = affine.for %iv = %lower to %upper step 1 iter_args(%carried = %init) -> (types) { ... }
//| ```
//|
//| > Hover: $5
//| **affine.for**
//|
//| Runs its body in order, from the lower bound up to but without the upper one. Values in \`iter_args\` pass from each iteration to the next.
//|
//| ```mlir
//| 0 <= %i < 2, step 1, trip count 2
//| ```
//|
//| Parallel: no iteration depends on another.
//|
//| ```mlir
//| affine.for %iv = %lower to %upper { ... }
//| %results = affine.for %iv = %lower to %upper step 1 iter_args(%carried = %init) -> (types) { ... }
//| ```
