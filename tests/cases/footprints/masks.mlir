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
