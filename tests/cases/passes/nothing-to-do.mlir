// A pass that changes nothing, or does not use a size, says why.
// Run: affine-lsp opt --affine-loop-normalize --arith-expand --affine-expand-index-ops --affine-simplify-structures --convert-linalg-to-affine-loops --affine-loop-permute=permutation-map=0,1 --affine-loop-unroll=unroll-factor=1 %s >/dev/null
// Run: affine-lsp opt --affine-loop-unroll --affine-loop-tile --affine-parallelize %s >/dev/null
func.func @f(%A: memref<3xf32>, %x: f32) {
  affine.for %i = 0 to 3 {
    affine.store %x, %A[%i] : memref<3xf32>
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Run: affine-lsp opt --affine-loop-normalize --arith-expand --affine-expand-index-ops --affine-simplify-structures --convert-linalg-to-affine-loops --affine-loop-permute=permutation-map=0,1 --affine-loop-unroll=unroll-factor=1 %s >/dev/null
//| [stderr]
//| case.mlir:1:1: remark: --affine-loop-normalize changed nothing: no affine loop has a lower bound other than 0 or a step other than 1
//| case.mlir:1:1: remark: --arith-expand changed nothing: there is no min, max or rounding division of arith
//| case.mlir:1:1: remark: --affine-expand-index-ops changed nothing: there is no affine.linearize_index or affine.delinearize_index
//| case.mlir:1:1: remark: --affine-simplify-structures changed nothing: no affine operation has a map or set that can be simpler
//| case.mlir:1:1: remark: --convert-linalg-to-affine-loops changed nothing: there is no structured linalg operation on memrefs
//| case.mlir:1:1: remark: --affine-loop-permute changed nothing: permutation-map leaves each loop at its depth
//| case.mlir:1:1: remark: --affine-loop-unroll changed nothing: unroll-factor is 1
//| [status 0]
//|
//| > Run: affine-lsp opt --affine-loop-unroll --affine-loop-tile --affine-parallelize %s >/dev/null
//| [stderr]
//| case.mlir:1:1: remark: --affine-loop-tile changed nothing: there is no affine.for
//| case.mlir:1:1: remark: --affine-parallelize changed nothing: there is no affine.for
//| case.mlir:5:3: remark: this loop has only 3 iterations, so it is unrolled fully and not by 4
//| [status 0]
