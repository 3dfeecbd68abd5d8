// Right result: refused. The linalg.generic reads and writes %acc, so the order of the iterations matters.
// Passes: --affine-loop-permute=permutation-map=1,0
// Refused: the passes change nothing
#id = affine_map<(d0) -> (d0)>
func.func @main() -> i64 {
  %c0 = arith.constant 0 : i64
  %c10 = arith.constant 10 : i64
  %acc = memref.alloca() : memref<1xi64>
  affine.store %c0, %acc[0] : memref<1xi64>
  affine.for %i = 0 to 2 {
    affine.for %j = 0 to 2 {
      %k = affine.apply affine_map<(i, j) -> (i * 2 + j + 1)>(%i, %j)
      %d = arith.index_cast %k : index to i64
      linalg.generic {indexing_maps = [#id], iterator_types = ["parallel"]} outs(%acc : memref<1xi64>) {
      ^bb0(%o: i64):
        %m = arith.muli %o, %c10 : i64
        %s = arith.addi %m, %d : i64
        linalg.yield %s : i64
      }
    }
  }
  %r = affine.load %acc[0] : memref<1xi64>
  return %r : i64
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-loop-permute=permutation-map=1,0
//| #id = affine_map<(d0) -> (d0)>
//| func.func @main() -> i64 {
//|   %c0 = arith.constant 0 : i64
//|   %c10 = arith.constant 10 : i64
//|   %acc = memref.alloca() : memref<1xi64>
//|   affine.store %c0, %acc[0] : memref<1xi64>
//|   affine.for %i = 0 to 2 {
//|     affine.for %j = 0 to 2 {
//|       %k = affine.apply affine_map<(d0, d1) -> (d0 * 2 + d1 + 1)>(%i, %j)
//|       %d = arith.index_cast %k : index to i64
//|       linalg.generic {indexing_maps = [#id], iterator_types = ["parallel"]} outs(%acc : memref<1xi64>) {
//|       ^bb0(%o: i64):
//|         %m = arith.muli %o, %c10 : i64
//|         %s = arith.addi %m, %d : i64
//|         linalg.yield %s : i64
//|       }
//|     }
//|   }
//|   %r = affine.load %acc[0] : memref<1xi64>
//|   return %r : i64
//| }
//| [stderr]
//| case.mlir:10:3: remark: this loop is not permuted: %acc[0] is written when %i = 0, %j = 1 and when %i = 1, %j = 0; the distance is (1, -1); skew first, with --at %i --affine-loop-skew
//| [status 0]
