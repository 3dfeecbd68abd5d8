// The second pass would make 16 million copies, and refuses before it makes any.
// Run: affine-lsp opt --affine-loop-unroll=unroll-factor=-1 --affine-loop-unroll=unroll-factor=-1 %s | grep -c affine.store
func.func @f(%A: memref<4096x4096xf32>, %x: f32) {
  affine.for %i = 0 to 4096 {
    affine.for %j = 0 to 4096 {
      affine.store %x, %A[%i, %j] : memref<4096x4096xf32>
    }
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Run: affine-lsp opt --affine-loop-unroll=unroll-factor=-1 --affine-loop-unroll=unroll-factor=-1 %s | grep -c affine.store
//| 4096
//| [stderr]
//| case.mlir:4:3: remark: this loop is not unrolled: its copies would take the program past the limit on growth, which is 16 MB and 8 times the size of the input
//| [status 0]
