// Each function has its own reason why its loops must stay apart.
// Passes: --affine-loop-fusion
// Refused: the passes change nothing
func.func private @unknown()
func.func @reversed(%A: memref<24xi64>, %B: memref<24xi64>, %N: index) {
  affine.for %i = 0 to %N {
    %v = affine.load %A[%i] : memref<24xi64>
    affine.store %v, %B[%i] : memref<24xi64>
  }
  affine.for %i = 0 to %N {
    %v = affine.load %B[symbol(%N) - 1 - %i] : memref<24xi64>
    affine.store %v, %A[%i] : memref<24xi64>
  }
  return
}
func.func @far_ahead(%A: memref<24xi64>, %B: memref<24xi64>) {
  affine.for %i = 0 to 12 {
    %v = affine.load %A[%i] : memref<24xi64>
    affine.store %v, %B[%i] : memref<24xi64>
  }
  affine.for %i = 0 to 10 {
    %v = affine.load %B[%i + 8] : memref<24xi64>
    affine.store %v, %A[%i] : memref<24xi64>
  }
  return
}
func.func @call(%A: memref<24xi64>, %B: memref<24xi64>) {
  affine.for %i = 0 to 24 {
    %v = affine.load %A[%i] : memref<24xi64>
    affine.store %v, %B[%i] : memref<24xi64>
  }
  func.call @unknown() : () -> ()
  affine.for %i = 0 to 24 {
    %v = affine.load %B[%i] : memref<24xi64>
    affine.store %v, %A[%i] : memref<24xi64>
  }
  return
}
func.func @assertion(%A: memref<24xi64>, %B: memref<24xi64>, %holds: i1) {
  affine.for %i = 0 to 24 {
    %v = affine.load %A[%i] : memref<24xi64>
    affine.store %v, %B[%i] : memref<24xi64>
  }
  cf.assert %holds, "checked late"
  affine.for %i = 0 to 24 {
    %v = affine.load %B[%i] : memref<24xi64>
    affine.store %v, %A[%i] : memref<24xi64>
  }
  return
}
func.func @pinned(%A: memref<24xi64>, %B: memref<24xi64>) {
  affine.for %i = 0 to 24 {
    %v = affine.load %A[%i] : memref<24xi64>
    affine.store %v, %B[%i] : memref<24xi64>
  }
  %last = affine.load %B[23] : memref<24xi64>
  affine.store %last, %B[0] : memref<24xi64>
  affine.for %i = 0 to 24 {
    %v = affine.load %B[%i] : memref<24xi64>
    affine.store %v, %A[%i] : memref<24xi64>
  }
  return
}
func.func @any_start(%A: memref<24xi64>, %B: memref<24xi64>, %from: index, %to: index) {
  affine.for %i = %from to %to {
    %v = affine.load %A[%i] : memref<24xi64>
    affine.store %v, %B[%i] : memref<24xi64>
  }
  affine.for %i = %from to %to {
    %v = affine.load %B[%i + 1] : memref<24xi64>
    affine.store %v, %A[%i] : memref<24xi64>
  }
  return
}
func.func @annotated(%A: memref<24xi64>, %B: memref<24xi64>) {
  affine.for %i = 0 to 24 {
    %v = affine.load %A[%i] : memref<24xi64>
    affine.store %v, %B[%i] : memref<24xi64>
  }
  affine.for %i = 0 to 24 {
    %v = affine.load %B[%i] : memref<24xi64>
    affine.store %v, %A[%i] : memref<24xi64>
  } {hot}
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-loop-fusion
//| func.func private @unknown()
//| func.func @reversed(%A: memref<24xi64>, %B: memref<24xi64>, %N: index) {
//|   affine.for %i = 0 to %N {
//|     %v = affine.load %A[%i] : memref<24xi64>
//|     affine.store %v, %B[%i] : memref<24xi64>
//|   }
//|   affine.for %i = 0 to %N {
//|     %v = affine.load %B[-%i + symbol(%N) - 1] : memref<24xi64>
//|     affine.store %v, %A[%i] : memref<24xi64>
//|   }
//|   return
//| }
//| func.func @far_ahead(%A: memref<24xi64>, %B: memref<24xi64>) {
//|   affine.for %i = 0 to 12 {
//|     %v = affine.load %A[%i] : memref<24xi64>
//|     affine.store %v, %B[%i] : memref<24xi64>
//|   }
//|   affine.for %i = 0 to 10 {
//|     %v = affine.load %B[%i + 8] : memref<24xi64>
//|     affine.store %v, %A[%i] : memref<24xi64>
//|   }
//|   return
//| }
//| func.func @call(%A: memref<24xi64>, %B: memref<24xi64>) {
//|   affine.for %i = 0 to 24 {
//|     %v = affine.load %A[%i] : memref<24xi64>
//|     affine.store %v, %B[%i] : memref<24xi64>
//|   }
//|   call @unknown() : () -> ()
//|   affine.for %i = 0 to 24 {
//|     %v = affine.load %B[%i] : memref<24xi64>
//|     affine.store %v, %A[%i] : memref<24xi64>
//|   }
//|   return
//| }
//| func.func @assertion(%A: memref<24xi64>, %B: memref<24xi64>, %holds: i1) {
//|   affine.for %i = 0 to 24 {
//|     %v = affine.load %A[%i] : memref<24xi64>
//|     affine.store %v, %B[%i] : memref<24xi64>
//|   }
//|   cf.assert %holds, "checked late"
//|   affine.for %i = 0 to 24 {
//|     %v = affine.load %B[%i] : memref<24xi64>
//|     affine.store %v, %A[%i] : memref<24xi64>
//|   }
//|   return
//| }
//| func.func @pinned(%A: memref<24xi64>, %B: memref<24xi64>) {
//|   affine.for %i = 0 to 24 {
//|     %v = affine.load %A[%i] : memref<24xi64>
//|     affine.store %v, %B[%i] : memref<24xi64>
//|   }
//|   %last = affine.load %B[23] : memref<24xi64>
//|   affine.store %last, %B[0] : memref<24xi64>
//|   affine.for %i = 0 to 24 {
//|     %v = affine.load %B[%i] : memref<24xi64>
//|     affine.store %v, %A[%i] : memref<24xi64>
//|   }
//|   return
//| }
//| func.func @any_start(%A: memref<24xi64>, %B: memref<24xi64>, %from: index, %to: index) {
//|   affine.for %i = %from to %to {
//|     %v = affine.load %A[%i] : memref<24xi64>
//|     affine.store %v, %B[%i] : memref<24xi64>
//|   }
//|   affine.for %i = %from to %to {
//|     %v = affine.load %B[%i + 1] : memref<24xi64>
//|     affine.store %v, %A[%i] : memref<24xi64>
//|   }
//|   return
//| }
//| func.func @annotated(%A: memref<24xi64>, %B: memref<24xi64>) {
//|   affine.for %i = 0 to 24 {
//|     %v = affine.load %A[%i] : memref<24xi64>
//|     affine.store %v, %B[%i] : memref<24xi64>
//|   }
//|   affine.for %i = 0 to 24 {
//|     %v = affine.load %B[%i] : memref<24xi64>
//|     affine.store %v, %A[%i] : memref<24xi64>
//|   } {hot}
//|   return
//| }
//| [stderr]
//| case.mlir:10:3: remark: this loop is not fused with the loop before it: %B[17] is written when %i = 17 and then read when %i = 0; no shift by up to 16 steps keeps that order
//| case.mlir:21:3: remark: this loop is not fused with the loop before it: %B[8] is written when %i = 8 and then read when %i = 0; that takes a shift by 8, and then they would share fewer than half the iterations of the shorter one
//| case.mlir:33:3: remark: this loop is not fused with the loop before it: the func.call between them must stay there: it is not known what the func.call does to memory
//| case.mlir:45:3: remark: this loop is not fused with the loop before it: the cf.assert between them must stay there: the cf.assert may stop the program
//| case.mlir:58:3: remark: this loop is not fused with the loop before it: the affine.store between them must stay there: %B[0] is written when %i = 0 and then written again
//| case.mlir:69:3: remark: this loop is not fused with the loop before it: %B[1] is written when %i = 1 and then read when %i = 0; that takes a shift by 1, and then their bounds could overflow
//| case.mlir:80:3: remark: this loop is not fused with the loop before it: their attributes differ
//| [status 0]
