// Each result is on a line of its own. Scalars come from the command line, and buffers from the seed.
// Run: affine-lsp run %s
// Run: affine-lsp run %s --entry scale -3 0.5
// Run: affine-lsp run %s --entry @scale 20 -1e10 --seed 2
// Run: affine-lsp run %s --entry scale 2 1 --size %A=3
func.func @main() -> (i64, i8, i1, f32, f16, i128, vector<2xi32>) {
  %big = arith.constant -9223372036854775808 : i64
  %byte = arith.constant 100 : i8
  %wrapped = arith.addi %byte, %byte : i8
  %is = arith.cmpi slt, %wrapped, %byte : i8
  %tenth = arith.constant 0.1 : f32
  %half = arith.truncf %tenth : f32 to f16
  %wide = arith.extui %big : i64 to i128
  %square = arith.muli %wide, %wide : i128
  %pair = arith.constant dense<[1, -2]> : vector<2xi32>
  return %big, %wrapped, %is, %tenth, %half, %square, %pair : i64, i8, i1, f32, f16, i128, vector<2xi32>
}
func.func @scale(%A: memref<?xf32>, %N: index, %x: f32) -> index {
  affine.for %i = 0 to %N {
    %v = affine.load %A[%i] : memref<?xf32>
    %w = arith.mulf %v, %x : f32
    affine.store %w, %A[%i] : memref<?xf32>
  }
  return %N : index
}

//=== Expected output, written by `./dev test --update`.
//| > Run: affine-lsp run %s
//| -9223372036854775808
//| -56
//| 1
//| 0.1
//| 0.099975586
//| 85070591730234615865843651857942052864
//| [1, -2]
//| [status 0]
//|
//| > Run: affine-lsp run %s --entry scale -3 0.5
//| -3
//| %A = []
//| [status 0]
//|
//| > Run: affine-lsp run %s --entry @scale 20 -1e10 --seed 2
//| 20
//| %A = [-1e+10, -2e+10, -1e+10, -0.0, -1e+10, -1e+10, -1e+10, -1e+10, -2e+10, -2e+10, -0.0, -2e+10, -2e+10, -2e+10, -2e+10, -2e+10, ...] (20 elements, hash 4d3c41d2)
//| [status 0]
//|
//| > Run: affine-lsp run %s --entry scale 2 1 --size %A=3
//| 2
//| %A = [54.0, 17.0, 95.0]
//| [status 0]
