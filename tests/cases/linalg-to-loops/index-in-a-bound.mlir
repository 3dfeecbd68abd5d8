// What was computed from linalg.index is no symbol afterwards, so the loop that it bounds is lowered.
// Passes: --convert-linalg-to-affine-loops
// Returns: 4
func.func @main() -> i64 {
  %m = memref.alloca() : memref<3xi64>
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%m : memref<3xi64>) {
  ^bb0(%o: i64):
    %k = linalg.index 0 : index
    %next = affine.apply affine_map<(d0) -> (d0 + 1)>(%k)
    %square = arith.muli %k, %k : index
    %r = affine.for %j = 0 to %square iter_args(%a = %zero) -> i64 {
      %b = arith.addi %a, %one : i64
      affine.yield %b : i64
    }
    linalg.yield %r : i64
  }
  %r = affine.load %m[2] : memref<3xi64>
  return %r : i64
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --convert-linalg-to-affine-loops
//| func.func @main() -> i64 {
//|   %m = memref.alloca() : memref<3xi64>
//|   %zero = arith.constant 0 : i64
//|   %one = arith.constant 1 : i64
//|   affine.for %d0 = 0 to 3 {
//|     %o = affine.load %m[%d0] : memref<3xi64>
//|     %next = affine.apply affine_map<(d0) -> (d0 + 1)>(%d0)
//|     %square = arith.muli %d0, %d0 : index
//|     %c0 = arith.constant 0 : index
//|     %c1 = arith.constant 1 : index
//|     %r = scf.for %j = %c0 to %square step %c1 iter_args(%a = %zero) -> (i64) {
//|       %b = arith.addi %a, %one : i64
//|       scf.yield %b : i64
//|     }
//|     affine.store %r, %m[%d0] : memref<3xi64>
//|   }
//|   %r = affine.load %m[2] : memref<3xi64>
//|   return %r : i64
//| }
//| [status 0]
