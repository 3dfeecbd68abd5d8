// Reductions in a value, in memory and in an `affine.parallel`. Only the last needs no option.
// Run: affine-lsp opt --distinct-arguments --affine-super-vectorize=virtual-vector-size=4 %s >/dev/null
// Passes: --affine-super-vectorize='virtual-vector-size=4 vectorize-reductions'
// Contains: vector.reduction <maxsi>
// Keeps: the buffers and the results
func.func @reductions(%A: memref<20xi64>, %F: memref<20xf32>, %S: memref<f32>, %N: index) -> (i64, i64, i64) {
  %one = arith.constant 1 : i64
  %r:2 = affine.for %i = 0 to %N iter_args(%most = %one, %count = %one) -> (i64, i64) {
    %x = affine.load %A[%i] : memref<20xi64>
    %m = arith.maxsi %most, %x : i64
    %c = arith.addi %count, %one : i64
    affine.yield %m, %c : i64, i64
  }
  affine.for %i = 0 to 20 {
    %x = affine.load %F[%i] : memref<20xf32>
    %s = affine.load %S[] : memref<f32>
    %t = arith.addf %s, %x : f32
    affine.store %t, %S[] : memref<f32>
  }
  %total = affine.parallel (%i) = (0) to (18) reduce ("addi") -> i64 {
    %x = affine.load %A[%i] : memref<20xi64>
    affine.yield %x : i64
  }
  return %r#0, %r#1, %total : i64, i64, i64
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-super-vectorize='virtual-vector-size=4 vectorize-reductions'
//| func.func @reductions(%A: memref<20xi64>, %F: memref<20xf32>, %S: memref<f32>, %N: index) -> (i64, i64, i64) {
//|   %one = arith.constant 1 : i64
//|   %identity = arith.constant dense<-9223372036854775808> : vector<4xi64>
//|   %identity_1 = arith.constant dense<0> : vector<4xi64>
//|   %one_vec = vector.broadcast %one : i64 to vector<4xi64>
//|   %r_part:2 = affine.for %i = 0 to affine_map<()[s0] -> ((s0 floordiv 4) * 4)>()[%N] step 4 iter_args(%most = %identity, %count = %identity_1) -> (vector<4xi64>, vector<4xi64>) {
//|     %x = affine.vector_load %A[%i] : memref<20xi64>, vector<4xi64>
//|     %m = arith.maxsi %most, %x : vector<4xi64>
//|     %c = arith.addi %count, %one_vec : vector<4xi64>
//|     affine.yield %m, %c : vector<4xi64>, vector<4xi64>
//|   }
//|   %r_rounds = vector.reduction <maxsi>, %r_part#0, %one : vector<4xi64> into i64
//|   %r_rounds_1 = vector.reduction <add>, %r_part#1, %one : vector<4xi64> into i64
//|   %r:2 = affine.for %i = max affine_map<()[s0] -> ((s0 floordiv 4) * 4, 0)>()[%N] to %N iter_args(%most = %r_rounds, %count = %r_rounds_1) -> (i64, i64) {
//|     %x = affine.load %A[%i] : memref<20xi64>
//|     %m = arith.maxsi %most, %x : i64
//|     %c = arith.addi %count, %one : i64
//|     affine.yield %m, %c : i64, i64
//|   }
//|   affine.for %i = 0 to 20 step 4 {
//|     %x = affine.vector_load %F[%i] : memref<20xf32>, vector<4xf32>
//|     %s = affine.load %S[] : memref<f32>
//|     %t = vector.reduction <add>, %x, %s : vector<4xf32> into f32
//|     affine.store %t, %S[] : memref<f32>
//|   }
//|   %total_part = affine.parallel (%i) = (0) to (16) step (4) reduce ("addi") -> (i64) {
//|     %x = affine.vector_load %A[%i] : memref<20xi64>, vector<4xi64>
//|     %share = vector.reduction <add>, %x : vector<4xi64> into i64
//|     affine.yield %share : i64
//|   }
//|   %total_part_1 = affine.parallel (%i) = (16) to (18) reduce ("addi") -> (i64) {
//|     %x = affine.load %A[%i] : memref<20xi64>
//|     affine.yield %x : i64
//|   }
//|   %total = arith.addi %total_part, %total_part_1 : i64
//|   return %r#0, %r#1, %total : i64, i64, i64
//| }
//| [status 0]
//|
//| > Run: affine-lsp opt --distinct-arguments --affine-super-vectorize=virtual-vector-size=4 %s >/dev/null
//| [stderr]
//| case.mlir:8:10: remark: this loop is not vectorized: %most is a reduction, which needs the option vectorize-reductions
//| case.mlir:14:3: remark: this loop is not vectorized: it accumulates in memory, which needs the option vectorize-reductions
//| [status 0]
