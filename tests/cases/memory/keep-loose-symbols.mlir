// Were the loaded index known, %a would be a dimension, which cannot be a symbol of an `affine.apply`.
// Passes: --distinct-arguments --affine-loop-invariant-code-motion --affine-scalrep
func.func @loaded(%I: memref<1xindex>, %B: memref<8xindex>) {
  affine.for %i = 0 to 8 {
    %l = affine.load %I[0] : memref<1xindex>
    %a = affine.apply affine_map<(d0)[s0] -> (d0 + s0)>(%i)[%l]
    %b = affine.apply affine_map<()[s0] -> (s0 * 2)>()[%a]
    affine.store %b, %B[%i] : memref<8xindex>
  }
  return
}

func.func @cast(%I: memref<1xi32>, %B: memref<8xindex>, %x: i32) {
  affine.store %x, %I[0] : memref<1xi32>
  affine.for %i = 0 to 8 {
    %k = affine.load %I[0] : memref<1xi32>
    %l = arith.index_cast %k : i32 to index
    %a = affine.apply affine_map<(d0)[s0] -> (d0 + s0)>(%i)[%l]
    %b = affine.apply affine_map<()[s0] -> (s0 * 2)>()[%a]
    affine.store %b, %B[%i] : memref<8xindex>
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --distinct-arguments --affine-loop-invariant-code-motion --affine-scalrep
//| func.func @loaded(%I: memref<1xindex>, %B: memref<8xindex>) {
//|   affine.for %i = 0 to 8 {
//|     %l = affine.load %I[0] : memref<1xindex>
//|     %a = affine.apply affine_map<(d0)[s0] -> (d0 + s0)>(%i)[%l]
//|     %b = affine.apply affine_map<()[s0] -> (s0 * 2)>()[%a]
//|     affine.store %b, %B[%i] : memref<8xindex>
//|   }
//|   return
//| }
//| func.func @cast(%I: memref<1xi32>, %B: memref<8xindex>, %x: i32) {
//|   affine.store %x, %I[0] : memref<1xi32>
//|   affine.for %i = 0 to 8 {
//|     %k = affine.load %I[0] : memref<1xi32>
//|     %l = arith.index_cast %k : i32 to index
//|     %a = affine.apply affine_map<(d0)[s0] -> (d0 + s0)>(%i)[%l]
//|     %b = affine.apply affine_map<()[s0] -> (s0 * 2)>()[%a]
//|     affine.store %b, %B[%i] : memref<8xindex>
//|   }
//|   return
//| }
//| [stderr]
//| case.mlir:1:1: remark: --affine-loop-invariant-code-motion changed nothing: no affine loop holds anything that is invariant
//| case.mlir:1:1: remark: --affine-scalrep changed nothing: there is no load or store that a value could replace
//| [status 0]
