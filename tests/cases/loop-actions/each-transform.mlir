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
