// mlir-opt 22 rejects "maxs" on a signless integer, so that loop stays. A float sum may round differently.
// Passes: --affine-parallelize=parallel-reductions
// Actions: $0
// Accepted: by mlir-opt
func.func @f(%A: memref<8xi32>, %B: memref<8xf32>, %x: i32, %y: f32) -> (i32, f32) {
  %max = affine.for %i = 0 to 8 iter_args(%a = %x) -> i32 {
    %v = affine.load %A[%i] : memref<8xi32>
    %b = arith.maxsi %a, %v : i32
    affine.yield %b : i32
  }
  %sum = $0affine.for %i = 0 to 8 iter_args(%a = %y) -> f32 {
    %v = affine.load %B[%i] : memref<8xf32>
    %b = arith.addf %a, %v : f32
    affine.yield %b : f32
  }
  return %max, %sum : i32, f32
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-parallelize=parallel-reductions
//| func.func @f(%A: memref<8xi32>, %B: memref<8xf32>, %x: i32, %y: f32) -> (i32, f32) {
//|   %max = affine.for %i = 0 to 8 iter_args(%a = %x) -> (i32) {
//|     %v = affine.load %A[%i] : memref<8xi32>
//|     %b = arith.maxsi %a, %v : i32
//|     affine.yield %b : i32
//|   }
//|   %sum_part = affine.parallel (%i) = (0) to (8) reduce ("addf") -> (f32) {
//|     %v = affine.load %B[%i] : memref<8xf32>
//|     affine.yield %v : f32
//|   }
//|   %sum = arith.addf %y, %sum_part : f32
//|   return %max, %sum : i32, f32
//| }
//| [stderr]
//| case.mlir:6:10: remark: this loop is not made parallel: %a is a "maxs" reduction, which mlir-opt 22 rejects in affine.parallel
//| [status 0]
//|
//| > Actions: $0
//| refactor.rewrite: Make this loop a parallel reduction (may round differently)
//| refactor.rewrite: Tile by 2
//| refactor.rewrite: Unroll by 4
//| refactor.rewrite: Unroll fully
//| refactor.rewrite: Regroup its reductions (floats may round differently), then vectorize by 8
//| refactor.rewrite: Lower this affine.for
//| refactor.rewrite: Why 8 transforms are refused
//| refactor.rewrite: Normalize this loop
//|   refused: it already starts at 0 and has the step 1
//| refactor.rewrite: Interchange
//|   refused: no affine.for is perfectly nested in it
//| refactor.rewrite: Unroll and jam
//|   refused: there is no loop in it
//| refactor.rewrite: Skew
//|   refused: no loop is perfectly nested in it
//| refactor.rewrite: Distribute %i
//|   refused: its body is one statement, or statements that pass values to each other
//| refactor.rewrite: Hoist what is invariant
//|   refused: nothing in it is invariant
//| refactor.rewrite: Keep values out of memory
//|   refused: it has no load or store that a value could replace
//| refactor.rewrite: Vectorize by 8
//|   refused: %a is a reduction, which needs the option vectorize-reductions
