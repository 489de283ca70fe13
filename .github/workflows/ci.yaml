name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    # The OpenStack lab needs Debian 12. The sandbox leaves orphans for an init to reap.
    container:
      image: rust:1.95-bookworm
      options: --init
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version-file: crates/sandbox/go-tools/go.mod
          cache-dependency-path: crates/sandbox/go-tools/go.sum
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - uses: actions/cache@v4
        with:
          path: ~/.cache/keelson
          key: programs-${{ hashFiles('crates/sandbox/src/programs/**', 'crates/sandbox/go-tools/go.sum') }}
      - run: .ci/run

  image:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: docker build --tag keelson .
      - run: docker run --rm --read-only --cap-drop ALL --network none keelson --version
