// Freeing a view frees its whole buffer, so it must stay after the reads of the other elements.
// MLIR's own deallocation frees the base that `extract_strided_metadata` gives.
// Passes: --affine-loop-fusion
// Contains: affine.load %A.*memref.dealloc
func.func @f(%x: i32) -> i32 {
  %B = func.call @buffer() : () -> memref<8xi32>
  %A = memref.alloc() : memref<8xi32>
  linalg.fill ins(%x : i32) outs(%A : memref<8xi32>)
  %base, %offset, %size, %stride = memref.extract_strided_metadata %A : memref<8xi32> -> memref<i32>, index, index, index
  %first = affine.for %i = 1 to 8 iter_args(%sum = %x) -> i32 {
    %a = affine.load %A[%i] : memref<8xi32>
    %next = arith.addi %sum, %a : i32
    affine.yield %next : i32
  }
  memref.dealloc %base : memref<i32>
  %second = affine.for %i = 1 to 8 iter_args(%sum = %x) -> i32 {
    %b = affine.load %B[%i] : memref<8xi32>
    %next = arith.addi %sum, %b : i32
    affine.yield %next : i32
  }
  %both = arith.addi %first, %second : i32
  return %both : i32
}
func.func private @buffer() -> memref<8xi32>

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-loop-fusion
//| func.func @f(%x: i32) -> i32 {
//|   %B = call @buffer() : () -> memref<8xi32>
//|   %A = memref.alloc() : memref<8xi32>
//|   linalg.fill ins(%x : i32) outs(%A : memref<8xi32>)
//|   %base, %offset, %size, %stride = memref.extract_strided_metadata %A : memref<8xi32> -> memref<i32>, index, index, index
//|   %first = affine.for %i = 1 to 8 iter_args(%sum = %x) -> (i32) {
//|     %a = affine.load %A[%i] : memref<8xi32>
//|     %next = arith.addi %sum, %a : i32
//|     affine.yield %next : i32
//|   }
//|   memref.dealloc %base : memref<i32>
//|   %second = affine.for %i = 1 to 8 iter_args(%sum = %x) -> (i32) {
//|     %b = affine.load %B[%i] : memref<8xi32>
//|     %next = arith.addi %sum, %b : i32
//|     affine.yield %next : i32
//|   }
//|   %both = arith.addi %first, %second : i32
//|   return %both : i32
//| }
//| func.func private @buffer() -> memref<8xi32>
//| [stderr]
//| case.mlir:16:13: remark: this loop is not fused with the loop before it: the memref.dealloc between them must stay there: it is not known how %A and %base overlap
//| [status 0]
