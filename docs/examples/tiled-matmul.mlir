// C = A * B in tiles of 32 x 32. Hover over a `min` to see what it bounds.
#depth = affine_map<()[s0] -> (s0, 256)>

func.func @matmul(%A: memref<?x256xf32>, %B: memref<256x?xf32>, %C: memref<?x?xf32>,
                  %N: index, %M: index, %K: index) {
  %zero = arith.constant 0.0 : f32
  affine.parallel (%ii, %jj) = (0, 0) to (%N, %M) step (32, 32) {
    affine.parallel (%i, %j) = (max(%ii, 0), %jj) to (min(%ii + 32, %N), min(%jj + 32, symbol(%M))) {
      %sum = affine.for %k = 0 to min #depth()[%K] iter_args(%acc = %zero) -> (f32) {
        %a = affine.load %A[%i, %k] : memref<?x256xf32>
        %b = affine.load %B[%k, %j] : memref<256x?xf32>
        %product = arith.mulf %a, %b : f32
        %next = arith.addf %acc, %product : f32
        affine.yield %next : f32
      }
      affine.store %sum, %C[%i, %j] : memref<?x?xf32>
    }
  }
  return
}
