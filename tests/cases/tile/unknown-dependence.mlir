// Right result: tiling must be refused: the subscripts are semi-affine (r * pitch), so independence
// is not proved. With pitch = 6 the distance is (1, -1).
// Returns: 27
// Passes: --affine-loop-tile=tile-size=2
// Refused: the passes change nothing
memref.global "private" @flat : memref<24xi64> = dense<1>
func.func @sweep(%g: memref<24xi64>, %pitch: index) {
  %c3 = arith.constant 3 : i64
  affine.for %r = 1 to 4 {
    affine.for %c = 0 to 5 {
      %x = affine.load %g[(%r - 1) * symbol(%pitch) + %c + 1] : memref<24xi64>
      %y = arith.muli %x, %c3 : i64
      affine.store %y, %g[%r * symbol(%pitch) + %c] : memref<24xi64>
    }
  }
  return
}
func.func @main() -> i64 {
  %g = memref.get_global @flat : memref<24xi64>
  %pitch = arith.constant 6 : index
  call @sweep(%g, %pitch) : (memref<24xi64>, index) -> ()
  %v = affine.load %g[18] : memref<24xi64>
  return %v : i64
}

//=== Expected output, written by `./dev test --update`.
//| > Passes: --affine-loop-tile=tile-size=2
//| memref.global "private" @flat : memref<24xi64> = dense<1>
//| func.func @sweep(%g: memref<24xi64>, %pitch: index) {
//|   %c3 = arith.constant 3 : i64
//|   affine.for %r = 1 to 4 {
//|     affine.for %c = 0 to 5 {
//|       %x = affine.load %g[(%r - 1) * symbol(%pitch) + %c + 1] : memref<24xi64>
//|       %y = arith.muli %x, %c3 : i64
//|       affine.store %y, %g[%r * symbol(%pitch) + %c] : memref<24xi64>
//|     }
//|   }
//|   return
//| }
//| func.func @main() -> i64 {
//|   %g = memref.get_global @flat : memref<24xi64>
//|   %pitch = arith.constant 6 : index
//|   call @sweep(%g, %pitch) : (memref<24xi64>, index) -> ()
//|   %v = affine.load %g[18] : memref<24xi64>
//|   return %v : i64
//| }
//| [stderr]
//| case.mlir:9:3: remark: this loop is not tiled: %r * %pitch is not an affine function of the loop variables; skew first, with --at %r --affine-loop-skew
//| [status 0]
