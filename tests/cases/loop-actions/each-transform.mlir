// Each transform is an action, with usual values for a client that cannot ask for them.
// Actions: $0
// Apply: $0 Fuse with the next loop
// Apply: $0 Unroll and jam by 4
// Apply: $1 Hoist what is invariant
// Apply: $1 Keep values out of memory
// Apply: $2 Vectorize by 8
// Apply: $3 Vectorize this linalg.add
// Keeps: the buffers
func.func @rows(%A: memref<8x8xi32> {llvm.noalias}, %S: memref<8xi32> {llvm.noalias}, %x: i32) {
  $0affine.for %i = 0 to 8 {
    $1affine.for %j = 0 to 8 {
      %square = arith.muli %x, %x : i32
      %a = affine.load %A[%i, %j] : memref<8x8xi32>
      %old = affine.load %S[%i] : memref<8xi32>
      %term = arith.muli %a, %square : i32
      %new = arith.addi %old, %term : i32
      affine.store %new, %S[%i] : memref<8xi32>
    }
  }
  $2affine.for %k = 0 to 8 {
    %s = affine.load %S[%k] : memref<8xi32>
    %twice = arith.addi %s, %s : i32
    affine.store %twice, %S[%k] : memref<8xi32>
  }
  return
}
func.func @add(%A: memref<8xi32> {llvm.noalias}, %B: memref<8xi32> {llvm.noalias}) {
  $3linalg.add ins(%A, %A : memref<8xi32>, memref<8xi32>) outs(%B : memref<8xi32>)
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Actions: $0
//| refactor.rewrite: Make this loop parallel
//| refactor.rewrite: Tile by 2
//| refactor.rewrite: Interchange %i and %j
//| refactor.rewrite: Unroll by 4
//| refactor.rewrite: Unroll fully
//| refactor.rewrite: Unroll and jam by 4
//| refactor.rewrite: Hoist what is invariant
//| refactor.rewrite: Keep values out of memory
//| refactor.rewrite: Vectorize by 8
//| refactor.rewrite: Fuse with the next loop
//| refactor.rewrite: Lower this affine.for
//| refactor.rewrite: Why 3 transforms are refused
//| refactor.rewrite: Normalize this loop
//|   refused: it already starts at 0 and has the step 1
//| refactor.rewrite: Skew
//|   refused: no dependence keeps it from being tiled
//| refactor.rewrite: Distribute %i
//|   refused: its body is one statement, or statements that pass values to each other
//|
//| > Apply: $0 Fuse with the next loop
//| func.func @rows(%A: memref<8x8xi32> {llvm.noalias}, %S: memref<8xi32> {llvm.noalias}, %x: i32) {
//|   affine.for %i = 0 to 8 {
//|     affine.for %j = 0 to 8 {
//|       %square = arith.muli %x, %x : i32
//|       %a = affine.load %A[%i, %j] : memref<8x8xi32>
//|       %old = affine.load %S[%i] : memref<8xi32>
//|       %term = arith.muli %a, %square : i32
//|       %new = arith.addi %old, %term : i32
//|       affine.store %new, %S[%i] : memref<8xi32>
//|     }
//|     %s = affine.load %S[%i] : memref<8xi32>
//|     %twice = arith.addi %s, %s : i32
//|     affine.store %twice, %S[%i] : memref<8xi32>
//|   }
//|   return
//| }
//| func.func @add(%A: memref<8xi32> {llvm.noalias}, %B: memref<8xi32> {llvm.noalias}) {
//|   linalg.add ins(%A, %A : memref<8xi32>, memref<8xi32>) outs(%B : memref<8xi32>)
//|   return
//| }
//|
//| > Apply: $0 Unroll and jam by 4
//| func.func @rows(%A: memref<8x8xi32> {llvm.noalias}, %S: memref<8xi32> {llvm.noalias}, %x: i32) {
//|   affine.for %i = 0 to 8 step 4 {
//|     %i_1 = affine.apply affine_map<(d0) -> (d0 + 1)>(%i)
//|     %i_2 = affine.apply affine_map<(d0) -> (d0 + 2)>(%i)
//|     %i_3 = affine.apply affine_map<(d0) -> (d0 + 3)>(%i)
//|     affine.for %j = 0 to 8 {
//|       %square = arith.muli %x, %x : i32
//|       %a = affine.load %A[%i, %j] : memref<8x8xi32>
//|       %old = affine.load %S[%i] : memref<8xi32>
//|       %term = arith.muli %a, %square : i32
//|       %new = arith.addi %old, %term : i32
//|       affine.store %new, %S[%i] : memref<8xi32>
//|       %a_1 = affine.load %A[%i_1, %j] : memref<8x8xi32>
//|       %old_1 = affine.load %S[%i_1] : memref<8xi32>
//|       %term_1 = arith.muli %a_1, %square : i32
//|       %new_1 = arith.addi %old_1, %term_1 : i32
//|       affine.store %new_1, %S[%i_1] : memref<8xi32>
//|       %a_2 = affine.load %A[%i_2, %j] : memref<8x8xi32>
//|       %old_2 = affine.load %S[%i_2] : memref<8xi32>
//|       %term_2 = arith.muli %a_2, %square : i32
//|       %new_2 = arith.addi %old_2, %term_2 : i32
//|       affine.store %new_2, %S[%i_2] : memref<8xi32>
//|       %a_3 = affine.load %A[%i_3, %j] : memref<8x8xi32>
//|       %old_3 = affine.load %S[%i_3] : memref<8xi32>
//|       %term_3 = arith.muli %a_3, %square : i32
//|       %new_3 = arith.addi %old_3, %term_3 : i32
//|       affine.store %new_3, %S[%i_3] : memref<8xi32>
//|     }
//|   }
//|   affine.for %k = 0 to 8 {
//|     %s = affine.load %S[%k] : memref<8xi32>
//|     %twice = arith.addi %s, %s : i32
//|     affine.store %twice, %S[%k] : memref<8xi32>
//|   }
//|   return
//| }
//| func.func @add(%A: memref<8xi32> {llvm.noalias}, %B: memref<8xi32> {llvm.noalias}) {
//|   linalg.add ins(%A, %A : memref<8xi32>, memref<8xi32>) outs(%B : memref<8xi32>)
//|   return
//| }
//|
//| > Apply: $1 Hoist what is invariant
//| func.func @rows(%A: memref<8x8xi32> {llvm.noalias}, %S: memref<8xi32> {llvm.noalias}, %x: i32) {
//|   affine.for %i = 0 to 8 {
//|     %square = arith.muli %x, %x : i32
//|     affine.for %j = 0 to 8 {
//|       %a = affine.load %A[%i, %j] : memref<8x8xi32>
//|       %old = affine.load %S[%i] : memref<8xi32>
//|       %term = arith.muli %a, %square : i32
//|       %new = arith.addi %old, %term : i32
//|       affine.store %new, %S[%i] : memref<8xi32>
//|     }
//|   }
//|   affine.for %k = 0 to 8 {
//|     %s = affine.load %S[%k] : memref<8xi32>
//|     %twice = arith.addi %s, %s : i32
//|     affine.store %twice, %S[%k] : memref<8xi32>
//|   }
//|   return
//| }
//| func.func @add(%A: memref<8xi32> {llvm.noalias}, %B: memref<8xi32> {llvm.noalias}) {
//|   linalg.add ins(%A, %A : memref<8xi32>, memref<8xi32>) outs(%B : memref<8xi32>)
//|   return
//| }
//|
//| > Apply: $1 Keep values out of memory
//| func.func @rows(%A: memref<8x8xi32> {llvm.noalias}, %S: memref<8xi32> {llvm.noalias}, %x: i32) {
//|   affine.for %i = 0 to 8 {
//|     %old_init = affine.load %S[%i] : memref<8xi32>
//|     %old_final = affine.for %j = 0 to 8 iter_args(%old = %old_init) -> (i32) {
//|       %square = arith.muli %x, %x : i32
//|       %a = affine.load %A[%i, %j] : memref<8x8xi32>
//|       %term = arith.muli %a, %square : i32
//|       %new = arith.addi %old, %term : i32
//|       affine.yield %new : i32
//|     }
//|     affine.store %old_final, %S[%i] : memref<8xi32>
//|   }
//|   affine.for %k = 0 to 8 {
//|     %s = affine.load %S[%k] : memref<8xi32>
//|     %twice = arith.addi %s, %s : i32
//|     affine.store %twice, %S[%k] : memref<8xi32>
//|   }
//|   return
//| }
//| func.func @add(%A: memref<8xi32> {llvm.noalias}, %B: memref<8xi32> {llvm.noalias}) {
//|   linalg.add ins(%A, %A : memref<8xi32>, memref<8xi32>) outs(%B : memref<8xi32>)
//|   return
//| }
//|
//| > Apply: $2 Vectorize by 8
//| func.func @rows(%A: memref<8x8xi32> {llvm.noalias}, %S: memref<8xi32> {llvm.noalias}, %x: i32) {
//|   affine.for %i = 0 to 8 {
//|     affine.for %j = 0 to 8 {
//|       %square = arith.muli %x, %x : i32
//|       %a = affine.load %A[%i, %j] : memref<8x8xi32>
//|       %old = affine.load %S[%i] : memref<8xi32>
//|       %term = arith.muli %a, %square : i32
//|       %new = arith.addi %old, %term : i32
//|       affine.store %new, %S[%i] : memref<8xi32>
//|     }
//|   }
//|   affine.for %k = 0 to 8 step 8 {
//|     %s = affine.vector_load %S[%k] : memref<8xi32>, vector<8xi32>
//|     %twice = arith.addi %s, %s : vector<8xi32>
//|     affine.vector_store %twice, %S[%k] : memref<8xi32>, vector<8xi32>
//|   }
//|   return
//| }
//| func.func @add(%A: memref<8xi32> {llvm.noalias}, %B: memref<8xi32> {llvm.noalias}) {
//|   linalg.add ins(%A, %A : memref<8xi32>, memref<8xi32>) outs(%B : memref<8xi32>)
//|   return
//| }
//|
//| > Apply: $3 Vectorize this linalg.add
//| func.func @rows(%A: memref<8x8xi32> {llvm.noalias}, %S: memref<8xi32> {llvm.noalias}, %x: i32) {
//|   affine.for %i = 0 to 8 {
//|     affine.for %j = 0 to 8 {
//|       %square = arith.muli %x, %x : i32
//|       %a = affine.load %A[%i, %j] : memref<8x8xi32>
//|       %old = affine.load %S[%i] : memref<8xi32>
//|       %term = arith.muli %a, %square : i32
//|       %new = arith.addi %old, %term : i32
//|       affine.store %new, %S[%i] : memref<8xi32>
//|     }
//|   }
//|   affine.for %k = 0 to 8 {
//|     %s = affine.load %S[%k] : memref<8xi32>
//|     %twice = arith.addi %s, %s : i32
//|     affine.store %twice, %S[%k] : memref<8xi32>
//|   }
//|   return
//| }
//| func.func @add(%A: memref<8xi32> {llvm.noalias}, %B: memref<8xi32> {llvm.noalias}) {
//|   %c0 = arith.constant 0 : index
//|   %pad = arith.constant 0 : i32
//|   %A_vec = vector.transfer_read %A[%c0], %pad {in_bounds = [true]} : memref<8xi32>, vector<8xi32>
//|   %A_vec_1 = vector.transfer_read %A[%c0], %pad {in_bounds = [true]} : memref<8xi32>, vector<8xi32>
//|   %addi = arith.addi %A_vec, %A_vec_1 : vector<8xi32>
//|   vector.transfer_write %addi, %B[%c0] {in_bounds = [true]} : vector<8xi32>, memref<8xi32>
//|   return
//| }
