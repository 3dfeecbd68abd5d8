// Each operation stays, for a reason of its own.
// Callers: unknown
// Passes: --linalg-vectorize
// Refused: all of them
#each = affine_map<(i) -> (i)>
func.func private @scale(f32) -> f32
func.func @refusals(%A: memref<8xf32>, %D: memref<?xf32>, %E: memref<0xf32>, %S: memref<f32>, %M: memref<4x4xf32>,
                    %F: memref<8xi1>, %Z: memref<8xcomplex<f32>>, %z: complex<f32>, %k: f32, %yes: i1) {
  linalg.fill ins(%k : f32) outs(%D : memref<?xf32>)
  linalg.fill ins(%k : f32) outs(%E : memref<0xf32>)
  linalg.fill ins(%k : f32) outs(%S : memref<f32>)
  linalg.fill ins(%yes : i1) outs(%F : memref<8xi1>)
  linalg.fill ins(%z : complex<f32>) outs(%Z : memref<8xcomplex<f32>>)
  linalg.transpose ins(%M : memref<4x4xf32>) outs(%M : memref<4x4xf32>) permutation = [1, 0]
  %low = memref.subview %A[0] [7] [1] : memref<8xf32> to memref<7xf32, strided<[1]>>
  %high = memref.subview %A[1] [7] [1] : memref<8xf32> to memref<7xf32, strided<[1], offset: 1>>
  linalg.copy ins(%low : memref<7xf32, strided<[1]>>) outs(%high : memref<7xf32, strided<[1], offset: 1>>)
  linalg.reduce { arith.subf } ins(%A : memref<8xf32>) outs(%S : memref<f32>) dimensions = [0]
  linalg.dot ins(%A, %A : memref<8xf32>, memref<8xf32>) outs(%S : memref<f32>)
  linalg.generic {indexing_maps = [#each], iterator_types = ["parallel"]} outs(%A : memref<8xf32>) {
  ^bb0(%x: f32):
    %y = func.call @scale(%x) : (f32) -> f32
    linalg.yield %y : f32
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --linalg-vectorize
//| #each = affine_map<(d0) -> (d0)>
//| func.func private @scale(f32) -> f32
//| func.func @refusals(%A: memref<8xf32>, %D: memref<?xf32>, %E: memref<0xf32>, %S: memref<f32>, %M: memref<4x4xf32>, %F: memref<8xi1>, %Z: memref<8xcomplex<f32>>, %z: complex<f32>, %k: f32, %yes: i1) {
//|   linalg.fill ins(%k : f32) outs(%D : memref<?xf32>)
//|   linalg.fill ins(%k : f32) outs(%E : memref<0xf32>)
//|   linalg.fill ins(%k : f32) outs(%S : memref<f32>)
//|   linalg.fill ins(%yes : i1) outs(%F : memref<8xi1>)
//|   linalg.fill ins(%z : complex<f32>) outs(%Z : memref<8xcomplex<f32>>)
//|   linalg.transpose ins(%M : memref<4x4xf32>) outs(%M : memref<4x4xf32>) permutation = [1, 0]
//|   %low = memref.subview %A[0] [7] [1] : memref<8xf32> to memref<7xf32, strided<[1]>>
//|   %high = memref.subview %A[1] [7] [1] : memref<8xf32> to memref<7xf32, strided<[1], offset: 1>>
//|   linalg.copy ins(%low : memref<7xf32, strided<[1]>>) outs(%high : memref<7xf32, strided<[1], offset: 1>>)
//|   linalg.reduce { arith.subf } ins(%A : memref<8xf32>) outs(%S : memref<f32>) dimensions = [0]
//|   linalg.dot ins(%A, %A : memref<8xf32>, memref<8xf32>) outs(%S : memref<f32>)
//|   linalg.generic {indexing_maps = [#each], iterator_types = ["parallel"]} outs(%A : memref<8xf32>) {
//|   ^bb0(%x: f32):
//|     %y = func.call @scale(%x) : (f32) -> f32
//|     linalg.yield %y : f32
//|   }
//|   return
//| }
//| [stderr]
//| case.mlir:9:3: remark: this linalg.fill is not vectorized: its loop d0 has no fixed range, so it needs an entry in vector-sizes
//| case.mlir:10:3: remark: this linalg.fill is not vectorized: its loop d0 has no iterations
//| case.mlir:11:3: remark: this linalg.fill is not vectorized: it has no loops
//| case.mlir:12:3: remark: this linalg.fill is not vectorized: d0 cannot run as lanes, since a vector packs i1 more tightly than %F does
//| case.mlir:13:3: remark: this linalg.fill is not vectorized: no vector can hold complex<f32>
//| case.mlir:14:3: remark: this linalg.transpose is not vectorized: one iteration may write an element of %M that another reads
//| case.mlir:17:3: remark: this linalg.copy is not vectorized: one iteration may write an element of %high that another reads as %low
//| case.mlir:18:3: remark: this linalg.reduce is not vectorized: d0 cannot run as lanes, since its iterations update %S by no single reduction
//| case.mlir:19:3: remark: this linalg.dot is not vectorized: that is safe only if %A and %S are distinct; pass --distinct-arguments, or mark %A and %S llvm.noalias
//| case.mlir:20:3: remark: this linalg.generic is not vectorized: the func.call in it has no vector form
//| [status 0]
