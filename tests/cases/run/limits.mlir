// A program that does not end, or takes too much memory, is stopped. Buffers that are freed, stack
// buffers of past iterations and wide numbers that are no longer needed do not count.
// Run: affine-lsp run %s --entry endless --max-steps 1000
// Run: affine-lsp run %s --entry huge 1000000000000
// Run: affine-lsp run %s --entry huge -1
// Run: affine-lsp run %s --entry recursive 2>&1 | head -1
// Run: affine-lsp run %s --entry frugal --max-memory 1
func.func @endless() {
  cf.br ^again
^again:
  cf.br ^again
}
func.func @huge(%n: index) {
  %T = memref.alloc(%n, %n) : memref<?x?xf32>
  return
}
func.func @recursive() {
  call @recursive() : () -> ()
  return
}
func.func @frugal() -> i128 {
  %three = arith.constant 3 : i128
  %power = affine.for %i = 0 to 3000 iter_args(%p = %three) -> i128 {
    %S = memref.alloca() : memref<100xi128>
    %H = memref.alloc() : memref<100xi128>
    affine.store %p, %S[7] : memref<100xi128>
    memref.dealloc %H : memref<100xi128>
    %v = affine.load %S[7] : memref<100xi128>
    %next = arith.muli %v, %three : i128
    affine.yield %next : i128
  }
  return %power : i128
}

//=== Expected output, written by `./dev test --update`.
//| > Run: affine-lsp run %s --entry endless --max-steps 1000
//| [stderr]
//| case.mlir:11:3: error: it takes more than 1000 steps; see --max-steps
//|    11 |   cf.br ^again
//|       |   ^~~~~
//| [status 1]
//|
//| > Run: affine-lsp run %s --entry huge 1000000000000
//| [stderr]
//| case.mlir:14:8: error: it needs more than 1024 MB; see --max-memory
//|    14 |   %T = memref.alloc(%n, %n) : memref<?x?xf32>
//|       |        ^~~~~~~~~~~~
//| [status 1]
//|
//| > Run: affine-lsp run %s --entry huge -1
//| [stderr]
//| case.mlir:14:8: error: a size of the new buffer is -1
//|    14 |   %T = memref.alloc(%n, %n) : memref<?x?xf32>
//|       |        ^~~~~~~~~~~~
//| [status 1]
//|
//| > Run: affine-lsp run %s --entry recursive 2>&1 | head -1
//| case.mlir:18:3: error: it nests more than 100000 calls
//| [status 0]
//|
//| > Run: affine-lsp run %s --entry frugal --max-memory 1
//| 43768432554099898368166807354071226403
//| [status 0]
