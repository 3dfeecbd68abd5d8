// A fault is located, with the values of the loop variables and the calls that led to it.
// Run: affine-lsp run %s --entry outside
// Run: affine-lsp run %s --entry unwritten
// Run: affine-lsp run %s --entry freed
// Run: affine-lsp run %s --entry escaped
// Run: affine-lsp run %s --entry divides 6 0
// Run: affine-lsp run %s --entry divides -128 -1
// Run: affine-lsp run %s --entry divides 127 1
// Run: affine-lsp run %s --entry divides 0 5
// Run: affine-lsp run %s --entry constant
// Run: affine-lsp run %s --entry foreign
func.func private @row(%A: memref<4x4xi32>, %i: index) {
  affine.for %j = 0 to 4 {
    %v = affine.load %A[symbol(%i), %j] : memref<4x4xi32>
    affine.store %v, %A[symbol(%i) + %j, %j] : memref<4x4xi32>
  }
  return
}
func.func @outside(%A: memref<4x4xi32>) {
  affine.for %i = 0 to 4 {
    func.call @row(%A, %i) : (memref<4x4xi32>, index) -> ()
  }
  return
}
func.func @unwritten() -> i32 {
  %one = arith.constant 1 : i32
  %T = memref.alloc() : memref<4xi32>
  affine.for %i = 0 to 4 step 2 {
    affine.store %one, %T[%i] : memref<4xi32>
  }
  %sum = affine.for %i = 0 to 4 iter_args(%s = %one) -> i32 {
    %v = affine.load %T[%i] : memref<4xi32>
    %t = arith.addi %s, %v : i32
    affine.yield %t : i32
  }
  return %sum : i32
}
func.func @freed(%A: memref<i32>) {
  %T = memref.alloc() : memref<i32>
  memref.dealloc %T : memref<i32>
  %U = memref.alloc() : memref<i32>
  memref.copy %A, %T : memref<i32> to memref<i32>
  return
}
func.func private @local() -> memref<i32> {
  %T = memref.alloca() : memref<i32>
  return %T : memref<i32>
}
func.func @escaped() -> i32 {
  %T = call @local() : () -> memref<i32>
  %v = memref.load %T[] : memref<i32>
  return %v : i32
}
func.func @divides(%a: i8, %b: i8) -> i8 {
  %q = arith.divsi %a, %b : i8
  %is = arith.cmpi ne, %a, %q : i8
  %c1 = arith.constant 1 : i8
  %same = arith.cmpi eq, %b, %c1 : i8
  %holds = arith.ori %is, %same : i1
  cf.assert %holds, "the quotient is no smaller"
  %next = arith.addi %q, %c1 overflow<nsw> : i8
  return %next : i8
}
memref.global constant @table : memref<2xi32> = dense<[1, 2]>
func.func @constant() {
  %T = memref.get_global @table : memref<2xi32>
  %v = affine.load %T[0] : memref<2xi32>
  affine.store %v, %T[1] : memref<2xi32>
  return
}
func.func @foreign() -> i32 {
  %v = "acme.read"() : () -> i32
  return %v : i32
}

//=== Expected output, written by `./dev test --update`.
//| > Run: affine-lsp run %s --entry outside
//| [stderr]
//| case.mlir:15:5: error: the store to %A[4, 3] is out of bounds, as dimension 0 has 4 elements, when %j = 3
//|    15 |     affine.store %v, %A[symbol(%i) + %j, %j] : memref<4x4xi32>
//|       |     ^~~~~~~~~~~~
//| case.mlir:21:5: note: it is called here, when %i = 1
//|    21 |     func.call @row(%A, %i) : (memref<4x4xi32>, index) -> ()
//|       |     ^~~~~~~~~
//| [status 1]
//|
//| > Run: affine-lsp run %s --entry unwritten
//| [stderr]
//| case.mlir:32:10: error: the load of %T[1] reads memory that was never written, when %i = 1
//|    32 |     %v = affine.load %T[%i] : memref<4xi32>
//|       |          ^~~~~~~~~~~
//| case.mlir:36:3: note: so the result is undefined
//|    36 |   return %sum : i32
//|       |   ^~~~~~
//| [status 1]
//|
//| > Run: affine-lsp run %s --entry freed
//| [stderr]
//| case.mlir:42:3: error: the store to %T[] uses memory that was freed
//|    42 |   memref.copy %A, %T : memref<i32> to memref<i32>
//|       |   ^~~~~~~~~~~
//| [status 1]
//|
//| > Run: affine-lsp run %s --entry escaped
//| [stderr]
//| case.mlir:51:8: error: the load of %T[] uses memory that was freed
//|    51 |   %v = memref.load %T[] : memref<i32>
//|       |        ^~~~~~~~~~~
//| [status 1]
//|
//| > Run: affine-lsp run %s --entry divides 6 0
//| [stderr]
//| case.mlir:55:8: error: this divides by zero
//|    55 |   %q = arith.divsi %a, %b : i8
//|       |        ^~~~~~~~~~~
//| [status 1]
//|
//| > Run: affine-lsp run %s --entry divides -128 -1
//| [stderr]
//| case.mlir:55:8: error: this divides the smallest integer by -1, which overflows
//|    55 |   %q = arith.divsi %a, %b : i8
//|       |        ^~~~~~~~~~~
//| [status 1]
//|
//| > Run: affine-lsp run %s --entry divides 127 1
//| [stderr]
//| case.mlir:61:11: error: this is marked not to overflow, and does
//|    61 |   %next = arith.addi %q, %c1 overflow<nsw> : i8
//|       |           ^~~~~~~~~~
//| case.mlir:62:3: note: so the result is undefined
//|    62 |   return %next : i8
//|       |   ^~~~~~
//| [status 1]
//|
//| > Run: affine-lsp run %s --entry divides 0 5
//| [stderr]
//| case.mlir:60:3: error: the assertion fails: "the quotient is no smaller"
//|    60 |   cf.assert %holds, "the quotient is no smaller"
//|       |   ^~~~~~~~~
//| [status 1]
//|
//| > Run: affine-lsp run %s --entry constant
//| [stderr]
//| case.mlir:68:3: error: the store to %T[1] writes a constant
//|    68 |   affine.store %v, %T[1] : memref<2xi32>
//|       |   ^~~~~~~~~~~~
//| [status 1]
//|
//| > Run: affine-lsp run %s --entry foreign
//| [stderr]
//| case.mlir:72:8: error: acme.read cannot be executed
//|    72 |   %v = "acme.read"() : () -> i32
//|       |        ^~~~~~~~~~~
//| [status 1]
