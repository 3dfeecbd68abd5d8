// A delinearization of vectors is refused, as the arithmetic for one index would be ill-typed.
// Run: affine-lsp lower %s
// Lowering: fails
func.func @split(%v: vector<4xindex>) -> vector<4xindex> {
  %d:2 = affine.delinearize_index %v into (4, 8) : vector<4xindex>, vector<4xindex>
  return %d#1 : vector<4xindex>
}

//=== Expected output, written by `./dev test --update`.
//| > Run: affine-lsp lower %s
//| [stderr]
//| case.mlir:5:10: error: affine.delinearize_index of vectors is newer than MLIR 22, and is not lowered [cannot-lower]
//|     5 |   %d:2 = affine.delinearize_index %v into (4, 8) : vector<4xindex>, vector<4xindex>
//|       |          ^~~~~~~~~~~~~~~~~~~~~~~~
//| [status 1]
