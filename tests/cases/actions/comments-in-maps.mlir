// A comment within rewritten code moves above its line, or along with the code. None is copied.
// Apply: $0 Simplify the set
// Apply: $1 Remove %unused
// Apply: $2 Simplify the expressions
// Apply: $3 Inline
// Apply: $4 Extract
// Accepted: by mlir-opt
#even = $0affine_set<(d0) : (d0 >= 0, // in the set
                           d0 * 2 - 2 >= 0)>
func.func @f(%A: memref<8x8xf32>, %n: index, %x: f32) {
  $1%unused = arith.addi %n, // why
                       %n : index
  affine.if $3#even(%n) {
    %k = affine.min $4affine_map<(d0) -> (d0, // in the map
                                        7)>(%n)
    affine.store %x, %A[$2%n + 0, // the row
                        symbol(%k)] : memref<8x8xf32> // the store
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Apply: $0 Simplify the set
//| // in the set
//| #even = affine_set<(d0) : (d0 - 1 >= 0)>
//| func.func @f(%A: memref<8x8xf32>, %n: index, %x: f32) {
//|   %unused = arith.addi %n, // why
//|                        %n : index
//|   affine.if #even(%n) {
//|     %k = affine.min affine_map<(d0) -> (d0, // in the map
//|                                         7)>(%n)
//|     affine.store %x, %A[%n + 0, // the row
//|                         symbol(%k)] : memref<8x8xf32> // the store
//|   }
//|   return
//| }
//|
//| > Apply: $1 Remove %unused
//| #even = affine_set<(d0) : (d0 >= 0, // in the set
//|                            d0 * 2 - 2 >= 0)>
//| func.func @f(%A: memref<8x8xf32>, %n: index, %x: f32) {
//|   // why
//|   affine.if #even(%n) {
//|     %k = affine.min affine_map<(d0) -> (d0, // in the map
//|                                         7)>(%n)
//|     affine.store %x, %A[%n + 0, // the row
//|                         symbol(%k)] : memref<8x8xf32> // the store
//|   }
//|   return
//| }
//|
//| > Apply: $2 Simplify the expressions
//| #even = affine_set<(d0) : (d0 >= 0, // in the set
//|                            d0 * 2 - 2 >= 0)>
//| func.func @f(%A: memref<8x8xf32>, %n: index, %x: f32) {
//|   %unused = arith.addi %n, // why
//|                        %n : index
//|   affine.if #even(%n) {
//|     %k = affine.min affine_map<(d0) -> (d0, // in the map
//|                                         7)>(%n)
//|     // the row
//|     affine.store %x, %A[%n, symbol(%k)] : memref<8x8xf32> // the store
//|   }
//|   return
//| }
//|
//| > Apply: $3 Inline
//| #even = affine_set<(d0) : (d0 >= 0, // in the set
//|                            d0 * 2 - 2 >= 0)>
//| func.func @f(%A: memref<8x8xf32>, %n: index, %x: f32) {
//|   %unused = arith.addi %n, // why
//|                        %n : index
//|   affine.if affine_set<(d0) : (d0 >= 0, d0 * 2 - 2 >= 0)>(%n) {
//|     %k = affine.min affine_map<(d0) -> (d0, // in the map
//|                                         7)>(%n)
//|     affine.store %x, %A[%n + 0, // the row
//|                         symbol(%k)] : memref<8x8xf32> // the store
//|   }
//|   return
//| }
//|
//| > Apply: $4 Extract
//| #even = affine_set<(d0) : (d0 >= 0, // in the set
//|                            d0 * 2 - 2 >= 0)>
//| #map = affine_map<(d0) -> (d0, // in the map
//|                                         7)>
//| func.func @f(%A: memref<8x8xf32>, %n: index, %x: f32) {
//|   %unused = arith.addi %n, // why
//|                        %n : index
//|   affine.if #even(%n) {
//|     %k = affine.min #map(%n)
//|     affine.store %x, %A[%n + 0, // the row
//|                         symbol(%k)] : memref<8x8xf32> // the store
//|   }
//|   return
//| }
