// Poison does not cancel, `maxnumf` may give either zero, and a parallel iterator can race.
// Run: affine-lsp compare %s
// -----// IR Dump After First (first) //----- //
func.func @cancels(%a: i32, %b: i32) -> i32 {
  %t = arith.shli %a, %b : i32
  return %a : i32
}
func.func @commutes(%a: i32, %b: i32) -> i32 {
  %t = arith.shli %a, %b : i32
  %r = arith.addi %a, %t : i32
  return %r : i32
}
func.func @zeros(%a: f32, %b: f32) -> f32 {
  %r = arith.maxnumf %a, %b : f32
  return %r : f32
}
func.func @sums(%A: memref<4xi32>, %S: memref<i32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%A : memref<4xi32>) outs(%S : memref<i32>) {
  ^bb0(%a: i32, %s: i32):
    %t = arith.addi %a, %s : i32
    linalg.yield %t : i32
  }
  return
}
// -----// IR Dump After Second (second) //----- //
func.func @cancels(%a: i32, %b: i32) -> i32 {
  %t = arith.shli %a, %b : i32
  %z = arith.subi %t, %t : i32
  %r = arith.addi %z, %a : i32
  return %r : i32
}
func.func @commutes(%a: i32, %b: i32) -> i32 {
  %t = arith.shli %a, %b : i32
  %r = arith.addi %t, %a : i32
  return %r : i32
}
func.func @zeros(%a: f32, %b: f32) -> f32 {
  %c = arith.cmpf ogt, %a, %b : f32
  %n = arith.cmpf uno, %b, %b : f32
  %o = arith.ori %c, %n : i1
  %r = arith.select %o, %a, %b : f32
  return %r : f32
}
func.func @sums(%A: memref<4xi32>, %S: memref<i32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["parallel"]}
      ins(%A : memref<4xi32>) outs(%S : memref<i32>) {
  ^bb0(%a: i32, %s: i32):
    %t = arith.addi %a, %s : i32
    linalg.yield %t : i32
  }
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Run: affine-lsp compare %s
//| case.mlir:26: @cancels after second: differs: the result is 54 before and undefined after, with %a = 54, %b = 92
//| case.mlir:28:8: note: this shifts by 92, and the type has 32 bits
//|    28 |   %t = arith.shli %a, %b : i32
//|       |        ^~~~~~~~~~
//| case.mlir:26: @commutes after second: same: proved for all data
//| case.mlir:26: @zeros after second: agrees: no difference on 512 inputs; there is no proof, as zeros differ in their sign, which the first version may leave open
//| case.mlir:26: @sums after second: differs: only the second version has a race, on %S[]
//| case.mlir:46:3: note: this touches %S[], when d0 = 1
//|    46 |   linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["parallel"]}
//|       |   ^~~~~~~~~~~~~~
//| case.mlir:46:3: note: and another iteration writes it, when d0 = 0
//|    46 |   linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["parallel"]}
//|       |   ^~~~~~~~~~~~~~
//| The first pass that changes what @cancels computes is second, at line 26.
//| Every verdict is for memref arguments that do not overlap.
//| [status 1]
