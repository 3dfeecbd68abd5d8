// An access within its view may still be outside what the view is taken from.
// Run: affine-lsp check --hints %s
// Hover: $0
// Hover: $1
// Hover: $2
// Hover: $3
// Hover: $4
// Hover: $5
func.func @f(%A: memref<20xf32>, %D: memref<?xf32>, %x: f32, %at: index) {
  %c16 = arith.constant 16 : index
  %B = memref.alloc() : memref<6xf32>
  %bytes = memref.alloc() : memref<40xi8>
  %tail = memref.subview %A[%c16] [8] [1] : memref<20xf32> to memref<8xf32, strided<[1], offset: ?>>
  %rows = memref.expand_shape %tail [[0, 1]] output_shape [2, 4] : memref<8xf32, strided<[1], offset: ?>> into memref<2x4xf32, strided<[4, 1], offset: ?>>
  %any = memref.subview %D[%at] [8] [1] : memref<?xf32> to memref<8xf32, strided<[1], offset: ?>>
  %wide = memref.reinterpret_cast %B to offset: [0], sizes: [8], strides: [1] : memref<6xf32> to memref<8xf32>
  %given = memref.reinterpret_cast %A to offset: [16], sizes: [8], strides: [1] : memref<20xf32> to memref<8xf32, strided<[1], offset: 16>>
  %floats = memref.view %bytes[%c16][] : memref<40xi8> to memref<8xf32>
  affine.for %i = 0 to 8 {
    $0affine.store %x, %rows[%i floordiv 4, %i mod 4] : memref<2x4xf32, strided<[4, 1], offset: ?>>
    $1affine.store %x, %rows[0, %i mod 4] : memref<2x4xf32, strided<[4, 1], offset: ?>>
    $2affine.store %x, %any[%i] : memref<8xf32, strided<[1], offset: ?>>
    $3affine.store %x, %wide[%i] : memref<8xf32>
    $4affine.store %x, %given[%i] : memref<8xf32, strided<[1], offset: 16>>
    $5affine.store %x, %floats[%i] : memref<8xf32>
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Run: affine-lsp check --hints %s
//| case.mlir:20:22: warning: the view %rows reaches index 23 of %A when %i = 7; dimension 0 of %A ends at 19 [out-of-bounds]
//|    20 |     affine.store %x, %rows[%i floordiv 4, %i mod 4] : memref<2x4xf32, strided<[4, 1], offset: ?>>
//|       |                      ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
//| case.mlir:23:22: warning: the view %wide reaches element 7 of %B when %i = 7; %B ends at 5 [out-of-bounds]
//|    23 |     affine.store %x, %wide[%i] : memref<8xf32>
//|       |                      ^~~~~~~~~
//| case.mlir:25:22: warning: the view %floats reaches index 47 of %bytes when %i = 7; dimension 0 of %bytes ends at 39 [out-of-bounds]
//|    25 |     affine.store %x, %floats[%i] : memref<8xf32>
//|       |                      ^~~~~~~~~~~
//| checked 1 file: no errors, 3 warnings
//| [status 0]
//|
//| > Hover: $0
//| **affine.store**
//|
//| Writes the element at affine subscripts.
//|
//| ```mlir
//| affine.store %value, %memref[%subscripts] : type
//| ```
//|
//| **Subscripts of %rows**
//|
//| ```mlir
//| %i floordiv 4: 0 to 1, of 2
//| %i mod 4: 0 to 3, of 4
//| ```
//|
//| Out of bounds: the view %rows reaches index 23 of %A when %i = 7; dimension 0 of %A ends at 19. Its stride in %i is 1 element.
//|
//| > Hover: $1
//| **affine.store**
//|
//| Writes the element at affine subscripts.
//|
//| ```mlir
//| affine.store %value, %memref[%subscripts] : type
//| ```
//|
//| **Subscripts of %rows**
//|
//| ```mlir
//| 0: 0, of 2
//| %i mod 4: 0 to 3, of 4
//| ```
//|
//| Always in bounds.
//|
//| > Hover: $2
//| **affine.store**
//|
//| Writes the element at affine subscripts.
//|
//| ```mlir
//| affine.store %value, %memref[%subscripts] : type
//| ```
//|
//| **Subscripts of %any**
//|
//| ```mlir
//| %i: 0 to 7, of 8
//| ```
//|
//| It is in bounds if %at \>= 0 and %at + 8 \<= dim(%D, 0). Its stride in %i is 1 element.
//|
//| > Hover: $3
//| **affine.store**
//|
//| Writes the element at affine subscripts.
//|
//| ```mlir
//| affine.store %value, %memref[%subscripts] : type
//| ```
//|
//| **Subscripts of %wide**
//|
//| ```mlir
//| %i: 0 to 7, of 8
//| ```
//|
//| Out of bounds: the view %wide reaches element 7 of %B when %i = 7; %B ends at 5. Its stride in %i is 1 element.
//|
//| > Hover: $4
//| **affine.store**
//|
//| Writes the element at affine subscripts.
//|
//| ```mlir
//| affine.store %value, %memref[%subscripts] : type
//| ```
//|
//| **Subscripts of %given**
//|
//| ```mlir
//| %i: 0 to 7, of 8
//| ```
//|
//| Whether it is in bounds is unknown: it is not known how large the buffer behind %given is. Its stride in %i is 1 element.
//|
//| > Hover: $5
//| **affine.store**
//|
//| Writes the element at affine subscripts.
//|
//| ```mlir
//| affine.store %value, %memref[%subscripts] : type
//| ```
//|
//| **Subscripts of %floats**
//|
//| ```mlir
//| %i: 0 to 7, of 8
//| ```
//|
//| Out of bounds: the view %floats reaches index 47 of %bytes when %i = 7; dimension 0 of %bytes ends at 39. Its stride in %i is 1 element.
