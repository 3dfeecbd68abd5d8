# Both run the `affine-lsp` on PATH, which spreads the files over the cores by itself.
- id: affine-lsp-check
  name: affine-lsp check
  description: Report the mistakes in MLIR files.
  entry: affine-lsp check
  language: system
  files: \.mlir$
  require_serial: true
- id: affine-lsp-format
  name: affine-lsp format
  description: Lay out MLIR files in place.
  entry: affine-lsp format -i
  language: system
  files: \.mlir$
  require_serial: true
