// What has no location gets its place in the input, also after a loop pass has moved it.
// Passes: --affine-loop-normalize --lower-affine --mlir-print-debuginfo
// Accepted: by mlir-opt
func.func @f(%A: memref<8xf32> loc("a.c":1:8), %x: f32) {
  affine.for %i = 2 to 8 {
    %v = affine.load %A[%i] : memref<8xf32> loc(#load)
    %w = arith.addf %v, %x : f32
  }
  return loc(unknown)
}
#file = loc("a.c":3:7)
#load = loc(fused[#file, "b.c":1:1])

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-loop-normalize --lower-affine --mlir-print-debuginfo
//| #file = loc("a.c":3:7)
//| #load = loc(fused[#file, "b.c":1:1])
//| func.func @f(%A: memref<8xf32> loc("a.c":1:8), %x: f32 loc("case.mlir":4:48)) {
//|   %c0 = arith.constant 0 : index loc("case.mlir":5:3)
//|   %c6 = arith.constant 6 : index loc("case.mlir":5:3)
//|   %c1 = arith.constant 1 : index loc("case.mlir":5:3)
//|   scf.for %i_n = %c0 to %c6 step %c1 {
//|     %c2 = arith.constant 2 : index loc("case.mlir":5:3)
//|     %i = arith.addi %i_n, %c2 : index loc("case.mlir":5:3)
//|     %v = memref.load %A[%i] : memref<8xf32> loc(#load)
//|     %w = arith.addf %v, %x : f32 loc("case.mlir":7:10)
//|   } loc("case.mlir":5:3)
//|   return loc(unknown)
//| } loc("case.mlir":4:1)
//| [status 0]
