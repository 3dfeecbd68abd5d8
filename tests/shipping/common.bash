#!/usr/bin/env bash
# Moves a test into a scratch folder outside the checkout, with a good file and a bad one.
set -euo pipefail
export LC_ALL=C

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

# It needs no library and no loader, and a kernel no newer than 3.2.
# usage: expect_standalone BINARY
expect_standalone() {
  expect 0 "no dynamic section" readelf --dynamic "$1"
  expect 0 "No version information" readelf --version-info "$1"
  expect 0 "ABI: 3.2.0" readelf --notes "$1"
  ! grep -qF libnss_ "$1" || fail "$1 may load the system's plug-ins for looking up users"
}

# usage: expect_installation PREFIX
expect_installation() {
  local binary=$1/bin/affine-lsp part
  expect 0 "" env -i "$binary" check good.mlir
  expect 1 "[group-count-mismatch]" env -i "$binary" check bad.mlir
  expect 0 "scf.parallel" env -i "$binary" lower good.mlir
  expect 0 "induction variables" env -i "$binary" explain group-count-mismatch
  expect_standalone "$binary"
  expect 0 "Apache License" cat "$1/share/doc/affine-lsp/LICENSE"
  for part in "LLVM Support, TableGen and FileCheck" isl nlohmann_json asio zlib GMP "The GNU C Library"; do
    expect 0 "" grep -x "$part" "$1/share/doc/affine-lsp/NOTICES.txt"
  done
  expect 0 "LESSER GENERAL PUBLIC LICENSE" cat "$1/share/doc/affine-lsp/NOTICES.txt"
}
