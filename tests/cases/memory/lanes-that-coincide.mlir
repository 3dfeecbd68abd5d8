// Two lanes of the view lie at one address, so the read does not give the vector that was written.
// Passes: --affine-scalrep
// Contains: vector.transfer_read
func.func @f(%w: vector<2x2xi32>, %pad: i32) -> vector<2x2xi32> {
  %c0 = arith.constant 0 : index
  %A = memref.alloc() : memref<8xi32>
  %V = memref.reinterpret_cast %A to offset: [0], sizes: [2, 2], strides: [1, 1] : memref<8xi32> to memref<2x2xi32, strided<[1, 1]>>
  vector.transfer_write %w, %V[%c0, %c0] {in_bounds = [true, true]} : vector<2x2xi32>, memref<2x2xi32, strided<[1, 1]>>
  %r = vector.transfer_read %V[%c0, %c0], %pad {in_bounds = [true, true]} : memref<2x2xi32, strided<[1, 1]>>, vector<2x2xi32>
  return %r : vector<2x2xi32>
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-scalrep
//| func.func @f(%w: vector<2x2xi32>, %pad: i32) -> vector<2x2xi32> {
//|   %c0 = arith.constant 0 : index
//|   %A = memref.alloc() : memref<8xi32>
//|   %V = memref.reinterpret_cast %A to offset: [0], sizes: [2, 2], strides: [1, 1] : memref<8xi32> to memref<2x2xi32, strided<[1, 1]>>
//|   vector.transfer_write %w, %V[%c0, %c0] {in_bounds = [true, true]} : vector<2x2xi32>, memref<2x2xi32, strided<[1, 1]>>
//|   %r = vector.transfer_read %V[%c0, %c0], %pad {in_bounds = [true, true]} : memref<2x2xi32, strided<[1, 1]>>, vector<2x2xi32>
//|   return %r : vector<2x2xi32>
//| }
//| [stderr]
//| case.mlir:1:1: remark: --affine-scalrep changed nothing: there is no load or store that a value could replace
//| [status 0]
