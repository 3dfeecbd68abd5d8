// An accumulator stays in memory if anything else may touch it, or if its store may not run.
// Passes: --affine-scalrep
// Refused: each is unsafe
func.func private @report()

func.func @read_elsewhere(%A: memref<8xi32>) {
  affine.for %i = 0 to 8 {
    %a = affine.load %A[%i] : memref<8xi32>
    %sum = affine.load %A[3] : memref<8xi32>
    %more = arith.addi %sum, %a : i32
    affine.store %more, %A[3] : memref<8xi32>
  }
  return
}

func.func @called(%S: memref<i32>, %x: i32) {
  affine.for %i = 0 to 8 {
    %sum = affine.load %S[] : memref<i32>
    %more = arith.addi %sum, %x : i32
    affine.store %more, %S[] : memref<i32>
    func.call @report() : () -> ()
  }
  return
}

func.func @rarely(%S: memref<?xi32>, %N: index, %x: i32) {
  affine.for %i = 0 to 8 {
    affine.if affine_set<(d0)[s0] : (d0 - s0 == 0)>(%i)[%N] {
      %sum = affine.load %S[symbol(%N)] : memref<?xi32>
      %more = arith.addi %sum, %x : i32
      affine.store %more, %S[symbol(%N)] : memref<?xi32>
    }
  }
  return
}

func.func @padded(%S: memref<3xi32>, %one: i32) {
  %c0 = arith.constant 0 : index
  affine.for %i = 0 to 8 {
    %v = vector.transfer_read %S[%c0], %one : memref<3xi32>, vector<4xi32>
    %turned = vector.shuffle %v, %v [1, 2, 3, 0] : vector<4xi32>, vector<4xi32>
    vector.transfer_write %turned, %S[%c0] : vector<4xi32>, memref<3xi32>
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-scalrep
//| func.func private @report()
//| func.func @read_elsewhere(%A: memref<8xi32>) {
//|   affine.for %i = 0 to 8 {
//|     %a = affine.load %A[%i] : memref<8xi32>
//|     %sum = affine.load %A[3] : memref<8xi32>
//|     %more = arith.addi %sum, %a : i32
//|     affine.store %more, %A[3] : memref<8xi32>
//|   }
//|   return
//| }
//| func.func @called(%S: memref<i32>, %x: i32) {
//|   affine.for %i = 0 to 8 {
//|     %sum = affine.load %S[] : memref<i32>
//|     %more = arith.addi %sum, %x : i32
//|     affine.store %more, %S[] : memref<i32>
//|     func.call @report() : () -> ()
//|   }
//|   return
//| }
//| func.func @rarely(%S: memref<?xi32>, %N: index, %x: i32) {
//|   affine.for %i = 0 to 8 {
//|     affine.if affine_set<(d0)[s0] : (d0 - s0 == 0)>(%i)[%N] {
//|       %sum = affine.load %S[symbol(%N)] : memref<?xi32>
//|       %more = arith.addi %sum, %x : i32
//|       affine.store %more, %S[symbol(%N)] : memref<?xi32>
//|     }
//|   }
//|   return
//| }
//| func.func @padded(%S: memref<3xi32>, %one: i32) {
//|   %c0 = arith.constant 0 : index
//|   affine.for %i = 0 to 8 {
//|     %v = vector.transfer_read %S[%c0], %one : memref<3xi32>, vector<4xi32>
//|     %turned = vector.shuffle %v, %v [1, 2, 3, 0] : vector<4xi32>, vector<4xi32>
//|     vector.transfer_write %turned, %S[%c0] : vector<4xi32>, memref<3xi32>
//|   }
//|   return
//| }
//| [stderr]
//| case.mlir:7:3: remark: %A[3] stays in memory in this loop: the affine.load of %A[%i] reads that element when %i = 3
//| case.mlir:17:3: remark: %S[] stays in memory in this loop: it is not known what the func.call in the loop does to memory
//| case.mlir:27:3: remark: %S[%N] stays in memory in this loop: its store may not run, and then it may be unsafe to touch
//| case.mlir:39:3: remark: %S[%c0] stays in memory in this loop: the lanes that its load pads are used
//| [status 0]
