// A size that the caller chooses is tried around each step. That is no proof for every size.
// Run: affine-lsp compare %s
// Run: affine-lsp compare %s --entry seam --size N=40 --format json
// -----// IR Dump After First (first) //----- //
func.func @tiled(%A: memref<?xi32>, %N: index) {
  affine.for %i = 0 to %N {
    %v = affine.load %A[%i] : memref<?xi32>
    %w = arith.addi %v, %v : i32
    affine.store %w, %A[%i] : memref<?xi32>
  }
  return
}
func.func @seam(%A: memref<100xi32>, %N: index) {
  affine.for %i = 0 to %N {
    %v = affine.load %A[%i] : memref<100xi32>
    %w = arith.addi %v, %v : i32
    affine.store %w, %A[%i] : memref<100xi32>
  }
  return
}
func.func @peeled(%A: memref<8xi32>, %N: index) {
  affine.for %i = 0 to %N {
    %v = affine.load %A[%i] : memref<8xi32>
    %w = arith.addi %v, %v : i32
    affine.store %w, %A[%i] : memref<8xi32>
  }
  return
}
func.func @unused(%x: i32, %N: index) -> index {
  %r = arith.addi %N, %N : index
  return %r : index
}
// -----// IR Dump After Second (second) //----- //
func.func @tiled(%A: memref<?xi32>, %N: index) {
  affine.for %t = 0 to %N step 32 {
    affine.for %i = affine_map<(t) -> (t)>(%t) to min affine_map<(t)[N] -> (t + 32, N)>(%t)[%N] {
      %v = affine.load %A[%i] : memref<?xi32>
      %w = arith.addi %v, %v : i32
      affine.store %w, %A[%i] : memref<?xi32>
    }
  }
  return
}
func.func @seam(%A: memref<100xi32>, %N: index) {
  affine.for %t = 0 to %N step 48 {
    affine.for %i = affine_map<(t) -> (t)>(%t) to min affine_map<(t)[N] -> (t + 49, N)>(%t)[%N] {
      %v = affine.load %A[%i] : memref<100xi32>
      %w = arith.addi %v, %v : i32
      affine.store %w, %A[%i] : memref<100xi32>
    }
  }
  return
}
func.func @peeled(%A: memref<8xi32>, %N: index) {
  affine.for %i = 1 to %N {
    %v = affine.load %A[%i] : memref<8xi32>
    %w = arith.addi %v, %v : i32
    affine.store %w, %A[%i] : memref<8xi32>
  }
  %v = affine.load %A[0] : memref<8xi32>
  %w = arith.addi %v, %v : i32
  affine.store %w, %A[0] : memref<8xi32>
  return
}
func.func @unused(%x: i32, %N: index) -> index {
  %r = affine.apply affine_map<()[N] -> (N * 2)>()[%N]
  return %r : index
}

//=== Expected output, written by `./dev test --update`.
//| > Run: affine-lsp compare %s
//| case.mlir:33: @tiled after second: agrees: no difference for any data with %N = -2 to 20, 31 to 33, 64 to 65; dynamic sizes of 0 to 20, 31 to 33, 64 to 65
//| case.mlir:33: @seam after second: differs: %A[48] is 22 before and 44 after, with %N = 49
//| case.mlir:17:5: note: before, this stores 22, when %i = 48
//|    17 |     affine.store %w, %A[%i] : memref<100xi32>
//|       |     ^~~~~~~~~~~~
//| case.mlir:49:7: note: after, this stores 44, when %t = 48, %i = 48
//|    49 |       affine.store %w, %A[%i] : memref<100xi32>
//|       |       ^~~~~~~~~~~~
//| case.mlir:33: @peeled after second: differs: %A[0] is 54 before and 108 after, with %N = 0
//| case.mlir:21:1: note: before, nothing stores to %A[0]
//|    21 | func.func @peeled(%A: memref<8xi32>, %N: index) {
//|       | ^~~~~~~~~
//| case.mlir:62:3: note: after, this stores 108
//|    62 |   affine.store %w, %A[0] : memref<8xi32>
//|       |   ^~~~~~~~~~~~
//| case.mlir:33: @unused after second: same: proved for all data
//| The first pass that changes what @seam computes is second, at line 33.
//| Every verdict is for memref arguments that do not overlap.
//| [status 1]
//|
//| > Run: affine-lsp compare %s --entry seam --size N=40 --format json
//| {
//|   "comparisons": [
//|     {
//|       "function": "seam",
//|       "verdict": "agrees",
//|       "pass": "second",
//|       "line": 33,
//|       "message": "no difference for any data with %N = 40",
//|       "path": "case.mlir"
//|     }
//|   ]
//| }
//| [status 0]
