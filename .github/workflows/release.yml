name: Release
on:
  push:
    tags: ["v[0-9]*"]
permissions:
  contents: read
jobs:
  test:
    uses: ./.github/workflows/ci.yml
  # What is published is what has just been tested.
  publish:
    needs: test
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: packages
          path: dist
      - run: packaging/prepare-release "$GITHUB_REF_NAME" dist
      - run: gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --notes "CHANGELOG.md says what has changed."
        env:
          GH_TOKEN: ${{ github.token }}
