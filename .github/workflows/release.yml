# Pushing a tag such as v0.1.0 makes a release, with the wheel and the library attached.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

jobs:
  release:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - name: Build the files, and prove that they install
        run: make installs
      - name: Attach them, if the wheel has the tag's version
        env:
          GH_TOKEN: ${{ github.token }}
        run: >
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
          "dist/mizzle-${GITHUB_REF_NAME#v}-py3-none-any.whl" dist/mizzle.zip
