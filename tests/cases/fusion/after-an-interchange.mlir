// The second nest reads row %j of %B, so that loop is brought outside and fused. In the other
// function the innermost loop would have to leave, and two accesses would get a stride.
// Run: affine-lsp opt --distinct-arguments --affine-loop-fusion -i %s && cat %s
// Passes: --affine-loop-fusion
// Keeps: the buffers
// Changed: the first two nests are fused
func.func @scale_then_multiply(%A: memref<24x24xi64>, %B: memref<24x24xi64>, %C: memref<24x24xi64>) {
  affine.for %i = 0 to 24 {
    affine.for %j = 0 to 24 {
      %v = affine.load %B[%i, %j] : memref<24x24xi64>
      %twice = arith.addi %v, %v : i64
      affine.store %twice, %B[%i, %j] : memref<24x24xi64>
    }
  }
  // The product.
  affine.for %i = 0 to 24 {
    affine.for %j = 0 to 24 {
      affine.for %k = 0 to 24 {
        %a = affine.load %A[%i, %j] : memref<24x24xi64>
        %b = affine.load %B[%j, %k] : memref<24x24xi64>
        %c = affine.load %C[%i, %k] : memref<24x24xi64>
        %p = arith.muli %a, %b : i64
        %s = arith.addi %c, %p : i64
        affine.store %s, %C[%i, %k] : memref<24x24xi64>
      }
    }
  }
  return
}
func.func @by_last_row(%A: memref<24x24xi64>, %B: memref<24x24xi64>, %C: memref<24x24xi64>) {
  affine.for %i = 0 to 24 {
    affine.for %j = 0 to 24 {
      %v = affine.load %A[%i, %j] : memref<24x24xi64>
      affine.store %v, %B[%i, %j] : memref<24x24xi64>
    }
  }
  affine.for %i = 0 to 24 {
    affine.for %j = 0 to 24 {
      %v = affine.load %B[23, %j] : memref<24x24xi64>
      affine.store %v, %C[%i, %j] : memref<24x24xi64>
    }
  }
  return
}
