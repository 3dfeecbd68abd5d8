// A stencil that reads one column too far. Plot it, and hover over its loops.
#start = affine_map<(d0) -> (d0)>
#end = affine_map<(d0) -> (d0 + 4, 10)>

func.func @smooth(%A: memref<8x10xf32>) {
  affine.for %i = 1 to 8 {
    affine.for %jj = 0 to 10 step 4 {
      affine.for %j = #start(%jj) to min #end(%jj) {
        %up = affine.load %A[%i - 1, %j + 1] : memref<8x10xf32>
        %here = affine.load %A[%i, %j] : memref<8x10xf32>
        %sum = arith.addf %up, %here : f32
        affine.store %sum, %A[%i, %j] : memref<8x10xf32>
      }
    }
  }
  return
}
