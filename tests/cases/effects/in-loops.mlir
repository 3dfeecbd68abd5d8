// Each operation has the effects that its definition declares, and otherwise unknown ones.
// Hover: $0
// Hover: $1
// Hover: $2
// Hover: $3
// Hover: $4
// Hover: $5
// Hover: $6
// Hover: $7
func.func @f(%A: memref<8xf32>, %Q: memref<8x8xf32>, %T: tensor<8xf32>, %x: f32, %ok: i1) {
  $0affine.for %i = 0 to 8 {
    linalg.generic {indexing_maps = [affine_map<(d) -> (d)>], iterator_types = ["parallel"]} outs(%A : memref<8xf32>) {
    ^bb0(%o: f32):
      linalg.yield %x : f32
    }
  }
  $1affine.for %i = 0 to 8 {
    linalg.generic {indexing_maps = [affine_map<(d) -> (d, d)>], iterator_types = ["parallel"]} outs(%Q : memref<8x8xf32>) {
    ^bb0(%o: f32):
      linalg.yield %x : f32
    }
  }
  $2affine.for %i = 0 to 8 {
    %row = memref.subview %Q[%i, 0] [1, 8] [1, 1] : memref<8x8xf32> to memref<8xf32, strided<[1], offset: ?>>
    linalg.generic {indexing_maps = [affine_map<(d) -> (d)>], iterator_types = ["parallel"]} outs(%row : memref<8xf32, strided<[1], offset: ?>>) {
    ^bb0(%o: f32):
      linalg.yield %x : f32
    }
  }
  $3affine.for %i = 0 to 8 {
    %v = vector.transfer_read %T[%i], %x : tensor<8xf32>, vector<4xf32>
    %w = vector.fma %v, %v, %v : vector<4xf32>
  }
  $4affine.for %i = 0 to 8 {
    %v = vector.transfer_read %A[%i], %x : memref<8xf32>, vector<4xf32>
  }
  $5affine.for %i = 0 to 8 {
    cf.assert %ok, "no"
  }
  $6affine.for %i = 0 to 8 {
    %B = memref.realloc %A : memref<8xf32> to memref<16xf32>
  }
  $7affine.for %i = 0 to 8 {
    %q = index.divs %i, %i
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
//| Held by a dependence: %A\[0\] is written when %i = 0 and when %i = 1; the distance is 1 to 7. The access is %A on line 12.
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
//| Held by a dependence: %Q\[0, 0\] is written when %i = 0 and when %i = 1; the distance is 1 to 7. The access is %Q on line 18.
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
//| Parallel: no iteration depends on another.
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
//| Parallel: no iteration depends on another.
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
//| Parallel: no iteration depends on another.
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
//| Whether it is parallel is unknown: the cf.assert in it may stop the program.
//|
//| ```mlir
//| affine.for %iv = %lower to %upper { ... }
//| %results = affine.for %iv = %lower to %upper step 1 iter_args(%carried = %init) -> (types) { ... }
//| ```
//|
//| > Hover: $6
//| **affine.for**
//|
//| Runs its body in order, from the lower bound up to but without the upper one. Values in \`iter_args\` pass from each iteration to the next.
//|
//| ```mlir
//| 0 <= %i < 8, step 1, trip count 8
//| ```
//|
//| Held by a dependence: %A\[0\] is written when %i = 0 and when %i = 1; the distance is 1 to 7. The access is %A on line 41.
//|
//| ```mlir
//| affine.for %iv = %lower to %upper { ... }
//| %results = affine.for %iv = %lower to %upper step 1 iter_args(%carried = %init) -> (types) { ... }
//| ```
//|
//| > Hover: $7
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
