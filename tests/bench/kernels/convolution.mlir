// A layer of a convolutional network: 96 filters of 3 by 3 over 64 channels
// Passes: --affine-loop-distribute
// Passes: --at %x --affine-super-vectorize=virtual-vector-size=8
// Passes: --at %f --affine-loop-unroll-jam=unroll-jam-factor=8 --affine-scalrep
func.func @convolution(%image: memref<64x58x58xf32> {llvm.noalias},
                       %filters: memref<96x64x3x3xf32> {llvm.noalias},
                       %out: memref<96x56x56xf32> {llvm.noalias}) {
  %zero = arith.constant 0.0 : f32
  affine.for %f = 0 to 96 {
    affine.for %y = 0 to 56 {
      affine.for %x = 0 to 56 {
        affine.store %zero, %out[%f, %y, %x] : memref<96x56x56xf32>
        affine.for %c = 0 to 64 {
          affine.for %dy = 0 to 3 {
            affine.for %dx = 0 to 3 {
              %v = affine.load %image[%c, %y + %dy, %x + %dx] : memref<64x58x58xf32>
              %w = affine.load %filters[%f, %c, %dy, %dx] : memref<96x64x3x3xf32>
              %o = affine.load %out[%f, %y, %x] : memref<96x56x56xf32>
              %p = arith.mulf %v, %w : f32
              %s = arith.addf %o, %p : f32
              affine.store %s, %out[%f, %y, %x] : memref<96x56x56xf32>
            }
          }
        }
      }
    }
  }
  return
}
