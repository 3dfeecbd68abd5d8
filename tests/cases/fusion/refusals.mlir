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
