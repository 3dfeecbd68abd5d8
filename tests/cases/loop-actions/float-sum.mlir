// A float sum keeps its order, unless the user chooses the action that says it may not.
// Actions: $0
// Apply: $0 Let floats round differently, then interchange
// Contains: affine.for %j.*affine.for %i
func.func @total(%A: memref<8x8xf32>, %zero: f32) -> f32 {
  %all = $0affine.for %i = 0 to 8 iter_args(%rows = %zero) -> (f32) {
    %row = affine.for %j = 0 to 8 iter_args(%part = %rows) -> (f32) {
      %v = affine.load %A[%j, %i] : memref<8x8xf32>
      %sum = arith.addf %part, %v : f32
      affine.yield %sum : f32
    }
    affine.yield %row : f32
  }
  return %all : f32
}

//=== Expected output, written by `./dev test --update`.
//| > Actions: $0
//| refactor.rewrite: Make this loop a parallel reduction (may round differently)
//| refactor.rewrite: Let floats round differently, then tile by 2
//| refactor.rewrite: Let floats round differently, then interchange
//| refactor.rewrite: Unroll by 4
//| refactor.rewrite: Unroll fully
//| refactor.rewrite: Let floats round differently, then unroll and jam by 4
//| refactor.rewrite: Regroup its reductions (floats may round differently), then vectorize by 8
//| refactor.rewrite: Lower this affine.for
//| refactor.rewrite: Why 9 transforms are refused
//| refactor.rewrite: Normalize this loop
//|   refused: it already starts at 0 and has the step 1
//| refactor.rewrite: Tile by 2
//|   refused: in another order, the addf reduction of %rows may round differently, which the option reassociate allows
//| refactor.rewrite: Interchange %i and %j
//|   refused: in another order, the addf reduction of %rows may round differently, which the option reassociate allows
//| refactor.rewrite: Unroll and jam by 4
//|   refused: in another order, the addf reduction of %rows may round differently, which the option reassociate allows
//| refactor.rewrite: Skew
//|   refused: no dependence keeps it from being tiled
//| refactor.rewrite: Distribute %i
//|   refused: its body is one statement, or statements that pass values to each other
//| refactor.rewrite: Hoist what is invariant
//|   refused: nothing in it is invariant
//| refactor.rewrite: Keep values out of memory
//|   refused: it has no load or store that a value could replace
//| refactor.rewrite: Vectorize by 8
//|   refused: %rows is a reduction, which needs the option vectorize-reductions
//|
//| > Apply: $0 Let floats round differently, then interchange
//| func.func @total(%A: memref<8x8xf32>, %zero: f32) -> f32 {
//|   %all = affine.for %j = 0 to 8 iter_args(%rows = %zero) -> (f32) {
//|     %row = affine.for %i = 0 to 8 iter_args(%part = %rows) -> (f32) {
//|       %v = affine.load %A[%j, %i] : memref<8x8xf32>
//|       %sum = arith.addf %part, %v : f32
//|       affine.yield %sum : f32
//|     }
//|     affine.yield %row : f32
//|   }
//|   return %all : f32
//| }
