name: PR checks

on:
  pull_request:
  push:
    branches: [main]

# These jobs run a contributor's code, so they get a read-only token and no secrets.
permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.event.pull_request.number || github.sha }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

env:
  PYTHON: python

jobs:
  validate:
    name: Validate and lint
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
        with:
          python-version: "3.x"
      - name: validate
        run: scripts/validate.sh --format github
      - name: Claude Code's own validator
        if: ${{ !cancelled() }}
        run: scripts/hookshelf.sh host-validate --format github
      - name: Lint and types
        if: ${{ !cancelled() }}
        run: scripts/lint.sh

  review:
    name: Policy and review flags
    # The push that makes main has nothing to be compared with.
    if: ${{ !github.event.created }}
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    env:
      BASE: ${{ github.base_ref && format('origin/{0}', github.base_ref) || github.event.before }}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
        with:
          python-version: "3.x"
      - name: pr-policy
        run: scripts/pr-policy.sh "$BASE" --format github
      - name: review-flags
        if: ${{ !cancelled() }}
        run: scripts/review-flags.sh "$BASE" --format github

  test:
    name: Tests (${{ matrix.os }}, plugins on Python ${{ matrix.python }})
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-latest, windows-latest]
        python: ["3.8", "3.x"]
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - name: Python for the plugins
        id: plugins
        uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
        with:
          python-version: ${{ matrix.python }}
      - name: Python for the tool and pytest
        uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
        with:
          python-version: "3.x"
      - name: Formatters and gh
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update -qq
          "$CONDA/bin/conda" create -qy -p "$RUNNER_TEMP/mamba" --override-channels -c conda-forge micromamba
          PATH="$PATH:$RUNNER_TEMP/mamba/bin" scripts/tools.sh
      - name: Tests
        run: scripts/test.sh
        env:
          HOOKKIT_TEST_PYTHON: ${{ steps.plugins.outputs.python-path }}
          HOOKSHELF_REQUIRE_TOOLS: ${{ runner.os == 'Linux' && '1' || '' }}
          # The driver of the real Claude Code needs a POSIX shell and a pty.
          PYTEST_ADDOPTS: ${{ runner.os == 'Windows' && '--ignore=tests/host -m "not host"' || '' }}
