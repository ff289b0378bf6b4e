name: CI
on:
  push: {branches: [main]}
  pull_request:
permissions: {contents: read}
concurrency: {group: "ci-${{ github.ref }}", cancel-in-progress: true}
jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with: {persist-credentials: false}
      - uses: actions/setup-python@v7
        with: {python-version: "3.11"}
      - run: bash .ci/run

  versions:
    name: ${{ matrix.versions }} versions
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        include:
          - {versions: lowest, python: "3.11"}
          - {versions: newest, python: "3.x"}
    steps:
      - uses: actions/checkout@v7
        with: {persist-credentials: false}
      - uses: actions/setup-python@v7
        with: {python-version: "${{ matrix.python }}", check-latest: true}
      - run: make "$VERSIONS"
        env: {VERSIONS: "${{ matrix.versions }}", REQUIRE_BROWSER: "1"}
