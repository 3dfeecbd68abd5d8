// Of several dependences, hover gives the one with the least distance.
// Hover: $0
// Hover: $1
func.func @f(%A: memref<100xf32>) {
  $0affine.for %i = 8 to 100 {
    %a = affine.load %A[%i - 8] : memref<100xf32>
    %b = affine.load %A[%i - 1] : memref<100xf32>
    %s = arith.addf %a, %b : f32
    affine.store %s, %A[%i] : memref<100xf32>
  }
  return
}
func.func @one(%A: memref<100xf32>) {
  $1affine.for %i = 8 to 100 {
    %a = affine.load %A[%i - 8] : memref<100xf32>
    %b = affine.load %A[%i - 8] : memref<100xf32>
    %s = arith.addf %a, %b : f32
    affine.store %s, %A[%i] : memref<100xf32>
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
//| 8 <= %i < 100, step 1, trip count 92
//| ```
//|
//| Held by a dependence: %A\[8\] is written when %i = 8 and read when %i = 9; the least distance is 1, and there are others. The accesses are %A\[%i\] on line 9 and %A\[%i - 1\] on line 7.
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
//| 8 <= %i < 100, step 1, trip count 92
//| ```
//|
//| Held by a dependence: %A\[8\] is written when %i = 8 and read when %i = 16; the distance is 8. The accesses are %A\[%i\] on line 18 and %A\[%i - 8\] on line 15.
//|
//| ```mlir
//| affine.for %iv = %lower to %upper { ... }
//| %results = affine.for %iv = %lower to %upper step 1 iter_args(%carried = %init) -> (types) { ... }
//| ```
