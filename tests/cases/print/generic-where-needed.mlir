// Each of these needs care to be printed so that MLIR reads it back, most in the generic form.
// Run: affine-lsp opt %s
// Accepted: by mlir-opt
func.func @f(%m: memref<4xf32>, %t: memref<1xi32>, %i: index, %n: i32, %c: i1) {
  "affine.dma_wait"(%t, %i) {tag_map = affine_map<() -> (0)>, tag} : (memref<1xi32>, index) -> ()
  "affine.dma_wait"(%t, %n) {tag_map = affine_map<() -> (0)>} : (memref<1xi32>, i32) -> ()
  memref.dma_start %m[%i], %m[%i], %i, %t[%i] {tag} : memref<4xf32>, memref<4xf32>, memref<1xi32>
  memref.prefetch %m[%i], read, locality<3>, data {tag} : memref<4xf32>
  "affine.delinearize_index"(%i) <{static_basis = array<i64>}> : (index) -> ()
  "cf.assert"(%c) <{msg = "typed" : i32}> : (i1) -> ()
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Run: affine-lsp opt %s
//| func.func @f(%m: memref<4xf32>, %t: memref<1xi32>, %i: index, %n: i32, %c: i1) {
//|   "affine.dma_wait"(%t, %i) {tag, tag_map = affine_map<() -> (0)>} : (memref<1xi32>, index) -> ()
//|   "affine.dma_wait"(%t, %n) {tag_map = affine_map<() -> (0)>} : (memref<1xi32>, i32) -> ()
//|   "memref.dma_start"(%m, %i, %m, %i, %i, %t, %i) {tag} : (memref<4xf32>, index, memref<4xf32>, index, index, memref<1xi32>, index) -> ()
//|   "memref.prefetch"(%m, %i) {isDataCache = true, isWrite = false, localityHint = 3 : i32, tag} : (memref<4xf32>, index) -> ()
//|   "affine.delinearize_index"(%i) <{static_basis = array<i64>}> : (index) -> ()
//|   cf.assert %c, "typed"
//|   return
//| }
//| [status 0]
