// Sums in memory, and one through affine.if, become parallel reductions when that is asked for.
// Hover: $0
// Hover: $1
// Run: affine-lsp opt --distinct-arguments --affine-parallelize %s 2>&1 | grep remark
// Passes: --affine-parallelize=parallel-reductions
// Lacks: affine.for
// Keeps: the buffers
func.func @sums(%A: memref<20x20xi32>, %S: memref<2xi32>, %N: index) {
  $0affine.for %i = 0 to %N {
    affine.for %j = 0 to %N {
      %a = affine.load %A[%i, %j] : memref<20x20xi32>
      %sum = affine.load %S[0] : memref<2xi32>
      %more = arith.addi %sum, %a : i32
      affine.store %more, %S[0] : memref<2xi32>
    }
  }
  %one = arith.constant 1 : i32
  %product = $1affine.for %i = 0 to 20 iter_args(%p = %one) -> i32 {
    %q = affine.if affine_set<(d0) : (d0 mod 3 == 0)>(%i) -> i32 {
      %a = affine.load %A[%i, %i] : memref<20x20xi32>
      %times = arith.muli %p, %a : i32
      affine.yield %times : i32
    } else {
      affine.yield %p : i32
    }
    affine.yield %q : i32
  }
  affine.store %product, %S[1] : memref<2xi32>
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-parallelize=parallel-reductions
//| func.func @sums(%A: memref<20x20xi32>, %S: memref<2xi32>, %N: index) {
//|   affine.if affine_set<()[s0] : (s0 - 1 >= 0)>()[%N] {
//|     %sum_init = affine.load %S[0] : memref<2xi32>
//|     %sum_final_part = affine.parallel (%i) = (0) to (symbol(%N)) reduce ("addi") -> (i32) {
//|       %sum_final_part_1 = affine.parallel (%j) = (0) to (symbol(%N)) reduce ("addi") -> (i32) {
//|         %a = affine.load %A[%i, %j] : memref<20x20xi32>
//|         affine.yield %a : i32
//|       }
//|       affine.yield %sum_final_part_1 : i32
//|     }
//|     %sum_final = arith.addi %sum_init, %sum_final_part : i32
//|     affine.store %sum_final, %S[0] : memref<2xi32>
//|   }
//|   %one = arith.constant 1 : i32
//|   %product = affine.parallel (%i) = (0) to (20) reduce ("muli") -> (i32) {
//|     %p = arith.constant 1 : i32
//|     %q = affine.if affine_set<(d0) : (d0 mod 3 == 0)>(%i) -> i32 {
//|       %a = affine.load %A[%i, %i] : memref<20x20xi32>
//|       affine.yield %a : i32
//|     } else {
//|       affine.yield %p : i32
//|     }
//|     affine.yield %q : i32
//|   }
//|   affine.store %product, %S[1] : memref<2xi32>
//|   return
//| }
//| [status 0]
//|
//| > Hover: $0
//| **affine.for**
//|
//| Runs its body in order, from the lower bound up to but without the upper one. Values in \`iter_args\` pass from each iteration to the next.
//|
//| ```mlir
//| 0 <= %i < %N, step 1
//| ```
//|
//| The trip count of %i is %N.
//|
//| Held by a dependence: %S\[0\] is written when %i = 0, %j = 0 and read when %i = 1, %j = 0, with %N = 2; the distance is (1 or more, any number). The accesses are %S\[0\] on line 14 and %S\[0\] on line 12.
//|
//| It is a reduction through memory of %S\[0\] (addi), and otherwise parallel if %A and %S are distinct.
//|
//| ```mlir
//| affine.for %iv = %lower to %upper { ... }
//| %results = affine.for %iv = %lower to %upper step 1 iter_args(%carried = %init) -> (types) { ... }
//| ```
//|
//| > Hover: $1
//| **affine.for**
//|
//| Runs its body in order, from the lower bound up to but without the upper one. Values in \`iter_args\` pass from each iteration to the next.
//|
//| ```mlir
//| 0 <= %i < 20, step 1, trip count 20
//| ```
//|
//| A reduction of %p (muli), and otherwise parallel.
//|
//| ```mlir
//| affine.for %iv = %lower to %upper { ... }
//| %results = affine.for %iv = %lower to %upper step 1 iter_args(%carried = %init) -> (types) { ... }
//| ```
//|
//| > Run: affine-lsp opt --distinct-arguments --affine-parallelize %s 2>&1 | grep remark
//| case.mlir:9:3: remark: this loop is not made parallel: %S[0] is written when %i = 0, %j = 0 and read when %i = 1, %j = 0, with %N = 2; the distance is (1 or more, any number); it is a reduction, which needs the option parallel-reductions
//| case.mlir:10:5: remark: this loop is not made parallel: %S[0] is written when %j = 0 and read when %j = 1, with %N = 2; the distance is 1 or more; it is a reduction, which needs the option parallel-reductions
//| case.mlir:18:14: remark: this loop is not made parallel: %p is a reduction, which needs the option parallel-reductions
//| [status 0]
