// Doubling through two loads is no accumulation, and nor is adding to a load that a mask may
// replace. So neither may change places with an addition.
// Passes: --affine-loop-fusion
// Keeps: the buffers
func.func @doubles(%S: memref<1xi32>, %x: i32) {
  affine.for %i = 0 to 3 {
    %a = affine.load %S[0] : memref<1xi32>
    %b = affine.load %S[0] : memref<1xi32>
    %c = arith.addi %a, %b : i32
    affine.store %c, %S[0] : memref<1xi32>
  }
  affine.for %j = 0 to 3 {
    %d = affine.load %S[0] : memref<1xi32>
    %e = arith.addi %d, %x : i32
    affine.store %e, %S[0] : memref<1xi32>
  }
  return
}

func.func @masked(%S: memref<1xi32>, %x: i32, %on: i1) {
  %c0 = arith.constant 0 : index
  %ones = arith.constant dense<1> : vector<1xi32>
  %mask = vector.broadcast %on : i1 to vector<1xi1>
  affine.for %i = 0 to 3 {
    %a = vector.maskedload %S[%c0], %mask, %ones : memref<1xi32>, vector<1xi1>, vector<1xi32> into vector<1xi32>
    %b = arith.addi %a, %ones : vector<1xi32>
    vector.store %b, %S[%c0] : memref<1xi32>, vector<1xi32>
  }
  affine.for %j = 0 to 3 {
    %d = affine.load %S[0] : memref<1xi32>
    %e = arith.addi %d, %x : i32
    affine.store %e, %S[0] : memref<1xi32>
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-loop-fusion
//| func.func @doubles(%S: memref<1xi32>, %x: i32) {
//|   affine.for %i = 0 to 2 {
//|     %a = affine.load %S[0] : memref<1xi32>
//|     %b = affine.load %S[0] : memref<1xi32>
//|     %c = arith.addi %a, %b : i32
//|     affine.store %c, %S[0] : memref<1xi32>
//|   }
//|   affine.for %i = 2 to 3 {
//|     %a = affine.load %S[0] : memref<1xi32>
//|     %b = affine.load %S[0] : memref<1xi32>
//|     %c = arith.addi %a, %b : i32
//|     affine.store %c, %S[0] : memref<1xi32>
//|     %d = affine.load %S[0] : memref<1xi32>
//|     %e = arith.addi %d, %x : i32
//|     affine.store %e, %S[0] : memref<1xi32>
//|   }
//|   affine.for %j = 1 to 3 {
//|     %d = affine.load %S[0] : memref<1xi32>
//|     %e = arith.addi %d, %x : i32
//|     affine.store %e, %S[0] : memref<1xi32>
//|   }
//|   return
//| }
//| func.func @masked(%S: memref<1xi32>, %x: i32, %on: i1) {
//|   %c0 = arith.constant 0 : index
//|   %ones = arith.constant dense<1> : vector<1xi32>
//|   %mask = vector.broadcast %on : i1 to vector<1xi1>
//|   affine.for %i = 0 to 3 {
//|     %a = vector.maskedload %S[%c0], %mask, %ones : memref<1xi32>, vector<1xi1>, vector<1xi32> into vector<1xi32>
//|     %b = arith.addi %a, %ones : vector<1xi32>
//|     vector.store %b, %S[%c0] : memref<1xi32>, vector<1xi32>
//|   }
//|   affine.for %j = 0 to 3 {
//|     %d = affine.load %S[0] : memref<1xi32>
//|     %e = arith.addi %d, %x : i32
//|     affine.store %e, %S[0] : memref<1xi32>
//|   }
//|   return
//| }
//| [stderr]
//| case.mlir:29:3: remark: this loop is not fused with the loop before it: it is not known which lanes %mask sets
//| [status 0]
