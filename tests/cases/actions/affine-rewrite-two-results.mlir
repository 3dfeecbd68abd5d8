// The sum names two results of one operation, so it can be an apply but not an inline subscript.
// Actions: $0
// Apply: $0 Compute %t with affine.apply
// Accepted: by mlir-opt
func.func @f(%A: memref<8xf32>, %x: f32) {
  affine.for %i = 0 to 16 {
    %p:2 = affine.delinearize_index %i into (4, 4) : index, index
    %t = arith.addi %p#1, %p#0 : index
    affine.store %x, %A[$0%t] : memref<8xf32>
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Actions: $0
//| quickfix: Compute %t with affine.apply
//| refactor.rewrite: Lower the whole nest
//|   refused: Lower the whole nest: line 9: %t is not a dimension here: it comes from arith.addi on line 8, which varies with %i
//| refactor.rewrite: Why not: Lower this affine.store
//| refactor.rewrite: Lower this affine.store
//|   refused: line 9: %t is not a dimension here: it comes from arith.addi on line 8, which varies with %i
//|
//| > Apply: $0 Compute %t with affine.apply
//| func.func @f(%A: memref<8xf32>, %x: f32) {
//|   affine.for %i = 0 to 16 {
//|     %p:2 = affine.delinearize_index %i into (4, 4) : index, index
//|     %t = affine.apply affine_map<(d0, d1) -> (d0 + d1)>(%p#1, %p)
//|     affine.store %x, %A[%t] : memref<8xf32>
//|   }
//|   return
//| }
