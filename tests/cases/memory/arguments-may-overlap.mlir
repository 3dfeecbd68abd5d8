// What is safe whatever the callers pass is done, and the rest is named once for each function.
// Passes: --affine-loop-invariant-code-motion --affine-scalrep
// Callers: unknown
// Lacks: iter_args
func.func @dot(%x: memref<8xi32>, %y: memref<8xi32>, %sum: memref<i32>) {
  affine.for %i = 0 to 8 {
    %three = arith.constant 3 : i32
    %scale = affine.load %y[0] : memref<8xi32>
    %a = affine.load %x[%i] : memref<8xi32>
    %again = affine.load %x[%i] : memref<8xi32>
    %p = arith.muli %a, %three : i32
    %q = arith.muli %again, %scale : i32
    %r = arith.addi %p, %q : i32
    %s = affine.load %sum[] : memref<i32>
    %t = arith.addi %s, %r : i32
    affine.store %t, %sum[] : memref<i32>
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-loop-invariant-code-motion --affine-scalrep
//| func.func @dot(%x: memref<8xi32>, %y: memref<8xi32>, %sum: memref<i32>) {
//|   %three = arith.constant 3 : i32
//|   affine.for %i = 0 to 8 {
//|     %scale = affine.load %y[0] : memref<8xi32>
//|     %a = affine.load %x[%i] : memref<8xi32>
//|     %p = arith.muli %a, %three : i32
//|     %q = arith.muli %a, %scale : i32
//|     %r = arith.addi %p, %q : i32
//|     %s = affine.load %sum[] : memref<i32>
//|     %t = arith.addi %s, %r : i32
//|     affine.store %t, %sum[] : memref<i32>
//|   }
//|   return
//| }
//| [stderr]
//| case.mlir:6:3: remark: the load of %sum[] stays in this loop: the affine.store to %sum[] writes that element when %i = 0
//| case.mlir:6:3: remark: an invariant access is not moved out of this loop: that is safe only if %y and %sum are distinct; pass --distinct-arguments, or mark %y and %sum llvm.noalias
//| case.mlir:6:3: remark: a value here is not kept out of memory: that is safe only if %x, %y and %sum are distinct; pass --distinct-arguments, or mark %x, %y and %sum llvm.noalias
//| [status 0]
