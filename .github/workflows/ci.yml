name: CI
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true
jobs:
  ci:
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 90
    env:
      # ccache and clang-tidy keep their results here.
      XDG_CACHE_HOME: /tmp/cache
      CCACHE_DIR: /tmp/cache/ccache
    steps:
      # Without git, the checkout would be no repository.
      - run: |
          apt-get update -qq
          apt-get install -y -qq --no-install-recommends git ca-certificates
          git config --system --add safe.directory '*'
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - uses: actions/cache@v4
        with:
          path: ${{ env.XDG_CACHE_HOME }}
          key: ccache-${{ github.sha }}
          restore-keys: ccache-
      - run: .ci/run
      - uses: ./
        with:
          binary: build/affine-lsp
          paths: docs/examples
          verify-diagnostics: true
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: build/dist
