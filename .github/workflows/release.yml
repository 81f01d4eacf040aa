# Builds every package for a tag such as v0.1.0, and attaches them to a release.
name: release
on:
  push:
    tags: ["v*"]
permissions:
  contents: write
jobs:
  release:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - name: Check that the tag names this version
        run: |
          source scripts/lib/version.sh
          test "$GITHUB_REF_NAME" = "v$(version_of .)"
      - name: Build the packages
        id: build
        run: |
          PATH=$CONDA/condabin:$PATH scripts/package
          echo "archive=$(echo dist/*.tar.gz)" >>"$GITHUB_OUTPUT"
      - name: Try the archive and the Action
        uses: ./
        with:
          archive: ${{ steps.build.outputs.archive }}
          paths: examples
          args: --exit-zero
      - name: Publish
        run: gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
