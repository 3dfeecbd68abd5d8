// Right result: the constant 0 in the output map is a broadcast dimension, and is valid.
// Each row's four ones are summed into its single column.
// Returns: 4
// Passes: --convert-linalg-to-affine-loops
// Lacks: linalg\.
#all = affine_map<(row, column) -> (row, column)>
#first = affine_map<(row, column) -> (row, 0)>
memref.global "private" @ones : memref<3x4xi64> = dense<1>
memref.global "private" @sums : memref<3x1xi64> = dense<0>
func.func @main() -> i64 {
  %ones = memref.get_global @ones : memref<3x4xi64>
  %sums = memref.get_global @sums : memref<3x1xi64>
  linalg.generic {indexing_maps = [#all, #first], iterator_types = ["parallel", "reduction"]}
      ins(%ones : memref<3x4xi64>) outs(%sums : memref<3x1xi64>) {
  ^bb0(%x: i64, %sum: i64):
    %next = arith.addi %x, %sum : i64
    linalg.yield %next : i64
  }
  %r = affine.load %sums[2, 0] : memref<3x1xi64>
  return %r : i64
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --convert-linalg-to-affine-loops
//| memref.global "private" @ones : memref<3x4xi64> = dense<1>
//| memref.global "private" @sums : memref<3x1xi64> = dense<0>
//| func.func @main() -> i64 {
//|   %ones = memref.get_global @ones : memref<3x4xi64>
//|   %sums = memref.get_global @sums : memref<3x1xi64>
//|   affine.for %d0 = 0 to 3 {
//|     affine.for %d1 = 0 to 4 {
//|       %x = affine.load %ones[%d0, %d1] : memref<3x4xi64>
//|       %sum = affine.load %sums[%d0, 0] : memref<3x1xi64>
//|       %next = arith.addi %x, %sum : i64
//|       affine.store %next, %sums[%d0, 0] : memref<3x1xi64>
//|     }
//|   }
//|   %r = affine.load %sums[2, 0] : memref<3x1xi64>
//|   return %r : i64
//| }
//| [status 0]
