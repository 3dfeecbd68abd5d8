#!/usr/bin/env bash
# Moves a test into a scratch folder outside the checkout, with a good file and a bad one.
set -euo pipefail

checkout=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
cp "$checkout/docs/examples/tiled-matmul.mlir" good.mlir
cat >bad.mlir <<'MLIR'
func.func @tile(%N: index) {
  affine.parallel (%i) = (0) to (%N, 64) {
  }
  return
}
MLIR

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

# usage: expect STATUS PART COMMAND...
expect() {
  local wanted=$1 part=$2 status=0 output
  shift 2
  output=$("$@" 2>&1) || status=$?
  [[ $status == "$wanted" && $output == *"$part"* ]] ||
    fail "'$*' should exit $wanted and say '$part', but it exits $status and says:"$'\n'"$output"
}

# usage: expect_installation PREFIX
expect_installation() {
  local binary=$1/bin/affine-lsp part libraries
  expect 0 "" env -i "$binary" check good.mlir
  expect 1 "[group-count-mismatch]" env -i "$binary" check bad.mlir
  expect 0 "scf.parallel" env -i "$binary" lower good.mlir
  expect 0 "induction variables" env -i "$binary" explain group-count-mismatch
  libraries=$(readelf --dynamic "$binary")
  ! grep -iE 'llvm|mlir|libisl|PATH\)' <<<"$libraries" || fail "$binary does not stand alone"
  expect 0 "Apache License" cat "$1/share/doc/affine-lsp/LICENSE"
  for part in "LLVM Support, TableGen and FileCheck" isl nlohmann_json asio; do
    expect 0 "" grep -x "$part" "$1/share/doc/affine-lsp/NOTICES.txt"
  done
}
