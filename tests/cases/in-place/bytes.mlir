// A file that no pass changes keeps every byte, and one that changes keeps its mark and line endings.
// Run: cp %s old && affine-lsp opt -i --arith-expand %s && cmp old %s
// Run: (printf '\357\273\277'; sed '1,5d; s/$/\r/' %s) >dos.mlir && affine-lsp lower -i dos.mlir && cat -v dos.mlir
// Run: affine-lsp lower -i -o other.mlir %s; affine-lsp lower -i -; affine-lsp lower -i --canonical-names %s
// Run: sed 's/%n {/%gone {/' %s >bad.mlir; cp bad.mlir old; affine-lsp lower -i bad.mlir 2>/dev/null; echo $?; cmp old bad.mlir
func.func @f(%n: index) { affine.for %i = 0 to %n {
  } return }

// -----

func.func @g(%n: index) {
  "affine.for"(%n) <{lowerBoundMap = affine_map<() -> (0)>, upperBoundMap = affine_map<()[s] -> (s)>,
      operandSegmentSizes = array<i32: 0, 1, 0>, step = 1 : index}> ({
  ^bb0(%i: index): // The variable.
    call @g(%i) : (index) -> ()
    "affine.yield"() : () -> ()
  }) : (index) -> ()
  cf.br ^next
// Before a label.
^next:   // After a label.
  %m = affine.max affine_map<(d0) -> (d0, 0)>(%n)
  return
}

//=== Expected output, written by `./dev test --update`.
//| > Run: cp %s old && affine-lsp opt -i --arith-expand %s && cmp old %s
//| [stderr]
//| case.mlir:1:1: remark: --arith-expand changed nothing: there is no min, max or rounding division of arith
//| [status 0]
//|
//| > Run: (printf '\357\273\277'; sed '1,5d; s/$/\r/' %s) >dos.mlir && affine-lsp lower -i dos.mlir && cat -v dos.mlir
//| M-oM-;M-?func.func @f(%n: index) { %c0 = arith.constant 0 : index^M
//|   %c1 = arith.constant 1 : index^M
//|   scf.for %i = %c0 to %n step %c1 {^M
//|   } return }^M
//| ^M
//| // -----^M
//| ^M
//| func.func @g(%n: index) {^M
//|   %c0 = arith.constant 0 : index^M
//|   %c1 = arith.constant 1 : index^M
//|   scf.for %i = %c0 to %n step %c1 { // The variable.^M
//|     func.call @g(%i) : (index) -> ()^M
//|     scf.yield^M
//|   }^M
//|   cf.br ^next^M
//| // Before a label.^M
//| ^next:   // After a label.^M
//|   %c0_1 = arith.constant 0 : index^M
//|   %m = arith.maxsi %n, %c0_1 : index^M
//|   return^M
//| }^M
//| [status 0]
//|
//| > Run: affine-lsp lower -i -o other.mlir %s; affine-lsp lower -i -; affine-lsp lower -i --canonical-names %s
//| [stderr]
//| affine-lsp: error: -i and -o each say where the result goes, so give only one of them
//| affine-lsp: error: -i changes a file, so it cannot take standard input
//| affine-lsp: error: -i keeps the file's own text, so it cannot go with --canonical-names, --mlir-print-debuginfo, --verify-diagnostics or a split marker
//| [status 2]
//|
//| > Run: sed 's/%n {/%gone {/' %s >bad.mlir; cp bad.mlir old; affine-lsp lower -i bad.mlir 2>/dev/null; echo $?; cmp old bad.mlir
//| 1
//| [status 0]
