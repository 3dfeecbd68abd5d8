// Every operation hands its discardable attributes to the one that takes its place.
// Passes: --lower-affine
// Accepted: by mlir-opt
func.func @f(%m: memref<8xf32>, %n: index) {
  affine.parallel (%i) = (0) to (8) {
    %k = affine.apply affine_map<(d0) -> (d0 + 1)>(%i) {acme.apply}
    affine.if affine_set<(d0) : (d0 - 2 >= 0)>(%k) {
      %v = affine.vector_load %m[0] {alignment = 4 : i64, nontemporal = true} : memref<8xf32>, vector<4xf32>
      affine.prefetch %m[%i], read, locality<3>, data {acme.prefetch} : memref<8xf32>
    } {acme.if}
  } {acme.parallel}
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --lower-affine
//| func.func @f(%m: memref<8xf32>, %n: index) {
//|   %c0 = arith.constant 0 : index
//|   %c8 = arith.constant 8 : index
//|   %c1 = arith.constant 1 : index
//|   scf.parallel (%i) = (%c0) to (%c8) step (%c1) {
//|     %c1_1 = arith.constant 1 : index
//|     %k = arith.addi %i, %c1_1 {acme.apply} : index
//|     %c0_1 = arith.constant 0 : index
//|     %c-1 = arith.constant -1 : index
//|     %add = arith.addi %i, %c-1 : index
//|     %cond = arith.cmpi sge, %add, %c0_1 : index
//|     scf.if %cond {
//|       %c0_2 = arith.constant 0 : index
//|       %v = vector.load %m[%c0_2] {alignment = 4 : i64, nontemporal = true} : memref<8xf32>, vector<4xf32>
//|       "memref.prefetch"(%m, %i) {acme.prefetch, isDataCache = true, isWrite = false, localityHint = 3 : i32} : (memref<8xf32>, index) -> ()
//|     } {acme.if}
//|     scf.reduce
//|   } {acme.parallel}
//|   return
//| }
//| [status 0]
