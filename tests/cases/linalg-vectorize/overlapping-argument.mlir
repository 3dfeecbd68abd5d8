// The caller passes a view whose elements all lie at one address. So a vector that is written there
// is not the one that is read back, and the sums of the rows add up.
// Passes: --affine-scalrep --linalg-vectorize=vector-sizes=4
// Refused: the elements of %V coincide
!view = memref<4xi32, strided<[?]>>
func.func private @f(%A: memref<4x4xi32>, %V: !view, %v: vector<4xi32>, %pad: i32) -> vector<4xi32> {
  %c0 = arith.constant 0 : index
  vector.transfer_write %v, %V[%c0] {in_bounds = [true]} : vector<4xi32>, !view
  %w = vector.transfer_read %V[%c0], %pad {in_bounds = [true]} : !view, vector<4xi32>
  linalg.reduce { arith.addi } ins(%A : memref<4x4xi32>) outs(%V : !view) dimensions = [1]
  return %w : vector<4xi32>
}
func.func @caller(%A: memref<4x4xi32>, %v: vector<4xi32>, %pad: i32) -> vector<4xi32> {
  %c0 = arith.constant 0 : index
  %B = memref.alloc() : memref<4xi32>
  %V = memref.reinterpret_cast %B to offset: [0], sizes: [4], strides: [%c0] : memref<4xi32> to !view
  %w = func.call @f(%A, %V, %v, %pad) : (memref<4x4xi32>, !view, vector<4xi32>, i32) -> vector<4xi32>
  return %w : vector<4xi32>
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-scalrep --linalg-vectorize=vector-sizes=4
//| !view = memref<4xi32, strided<[?]>>
//| func.func private @f(%A: memref<4x4xi32>, %V: !view, %v: vector<4xi32>, %pad: i32) -> vector<4xi32> {
//|   %c0 = arith.constant 0 : index
//|   vector.transfer_write %v, %V[%c0] {in_bounds = [true]} : vector<4xi32>, !view
//|   %w = vector.transfer_read %V[%c0], %pad {in_bounds = [true]} : !view, vector<4xi32>
//|   linalg.reduce { arith.addi } ins(%A : memref<4x4xi32>) outs(%V : !view) dimensions = [1]
//|   return %w : vector<4xi32>
//| }
//| func.func @caller(%A: memref<4x4xi32>, %v: vector<4xi32>, %pad: i32) -> vector<4xi32> {
//|   %c0 = arith.constant 0 : index
//|   %B = memref.alloc() : memref<4xi32>
//|   %V = memref.reinterpret_cast %B to offset: [0], sizes: [4], strides: [%c0] : memref<4xi32> to !view
//|   %w = call @f(%A, %V, %v, %pad) : (memref<4x4xi32>, !view, vector<4xi32>, i32) -> vector<4xi32>
//|   return %w : vector<4xi32>
//| }
//| [stderr]
//| case.mlir:1:1: remark: --affine-scalrep changed nothing: there is no load or store that a value could replace
//| case.mlir:10:3: remark: this linalg.reduce is not vectorized: two elements of %V may lie at one address
//| [status 0]
