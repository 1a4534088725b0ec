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
  check:
    name: ${{ matrix.command }} on Node ${{ matrix.node }}
    runs-on: ubuntu-latest
    # .ci/run installs Debian's Chromium and PostgreSQL.
    container: node:${{ matrix.node }}-bookworm
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        node: ["20", lts]
        command: [.ci/run, npm ci && npm run check-package]
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
          # The package is installed from a clone of this checkout.
          fetch-depth: 0
      - run: git config --global --add safe.directory '*'
      - run: ${{ matrix.command }}
