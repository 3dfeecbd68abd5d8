// A load stays if a store, a view, a vector or a call in the loop may change its element.
// Passes: --affine-loop-invariant-code-motion
// Refused: each element may change
func.func private @touch()

func.func @later_iteration(%A: memref<8xi32>) {
  affine.for %i = 0 to 8 {
    %v = affine.load %A[5] : memref<8xi32>
    %w = arith.addi %v, %v : i32
    affine.store %w, %A[%i] : memref<8xi32>
  }
  return
}

func.func @flat_view(%A: memref<4x4xi32>) {
  %flat = memref.collapse_shape %A [[0, 1]] : memref<4x4xi32> into memref<16xi32>
  affine.for %i = 0 to 8 {
    %v = affine.load %A[1, 2] : memref<4x4xi32>
    %w = arith.addi %v, %v : i32
    affine.store %w, %flat[%i] : memref<16xi32>
  }
  return
}

func.func @lane(%A: memref<8xi32>) {
  affine.for %i = 0 to 8 {
    %v = affine.load %A[3] : memref<8xi32>
    %w = arith.addi %v, %v : i32
    %all = vector.broadcast %w : i32 to vector<4xi32>
    affine.vector_store %all, %A[0] : memref<8xi32>, vector<4xi32>
  }
  return
}

func.func @call(%A: memref<8xi32>, %B: memref<8xi32>) {
  affine.for %i = 0 to 8 {
    %v = affine.load %A[0] : memref<8xi32>
    affine.store %v, %B[%i] : memref<8xi32>
    func.call @touch() : () -> ()
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-loop-invariant-code-motion
//| func.func private @touch()
//| func.func @later_iteration(%A: memref<8xi32>) {
//|   affine.for %i = 0 to 8 {
//|     %v = affine.load %A[5] : memref<8xi32>
//|     %w = arith.addi %v, %v : i32
//|     affine.store %w, %A[%i] : memref<8xi32>
//|   }
//|   return
//| }
//| func.func @flat_view(%A: memref<4x4xi32>) {
//|   %flat = memref.collapse_shape %A [[0, 1]] : memref<4x4xi32> into memref<16xi32>
//|   affine.for %i = 0 to 8 {
//|     %v = affine.load %A[1, 2] : memref<4x4xi32>
//|     %w = arith.addi %v, %v : i32
//|     affine.store %w, %flat[%i] : memref<16xi32>
//|   }
//|   return
//| }
//| func.func @lane(%A: memref<8xi32>) {
//|   affine.for %i = 0 to 8 {
//|     %v = affine.load %A[3] : memref<8xi32>
//|     %w = arith.addi %v, %v : i32
//|     %all = vector.broadcast %w : i32 to vector<4xi32>
//|     affine.vector_store %all, %A[0] : memref<8xi32>, vector<4xi32>
//|   }
//|   return
//| }
//| func.func @call(%A: memref<8xi32>, %B: memref<8xi32>) {
//|   affine.for %i = 0 to 8 {
//|     %v = affine.load %A[0] : memref<8xi32>
//|     affine.store %v, %B[%i] : memref<8xi32>
//|     func.call @touch() : () -> ()
//|   }
//|   return
//| }
//| [stderr]
//| case.mlir:7:3: remark: the load of %A[5] stays in this loop: the affine.store to %A[%i] writes that element when %i = 5
//| case.mlir:17:3: remark: the load of %A[1, 2] stays in this loop: the affine.store to %flat[%i] writes that element when %i = 6
//| case.mlir:26:3: remark: the load of %A[3] stays in this loop: the affine.vector_store to %A[0] writes that element when %i = 0
//| case.mlir:36:3: remark: the load of %A[0] stays in this loop: it is not known what the func.call in the loop does to memory
//| [status 0]
