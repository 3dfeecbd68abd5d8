// The affine operation takes a count of any type, and that of memref only an index.
// Run: affine-lsp lower %s
func.func @f(%tag: memref<1xi32>, %count: i32) {
  "affine.dma_wait"(%tag, %count) {tag_map = affine_map<() -> (0)>} : (memref<1xi32>, i32) -> ()
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Run: affine-lsp lower %s
//| [stderr]
//| case.mlir:4:27: error: %count is of type i32, but a DMA of memref takes its counts and stride as index [cannot-lower]
//|     4 |   "affine.dma_wait"(%tag, %count) {tag_map = affine_map<() -> (0)>} : (memref<1xi32>, i32) -> ()
//|       |                           ^~~~~~
//| [status 1]
