// Hints and races state the premise too.
// Request: $0 textDocument/inlayHint {"range": {"start": {"line": 0, "character": 0}, "end": {"line": 99, "character": 0}}}
// Hover: $1
func.func @f(%A: memref<8xf32>, %B: memref<8xf32>) {
  $0affine.for %i = 0 to 8 {
    %v = affine.load %A[%i] : memref<8xf32>
    affine.store %v, %B[%i] : memref<8xf32>
  }
  return
}
func.func @g(%A: memref<8xf32>, %B: memref<8xf32>) {
  $1affine.parallel (%i) = (0) to (8) {
    %v = affine.load %A[%i] : memref<8xf32>
    affine.store %v, %B[%i] : memref<8xf32>
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Request: $0 textDocument/inlayHint {"range": {"start": {"line": 0, "character": 0}, "end": {"line": 99, "character": 0}}}
//| [
//|  {
//|   "label": "trips: 8; parallel if %A and %B are distinct",
//|   "paddingLeft": true,
//|   "position": {
//|    "character": 26,
//|    "line": 4
//|   }
//|  },
//|  {
//|   "label": "trips: 8",
//|   "paddingLeft": true,
//|   "position": {
//|    "character": 37,
//|    "line": 11
//|   }
//|  }
//| ]
//|
//| > Hover: $1
//| **affine.parallel**
//|
//| Runs its body once for each point of a box, in any order or all at once. The values that the iterations yield are combined by \`reduce\`.
//|
//| ```mlir
//| 0 <= %i < 8, step 1, trip count 8
//| ```
//|
//| Its iterations do not race if %A and %B are distinct.
//|
//| ```mlir
//| affine.parallel (%ivs) = (%lower) to (%upper) { ... }
//| %results = affine.parallel (%ivs) = (%lower) to (%upper) step (1) reduce ("addf") -> (types) { ... }
//| ```
