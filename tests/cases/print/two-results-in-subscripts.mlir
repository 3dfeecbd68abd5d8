// Numbering puts both results in one pack, which mlir-opt 22 cannot read within one pair of brackets.
// Passes: --canonical-names
// Accepted: by mlir-opt
func.func @f(%A: memref<4x4xf32>, %n: index) -> f32 {
  %row, %col = affine.delinearize_index %n into (4, 4) : index, index
  %v = affine.load %A[%row, %col] : memref<4x4xf32>
  affine.store %v, %A[%col, 0] : memref<4x4xf32>
  return %v : f32
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --canonical-names
//| #map = affine_map<(d0) -> (d0)>
//| module {
//|   func.func @f(%arg0: memref<4x4xf32>, %arg1: index) -> f32 {
//|     %0:2 = affine.delinearize_index %arg1 into (4, 4) : index, index
//|     %1 = affine.apply #map(%0#0)
//|     %2 = affine.apply #map(%0#1)
//|     %3 = affine.load %arg0[%1, %2] : memref<4x4xf32>
//|     affine.store %3, %arg0[%0#1, 0] : memref<4x4xf32>
//|     return %3 : f32
//|   }
//| }
//| [status 0]
