// The calls of a private function decide, through any number of callers.
// Hover: $0
// Hover: $1
// Hover: $2
// Hover: $3
// Hover: $4
// Hover: $5
func.func private @apart(%A: memref<8xf32>, %B: memref<8xf32>) {
  $0affine.for %i = 0 to 8 {
    %v = affine.load %A[%i] : memref<8xf32>
    affine.store %v, %B[%i] : memref<8xf32>
  }
  return
}
func.func private @passed_on(%A: memref<8xf32>, %B: memref<8xf32>) {
  $1affine.for %i = 0 to 8 {
    %v = affine.load %A[%i] : memref<8xf32>
    affine.store %v, %B[%i] : memref<8xf32>
  }
  return
}
func.func private @twice_far_up(%A: memref<8xf32>, %B: memref<8xf32>) {
  $2affine.for %i = 0 to 8 {
    %v = affine.load %A[%i] : memref<8xf32>
    affine.store %v, %B[%i] : memref<8xf32>
  }
  return
}
func.func private @chosen(%A: memref<8xf32>, %B: memref<8xf32>) {
  $3affine.for %i = 0 to 8 {
    %v = affine.load %A[%i] : memref<8xf32>
    affine.store %v, %B[%i] : memref<8xf32>
  }
  return
}
func.func private @escapes(%A: memref<8xf32>, %B: memref<8xf32>) {
  $4affine.for %i = 0 to 8 {
    %v = affine.load %A[%i] : memref<8xf32>
    affine.store %v, %B[%i] : memref<8xf32>
  }
  return
}
func.func private @uncalled(%A: memref<8xf32>, %B: memref<8xf32>) {
  $5affine.for %i = 0 to 8 {
    %v = affine.load %A[%i] : memref<8xf32>
    affine.store %v, %B[%i] : memref<8xf32>
  }
  return
}
func.func private @middle(%A: memref<8xf32>, %B: memref<8xf32>) {
  call @twice_far_up(%A, %B) : (memref<8xf32>, memref<8xf32>) -> ()
  call @middle(%B, %A) : (memref<8xf32>, memref<8xf32>) -> ()
  return
}
func.func @top(%A: memref<8xf32>, %B: memref<8xf32>, %c: i1) {
  %X = memref.alloc() : memref<8xf32>
  %Y = arith.select %c, %A, %B : memref<8xf32>
  // A comment that names @apart is no call.
  call @apart(%A, %X) : (memref<8xf32>, memref<8xf32>) -> ()
  call @passed_on(%A, %B) : (memref<8xf32>, memref<8xf32>) -> ()
  call @middle(%X, %X) : (memref<8xf32>, memref<8xf32>) -> ()
  call @chosen(%A, %Y) : (memref<8xf32>, memref<8xf32>) -> ()
  call @escapes(%A, %X) : (memref<8xf32>, memref<8xf32>) -> ()
  %f = constant @escapes : (memref<8xf32>, memref<8xf32>) -> ()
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
//| Parallel: no iteration depends on another.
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
//| 0 <= %i < 8, step 1, trip count 8
//| ```
//|
//| Parallel if %A and %B are distinct: no iteration depends on another.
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
//| 0 <= %i < 8, step 1, trip count 8
//| ```
//|
//| Whether it is parallel is unknown: a call in this file makes %A and %B one buffer.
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
//| Parallel if %A and %B are distinct: no iteration depends on another.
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
//| Parallel if %A and %B are distinct: no iteration depends on another.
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
//| 0 <= %i < 8, step 1, trip count 8
//| ```
//|
//| Parallel if %A and %B are distinct: no iteration depends on another.
//|
//| ```mlir
//| affine.for %iv = %lower to %upper { ... }
//| %results = affine.for %iv = %lower to %upper step 1 iter_args(%carried = %init) -> (types) { ... }
//| ```
