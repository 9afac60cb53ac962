name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]

permissions:
  contents: write

jobs:
  release:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - run: npm run types:v14
      - run: bash .ci/run
      - run: npm run test:long -- --require-browser
      - run: npm run release -- --repository "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" --tag "$GITHUB_REF_NAME"
      - run: gh release create "$GITHUB_REF_NAME" release/module.zip release/module.json --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
