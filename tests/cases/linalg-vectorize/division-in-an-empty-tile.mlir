// The body divides by the size of its tile, so it must not run when that is 0.
// Passes: --linalg-vectorize=vector-sizes=4
// Contains: (affine|scf).for.*floordiv
func.func @f(%A: memref<16xi32>, %n: index) {
  %m = affine.min affine_map<()[s] -> (s, 4)>()[%n]
  %V = memref.subview %A[0] [%m] [1] : memref<16xi32> to memref<?xi32, strided<[1]>>
  linalg.generic {indexing_maps = [affine_map<(d) -> (d)>], iterator_types = ["parallel"]} outs(%V : memref<?xi32, strided<[1]>>) {
  ^bb0(%out: i32):
    %q = affine.apply affine_map<()[a, b] -> (a floordiv b)>()[%n, %m]
    %x = arith.index_cast %q : index to i32
    linalg.yield %x : i32
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --linalg-vectorize=vector-sizes=4
//| func.func @f(%A: memref<16xi32>, %n: index) {
//|   %m = affine.min affine_map<()[s0] -> (s0, 4)>()[%n]
//|   %V = memref.subview %A[0] [%m] [1] : memref<16xi32> to memref<?xi32, strided<[1]>>
//|   %c0 = arith.constant 0 : index
//|   %d0_size = memref.dim %V, %c0 : memref<?xi32, strided<[1]>>
//|   %c4 = arith.constant 4 : index
//|   scf.for %d0 = %c0 to %d0_size step %c4 {
//|     %d0_left = arith.subi %d0_size, %d0 : index
//|     %q = affine.apply affine_map<()[s0, s1] -> (s0 floordiv s1)>()[%n, %m]
//|     %x = arith.index_cast %q : index to i32
//|     %x_all = vector.broadcast %x : i32 to vector<4xi32>
//|     %mask = vector.create_mask %d0_left : vector<4xi1>
//|     vector.transfer_write %x_all, %V[%d0], %mask {in_bounds = [true]} : vector<4xi32>, memref<?xi32, strided<[1]>>
//|   }
//|   return
//| }
//| [status 0]
