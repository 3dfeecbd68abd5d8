// With --split-input-file, a section that fails prints nothing, and the others go on.
// Run: affine-lsp opt %s
// Run: affine-lsp opt -split-input-file -canonical-names %s
// Run: affine-lsp opt -split-input-file -output-split-marker='// next' -verify-diagnostics %s
// Run: affine-lsp opt -split-input-file %s -o out.mlir 2>/dev/null; test ! -e out.mlir
// Run: sed 's/-----/ cut/' %s | affine-lsp opt -split-input-file='//  cut' -verify-diagnostics
func.func private @first()

// -----

func.func @second() -> i1 {
  // expected-error@+1 {{use of undeclared SSA value name}}
  return %gone : i1
}

// -----

func.func private @first()

//=== Expected output, written by `./dev test --update`.
//| > Run: affine-lsp opt %s
//| [stderr]
//| case.mlir:13:10: error: %gone is not defined here [undefined-value]
//|    13 |   return %gone : i1
//|       |          ^~~~~
//| [status 1]
//|
//| > Run: affine-lsp opt -split-input-file -canonical-names %s
//| module {
//|   func.func private @first()
//| }
//|
//| // -----
//| // -----
//| module {
//|   func.func private @first()
//| }
//| [stderr]
//| case.mlir:13:10: error: %gone is not defined here [undefined-value]
//|    13 |   return %gone : i1
//|       |          ^~~~~
//| [status 1]
//|
//| > Run: affine-lsp opt -split-input-file -output-split-marker='// next' -verify-diagnostics %s
//| func.func private @first()
//|
//| // next
//| // next
//| func.func private @first()
//| [status 0]
//|
//| > Run: affine-lsp opt -split-input-file %s -o out.mlir 2>/dev/null; test ! -e out.mlir
//| [status 0]
//|
//| > Run: sed 's/-----/ cut/' %s | affine-lsp opt -split-input-file='//  cut' -verify-diagnostics
//| func.func private @first()
//|
//| // -----
//| // -----
//| func.func private @first()
//| [status 0]
