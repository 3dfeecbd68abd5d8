name: CI
on:
  push:
    branches: [main]
  pull_request:
  workflow_call:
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
      # The LGPL asks that the source of these two libraries is offered with a static binary.
      - if: github.ref_type == 'tag'
        shell: bash
        run: |
          sed -i 's/^Types: deb$/Types: deb deb-src/' /etc/apt/sources.list.d/debian.sources
          apt-get update -qq
          mkdir library-sources
          dpkg-query -W -f '${source:Package}=${source:Version}\n' libc6-dev libgmp-dev |
            (cd library-sources && xargs apt-get source --download-only)
          tar -cf build/dist/library-sources.tar library-sources
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: build/dist
