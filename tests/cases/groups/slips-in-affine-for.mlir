// The bounds of affine.for are values, integers or maps, and the fixes write the map.
// Run: affine-lsp check %s
#ub = affine_map<(d0)[s0] -> (d0 + 32, s0)>
func.func @bounds(%ii: index, %N: index) {
  affine.for %i = max(%ii, 0) to min(%ii + 32, symbol(%N)) {}
  affine.for %i = %ii to %ii + min(32, %N - %ii) {}
  affine.for %i = 0 to %N - 1 {}
  affine.for %i = 0 to %ii, %N {}
  affine.for %i = 0 to min #ub(%ii, %N) {}
  affine.for %i = 0 to min(#ub(%ii)[%N]) {}
  affine.for %i = 0 to affine_map<(d0)[s0] -> (min(d0 + 32, s0))>(%ii)[%N] {}
  affine.for %i = 0 to min affine_map<(d0)[s0] -> (d0 + 32 s0)>(%ii)[%N] {}
  affine.for (%i) = (0) to (8) step (2) {}
  affine.for %i = 0 to %i {}
  return
}
