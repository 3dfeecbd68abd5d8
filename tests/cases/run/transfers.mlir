// A stride applies to the slower memory. Atomic updates and linalg.generic work on memrefs too.
// Run: affine-lsp run %s
func.func @main(%A: memref<3x4xi32>, %F: memref<4xi32, 1>, %S: memref<3xi32>) {
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %tag = memref.alloc() : memref<1xi32>
  affine.dma_start %A[1, 1], %F[0], %tag[0], %c4, %c4, %c2 : memref<3x4xi32>, memref<4xi32, 1>, memref<1xi32>
  affine.dma_wait %tag[0], %c4 : memref<1xi32>
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
                  iterator_types = ["parallel", "reduction"]}
      ins(%A : memref<3x4xi32>) outs(%S : memref<3xi32>) {
  ^bb0(%a: i32, %s: i32):
    %j = linalg.index 1 : index
    %is = arith.cmpi eq, %j, %c2 : index
    %kept = arith.select %is, %a, %s : i32
    linalg.yield %kept : i32
  }
  %hundred = arith.constant 100 : i32
  scf.forall (%i) in (3) {
    %old = memref.atomic_rmw addi %hundred, %S[%c2] : (i32, memref<3xi32>) -> i32
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Run: affine-lsp run %s
//| %A = [54, 17, 95, 85, 43, 58, 25, 28, 95, 42, 64, 51]
//| %F = [58, 25, 42, 64]
//| %S = [95, 25, 364]
//| [status 0]
