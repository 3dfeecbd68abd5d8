// The tiles of the product are apart over %i, and are one tile over %k. The last tile of %A overruns.
// Run: affine-lsp check %s
func.func @tiled(%A: memref<16x14xf32>, %B: memref<16x8xf32>, %C: memref<16x8xf32>) {
  scf.forall (%i, %k) = (0, 0) to (16, 16) step (4, 8) {
    %a = memref.subview %A[%i, %k] [4, 8] [1, 1] : memref<16x14xf32> to memref<4x8xf32, strided<[14, 1], offset: ?>>
    %b = memref.subview %B[%k, 0] [8, 8] [1, 1] : memref<16x8xf32> to memref<8x8xf32, strided<[8, 1], offset: ?>>
    %c = memref.subview %C[%i, 0] [4, 8] [1, 1] : memref<16x8xf32> to memref<4x8xf32, strided<[8, 1], offset: ?>>
    linalg.matmul ins(%a, %b : memref<4x8xf32, strided<[14, 1], offset: ?>>, memref<8x8xf32, strided<[8, 1], offset: ?>>) outs(%c : memref<4x8xf32, strided<[8, 1], offset: ?>>)
  }
  return
}
// Each iteration reads the window of the next, but only for its shape.
func.func @shape_only(%image: memref<1x9x1xf32>, %all: memref<5x8xf32>) {
  affine.parallel (%i) = (0) to (4) {
    %next = affine.apply affine_map<(d0) -> (d0 + 1)>(%i)
    %window = memref.subview %all[%next, 0] [1, 2] [1, 1] : memref<5x8xf32> to memref<2xf32, strided<[1], offset: ?>>
    %row = memref.subview %all[%i, 0] [1, 8] [1, 1] : memref<5x8xf32> to memref<8xf32, strided<[1], offset: ?>>
    linalg.generic {indexing_maps = [affine_map<(w, k) -> (0, w + k, 0)>, affine_map<(w, k) -> (k)>, affine_map<(w, k) -> (w)>], iterator_types = ["parallel", "reduction"]}
        ins(%image, %window : memref<1x9x1xf32>, memref<2xf32, strided<[1], offset: ?>>) outs(%row : memref<8xf32, strided<[1], offset: ?>>) {
    ^bb0(%x: f32, %unused: f32, %sum: f32):
      %new = arith.addf %x, %sum : f32
      linalg.yield %new : f32
    }
  }
  return
}
// The size of %B is known, and is one short.
func.func @dynamic(%n: index) {
  %less = affine.apply affine_map<()[s0] -> (s0 - 1)>()[%n]
  %A = memref.alloc(%n) : memref<?xf32>
  %B = memref.alloc(%less) : memref<?xf32>
  linalg.copy ins(%A : memref<?xf32>) outs(%B : memref<?xf32>)
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Run: affine-lsp check %s
//| case.mlir:8:5: warning: the view %a reaches index 15 of %A when %k = 8, d2 = 7; dimension 1 of %A ends at 13 [out-of-bounds]
//|     8 |     linalg.matmul ins(%a, %b : memref<4x8xf32, strided<[14, 1], offset: ?>>, memref<8x8xf32, strided<[8, 1], offset: ?>>) outs(%c : memref<4x8xf32, strided<[8, 1], offset: ?>>)
//|       |     ^~~~~~~~~~~~~
//| case.mlir:8:5: warning: %c[0, 0] is written when %i = 0, %k = 0 and when %i = 0, %k = 8 [data-race]
//|     8 |     linalg.matmul ins(%a, %b : memref<4x8xf32, strided<[14, 1], offset: ?>>, memref<8x8xf32, strided<[8, 1], offset: ?>>) outs(%c : memref<4x8xf32, strided<[8, 1], offset: ?>>)
//|       |     ^~~~~~~~~~~~~
//| case.mlir:8:128: note: the same write, in the other iteration
//|     8 | ...alg.matmul ins(%a, %b : memref<4x8xf32, strided<[14, 1], offset: ?>>, memref<8x8xf32, strided<[8, 1], offset: ?>>) outs(%c : memref<4x8xf32, strided<[8, 1], offset: ?>>)
//|       |                                                                                                                            ^~
//| case.mlir:32:3: warning: d0 reaches 0 when %n = 1, d0 = 0; dimension 0 of %B is empty [out-of-bounds]
//|    32 |   linalg.copy ins(%A : memref<?xf32>) outs(%B : memref<?xf32>)
//|       |   ^~~~~~~~~~~
//| checked 1 file: no errors, 3 warnings
//| [status 0]
