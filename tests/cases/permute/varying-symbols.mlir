// MLIR takes `linalg.index`, and any size of a top-level memref, for a symbol. Both vary here, so
// the stores of different iterations meet.
// Passes: --affine-loop-permute=permutation-map=1,0
// Refused: the order of the stores would change
func.func @index(%A: memref<16xi32>) {
  affine.for %i = 0 to 3 {
    affine.for %j = 0 to 3 {
      %own = memref.alloca() : memref<2xi32>
      linalg.generic {indexing_maps = [affine_map<(d) -> (d)>], iterator_types = ["parallel"]} outs(%own : memref<2xi32>) {
      ^bb0(%out: i32):
        %k = linalg.index 0 : index
        %p = affine.apply affine_map<(i, j, k) -> (i * 3 + j + k)>(%i, %j, %k)
        %x = arith.index_cast %i : index to i32
        memref.store %x, %A[%p] : memref<16xi32>
        linalg.yield %x : i32
      }
    }
  }
  return
}
func.func @size(%A: memref<16xi32>, %D: memref<1x3xi32>) {
  affine.for %i = 0 to 2 {
    affine.for %j = 0 to 4 {
      %d = memref.dim %D, %i : memref<1x3xi32>
      %x = arith.index_cast %i : index to i32
      affine.store %x, %A[%j + symbol(%d)] : memref<16xi32>
    }
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-loop-permute=permutation-map=1,0
//| func.func @index(%A: memref<16xi32>) {
//|   affine.for %i = 0 to 3 {
//|     affine.for %j = 0 to 3 {
//|       %own = memref.alloca() : memref<2xi32>
//|       linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} outs(%own : memref<2xi32>) {
//|       ^bb0(%out: i32):
//|         %k = linalg.index 0 : index
//|         %p = affine.apply affine_map<(d0, d1, d2) -> (d0 * 3 + d1 + d2)>(%i, %j, %k)
//|         %x = arith.index_cast %i : index to i32
//|         memref.store %x, %A[%p] : memref<16xi32>
//|         linalg.yield %x : i32
//|       }
//|     }
//|   }
//|   return
//| }
//| func.func @size(%A: memref<16xi32>, %D: memref<1x3xi32>) {
//|   affine.for %i = 0 to 2 {
//|     affine.for %j = 0 to 4 {
//|       %d = memref.dim %D, %i : memref<1x3xi32>
//|       %x = arith.index_cast %i : index to i32
//|       affine.store %x, %A[%j + symbol(%d)] : memref<16xi32>
//|     }
//|   }
//|   return
//| }
//| [stderr]
//| case.mlir:6:3: remark: this loop is not permuted: it is not known when the linalg.generic around it runs its body; skew first, with --at %i --affine-loop-skew
//| case.mlir:22:3: remark: this loop is not permuted: %d is not an affine function of the loop variables; skew first, with --at %i --affine-loop-skew
//| [status 0]
