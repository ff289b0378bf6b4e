# The tests know only a fake GitHub. This tries the action on the real one, and posts nothing.
name: Live smoke run
on:
  workflow_dispatch:
    inputs:
      user:
        description: Whose public stars to use. By default, yours.
permissions: {contents: read, issues: read}
jobs:
  smoke:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with: {persist-credentials: false}
      - uses: ./
        with:
          user: ${{ inputs.user || github.actor }}
          doctor: true
      - id: digest
        uses: ./
        with:
          user: ${{ inputs.user || github.actor }}
          dry-run: true
          budget: 100
      - name: The digest has picks
        env:
          PICKS: ${{ steps.digest.outputs.picks }}
        run: test "$PICKS" -gt 0
