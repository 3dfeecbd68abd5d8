// Stores reach loads, in and outside loops. Repeated loads, dead stores and unread buffers go.
// Run: affine-lsp opt --distinct-arguments --affine-scalrep -i %s && cat %s
// Passes: --affine-scalrep
// Lacks: alloc
// Keeps: the buffers
func.func @pipeline(%A: memref<8xi32>, %B: memref<8xi32>) {
  %zero = arith.constant 0 : i32
  %scratch = memref.alloc() : memref<8xi32>
  linalg.fill ins(%zero : i32) outs(%scratch : memref<8xi32>)
  %first = affine.load %A[0] : memref<8xi32>
  affine.for %i = 1 to 8 {
    %a = affine.load %A[%i] : memref<8xi32>
    affine.store %a, %scratch[%i] : memref<8xi32>
    affine.store %a, %B[%i] : memref<8xi32> // overwritten below
    // Read it back.
    %b = memref.load %scratch[%i] : memref<8xi32>
    %origin = affine.load %A[0] : memref<8xi32>
    %c = arith.subi %b, %origin : i32
    affine.store %c, %A[%i] : memref<8xi32>
    affine.store %origin, %B[%i] : memref<8xi32>
  }
  %tail = memref.subview %B[4] [4] [1] : memref<8xi32> to memref<4xi32, strided<[1], offset: 4>>
  affine.store %first, %tail[1] : memref<4xi32, strided<[1], offset: 4>>
  %same = affine.load %B[5] : memref<8xi32>
  affine.store %same, %B[0] : memref<8xi32>
  memref.dealloc %scratch : memref<8xi32>
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-scalrep
//| func.func @pipeline(%A: memref<8xi32>, %B: memref<8xi32>) {
//|   %first = affine.load %A[0] : memref<8xi32>
//|   affine.for %i = 1 to 8 {
//|     %a = affine.load %A[%i] : memref<8xi32>
//|     %c = arith.subi %a, %first : i32
//|     affine.store %c, %A[%i] : memref<8xi32>
//|     affine.store %first, %B[%i] : memref<8xi32>
//|   }
//|   %tail = memref.subview %B[4] [4] [1] : memref<8xi32> to memref<4xi32, strided<[1], offset: 4>>
//|   affine.store %first, %tail[1] : memref<4xi32, strided<[1], offset: 4>>
//|   affine.store %first, %B[0] : memref<8xi32>
//|   return
//| }
//| [status 0]
//|
//| > Run: affine-lsp opt --distinct-arguments --affine-scalrep -i %s && cat %s
//| // Stores reach loads, in and outside loops. Repeated loads, dead stores and unread buffers go.
//| // Run: affine-lsp opt --distinct-arguments --affine-scalrep -i %s && cat %s
//| // Passes: --affine-scalrep
//| // Lacks: alloc
//| // Keeps: the buffers
//| func.func @pipeline(%A: memref<8xi32>, %B: memref<8xi32>) {
//|   %first = affine.load %A[0] : memref<8xi32>
//|   affine.for %i = 1 to 8 {
//|     %a = affine.load %A[%i] : memref<8xi32>
//|     // overwritten below
//|     // Read it back.
//|     %c = arith.subi %a, %first : i32
//|     affine.store %c, %A[%i] : memref<8xi32>
//|     affine.store %first, %B[%i] : memref<8xi32>
//|   }
//|   %tail = memref.subview %B[4] [4] [1] : memref<8xi32> to memref<4xi32, strided<[1], offset: 4>>
//|   affine.store %first, %tail[1] : memref<4xi32, strided<[1], offset: 4>>
//|   affine.store %first, %B[0] : memref<8xi32>
//|   return
//| }
//| [status 0]
