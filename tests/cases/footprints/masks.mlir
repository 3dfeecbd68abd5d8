// A mask that is followed cuts the last vector short. Of any other mask nothing is proved.
// Hover: $0
// Hover: $1
// Hover: $2
// Run: affine-lsp check %s
func.func @tails(%A: memref<60xf32>, %v: vector<8xf32>, %any: vector<8xi1>, %s: vector<[4]xf32>) {
  affine.for %i = 0 to 60 step 8 {
    %left = affine.apply affine_map<(d0) -> (60 - d0)>(%i)
    %right = vector.create_mask %left : vector<8xi1>
    $0vector.maskedstore %A[%i], %right, %v : memref<60xf32>, vector<8xi1>, vector<8xf32>
    $1vector.maskedstore %A[%i], %any, %v : memref<60xf32>, vector<8xi1>, vector<8xf32>
    $2vector.store %s, %A[%i] : memref<60xf32>, vector<[4]xf32>
    %five = vector.constant_mask [5] : vector<8xi1>
    vector.compressstore %A[%i], %five, %v : memref<60xf32>, vector<8xi1>, vector<8xf32>
    %all = arith.constant dense<true> : vector<8xi1>
    vector.maskedstore %A[%i], %all, %v : memref<60xf32>, vector<8xi1>, vector<8xf32>
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Hover: $0
//| **vector.maskedstore**
//|
//| stores elements from a vector into memory as defined by a mask vector
//|
//| ```mlir
//| vector.maskedstore %base[%indices], %mask, %valueToStore : base-type, mask-type, valueToStore-type
//| ```
//|
//| ```mlir
//| %A : memref<60xf32>  // base
//| %i : index  // indices
//| %right : vector<8xi1>  // mask
//| %v : vector<8xf32>  // valueToStore
//| ```
//|
//| **Subscripts of %A**
//|
//| ```mlir
//| %i: 0 to 59, of 60
//| ```
//|
//| Always in bounds. Its stride in %i is 8 elements.
//|
//| > Hover: $1
//| **vector.maskedstore**
//|
//| stores elements from a vector into memory as defined by a mask vector
//|
//| ```mlir
//| vector.maskedstore %base[%indices], %mask, %valueToStore : base-type, mask-type, valueToStore-type
//| ```
//|
//| ```mlir
//| %A : memref<60xf32>  // base
//| %i : index  // indices
//| %any : vector<8xi1>  // mask
//| %v : vector<8xf32>  // valueToStore
//| ```
//|
//| **Subscripts of %A**
//|
//| ```mlir
//| %i: within 0 to 63, of 60
//| ```
//|
//| Whether it is in bounds is unknown: it is not known which lanes %any sets. Its stride in %i is 8 elements.
//|
//| > Hover: $2
//| **vector.store**
//|
//| writes an n-D vector to an n-D slice of memory
//|
//| The 'vector.store' operation writes an n-D vector to an n-D slice of memory. It takes the vector value to be stored, a 'base' memref and an index for each memref dimension. The 'base' memref and indices determine the start memory address from which to write. Each index provides an offset for each memref dimension based on the element type of the memref. The shape of the vector value to store determines the shape of the slice written from the start memory address. The elements along each dimension of the slice are strided by the memref strides. When storing more than 1 element, only unit stride...
//|
//| ```mlir
//| vector.store %valueToStore, %base[%indices] : base-type, valueToStore-type
//| ```
//|
//| ```mlir
//| %s : vector<[4]xf32>  // valueToStore
//| %A : memref<60xf32>  // base
//| %i : index  // indices
//| ```
//|
//| **Subscripts of %A**
//|
//| ```mlir
//| %i: within 0 or more, of 60
//| ```
//|
//| Whether it is in bounds is unknown: the length of vector\<\[4\]xf32\> depends on the target. Its stride in %i is 8 elements.
//|
//| > Run: affine-lsp check %s
//| case.mlir:14:26: warning: the vector at %i reaches 60 when %i = 56; dimension 0 of %A ends at 59 [out-of-bounds]
//|    14 |     vector.compressstore %A[%i], %five, %v : memref<60xf32>, vector<8xi1>, vector<8xf32>
//|       |                          ^~~~~~
//| case.mlir:16:24: warning: the vector at %i reaches 63 when %i = 56; dimension 0 of %A ends at 59 [out-of-bounds]
//|    16 |     vector.maskedstore %A[%i], %all, %v : memref<60xf32>, vector<8xi1>, vector<8xf32>
//|       |                        ^~~~~~
//| checked 1 file: no errors, 2 warnings
//| [status 0]
