// A fault or a race that only the second version has is a difference. What the first leaves
// undefined is none.
// Run: affine-lsp compare %s
// -----// IR Dump After First (first) //----- //
func.func @racy(%A: memref<8xi32>) {
  affine.for %i = 0 to 7 {
    %v = affine.load %A[%i + 1] : memref<8xi32>
    affine.store %v, %A[%i] : memref<8xi32>
  }
  return
}
func.func @parallel(%A: memref<8xi32>) {
  affine.for %i = 0 to 8 {
    %v = affine.load %A[%i] : memref<8xi32>
    %w = arith.addi %v, %v : i32
    affine.store %w, %A[%i] : memref<8xi32>
  }
  return
}
func.func @filled() -> i32 {
  %T = memref.alloca() : memref<i32>
  %v = affine.load %T[] : memref<i32>
  return %v : i32
}
func.func @hoisted(%a: i32, %b: i32) -> i32 {
  %z = arith.constant 0 : i32
  %c = arith.cmpi ne, %b, %z : i32
  %r = scf.if %c -> i32 {
    %q = arith.divui %a, %b : i32
    scf.yield %q : i32
  } else {
    scf.yield %z : i32
  }
  return %r : i32
}
func.func @promised(%a: i8) -> i8 {
  %r = arith.addi %a, %a : i8
  return %r : i8
}
func.func @relaxed(%a: i8) -> i8 {
  %r = arith.addi %a, %a overflow<nsw> : i8
  return %r : i8
}
func.func @outside(%A: memref<8xi32>) {
  affine.for %i = 0 to 8 {
    %v = affine.load %A[%i + 1] : memref<8xi32>
    affine.store %v, %A[%i] : memref<8xi32>
  }
  return
}
func.func @frees(%A: memref<8xi32>) {
  return
}
// -----// IR Dump After Second (second) //----- //
func.func @racy(%A: memref<8xi32>) {
  affine.parallel (%i) = (0) to (7) {
    %v = affine.load %A[%i + 1] : memref<8xi32>
    affine.store %v, %A[%i] : memref<8xi32>
  }
  return
}
func.func @parallel(%A: memref<8xi32>) {
  affine.parallel (%i) = (0) to (8) {
    %v = affine.load %A[%i] : memref<8xi32>
    %w = arith.addi %v, %v : i32
    affine.store %w, %A[%i] : memref<8xi32>
  }
  return
}
func.func @filled() -> i32 {
  %v = arith.constant 5 : i32
  return %v : i32
}
func.func @hoisted(%a: i32, %b: i32) -> i32 {
  %z = arith.constant 0 : i32
  %c = arith.cmpi ne, %b, %z : i32
  %q = arith.divui %a, %b : i32
  %r = arith.select %c, %q, %z : i32
  return %r : i32
}
func.func @promised(%a: i8) -> i8 {
  %r = arith.addi %a, %a overflow<nsw> : i8
  return %r : i8
}
func.func @relaxed(%a: i8) -> i8 {
  %r = arith.addi %a, %a : i8
  return %r : i8
}
func.func @outside(%A: memref<8xi32>) {
  affine.for %i = 0 to 7 {
    %v = affine.load %A[%i + 1] : memref<8xi32>
    affine.store %v, %A[%i] : memref<8xi32>
  }
  return
}
func.func @frees(%A: memref<8xi32>) {
  memref.dealloc %A : memref<8xi32>
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Run: affine-lsp compare %s
//| case.mlir:54: @racy after second: differs: only the second version has a race, on %A[1]
//| case.mlir:58:5: note: this touches %A[1], when %i = 1
//|    58 |     affine.store %v, %A[%i] : memref<8xi32>
//|       |     ^~~~~~~~~~~~
//| case.mlir:57:10: note: and another iteration reads it, when %i = 0
//|    57 |     %v = affine.load %A[%i + 1] : memref<8xi32>
//|       |          ^~~~~~~~~~~
//| case.mlir:54: @parallel after second: same: proved for all data
//| case.mlir:54: @filled after second: same: proved for all data
//| case.mlir:54: @hoisted after second: differs: only the second version faults: this divides by zero, with %a = 2, %b = 0
//| case.mlir:77:8: note: it stops here
//|    77 |   %q = arith.divui %a, %b : i32
//|       |        ^~~~~~~~~~~
//| case.mlir:54: @promised after second: differs: the result is 30 before and undefined after, with %a = -113
//| case.mlir:82:8: note: this is marked not to overflow, and does
//|    82 |   %r = arith.addi %a, %a overflow<nsw> : i8
//|       |        ^~~~~~~~~~
//| case.mlir:54: @relaxed after second: same: proved for all data
//| case.mlir:54: @outside after second: unknown: the first version faults: the load of %A[8] is out of bounds, as dimension 0 has 8 elements, when %i = 7
//| case.mlir:46:10: note: it stops here, when %i = 7
//|    46 |     %v = affine.load %A[%i + 1] : memref<8xi32>
//|       |          ^~~~~~~~~~~
//| case.mlir:54: @frees after second: differs: only the second version frees %A
//| The first pass that changes what @racy computes is second, at line 54.
//| Every verdict is for memref arguments that do not overlap.
//| [status 1]
