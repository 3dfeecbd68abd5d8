// A transform that does not apply is refused with a reason, not absent.
// Actions: $0
// Actions: $1
func.func @f(%A: memref<?xf32>, %x: f32, %n: index) {
  $0affine.for %i = 0 to 2 {
    affine.store %x, %A[%i] : memref<?xf32>
  }
  $1affine.parallel (%i) = (0) to (symbol(%n)) {
    affine.store %x, %A[%i] : memref<?xf32>
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Actions: $0
//| refactor.rewrite: Make this loop parallel
//| refactor.rewrite: Unroll fully
//| refactor.rewrite: Vectorize by 2
//| refactor.rewrite: Lower this affine.for
//| refactor.rewrite: Why 9 transforms are refused
//| refactor.rewrite: Normalize this loop
//|   refused: it already starts at 0 and has the step 1
//| refactor.rewrite: Tile
//|   refused: it has at most 2 iterations
//| refactor.rewrite: Interchange
//|   refused: no affine.for is perfectly nested in it
//| refactor.rewrite: Unroll by 4
//|   refused: it has at most 2 iterations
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
//|
//| > Actions: $1
//| refactor.rewrite: Make this loop sequential
//| refactor.rewrite: Tile by 32
//| refactor.rewrite: Vectorize by 8
//| refactor.rewrite: Lower this affine.parallel
//| refactor.rewrite: Why 5 transforms are refused
//| refactor.rewrite: Normalize this loop
//|   refused: it already starts at 0 and has the step 1
//| refactor.rewrite: Interchange
//|   refused: no affine.for is perfectly nested in it
//| refactor.rewrite: Unroll
//|   refused: it is an affine.parallel; make it sequential first
//| refactor.rewrite: Hoist what is invariant
//|   refused: nothing in it is invariant
//| refactor.rewrite: Keep values out of memory
//|   refused: it has no load or store that a value could replace
