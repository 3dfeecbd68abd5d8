// Fast-math flags may be dropped, but not added. A fault at one extreme value is found.
// Run: affine-lsp compare %s
// -----// IR Dump After First (first) //----- //
func.func @adds(%a: f32, %b: f32) -> f32 {
  %r = arith.addf %a, %b : f32
  return %r : f32
}
func.func @drops(%a: f32, %b: f32) -> f32 {
  %r = arith.addf %a, %b fastmath<fast> : f32
  return %r : f32
}
func.func @allows(%a: f32, %b: f32) -> f32 {
  %r = arith.addf %a, %b : f32
  return %r : f32
}
func.func @widens(%a: i8) -> i16 {
  %c = arith.constant 1 : i8
  %s = arith.addi %a, %c : i8
  %r = arith.extsi %s : i8 to i16
  return %r : i16
}
// -----// IR Dump After Second (second) //----- //
func.func @adds(%a: f32, %b: f32) -> f32 {
  %r = arith.addf %a, %b fastmath<nnan> : f32
  return %r : f32
}
func.func @drops(%a: f32, %b: f32) -> f32 {
  %r = arith.addf %a, %b : f32
  return %r : f32
}
func.func @allows(%a: f32, %b: f32) -> f32 {
  %r = arith.addf %a, %b fastmath<reassoc> : f32
  return %r : f32
}
func.func @widens(%a: i8) -> i16 {
  %c = arith.constant 1 : i16
  %w = arith.extsi %a : i8 to i16
  %r = arith.addi %w, %c : i16
  return %r : i16
}

//=== Expected output, written by `./dev test --update`.
//| > Run: affine-lsp compare %s
//| case.mlir:22: @adds after second: differs: the result is nan before and undefined after, with %a = 3.4028235e+38, %b = nan
//| case.mlir:24:8: note: its fast-math flags rule out a NaN or an infinity, and there is one
//|    24 |   %r = arith.addf %a, %b fastmath<nnan> : f32
//|       |        ^~~~~~~~~~
//| case.mlir:22: @drops after second: same: proved for all data
//| case.mlir:22: @allows after second: agrees: no difference on 512 inputs; there is no proof, as the two compute by different terms
//| case.mlir:22: @widens after second: differs: the result is -128 before and 128 after, with %a = 127
//| The first pass that changes what @adds computes is second, at line 22.
//| Every verdict is for memref arguments that do not overlap.
//| [status 1]
