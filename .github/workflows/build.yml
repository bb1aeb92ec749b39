name: Build

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  build:
    # Each package is made on its own system, as npm installs only that system's native binaries.
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - name: Keep line ends as they are
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          cache: npm
      - uses: actions/cache@v4
        with:
          path: .cache/models
          key: models-${{ hashFiles('main/core/base/embedding/model.ts') }}
      - name: Install a desktop for the end-to-end tests
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y --no-install-recommends xvfb openbox trayer xdotool
          # Chromium's sandbox and the test without a network both need user namespaces.
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: npm ci --ignore-scripts
      - run: npm run check
        if: runner.os == 'Linux'
      - run: npm test
      - run: npm run package -- --homepage "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
        if: ${{ !cancelled() }}
        env:
          # Apple silicon starts nothing unsigned. With no certificate here, the signature is an ad-hoc one.
          CSC_FOR_PULL_REQUEST: 'true'
      - name: Install and start each installer
        if: ${{ !cancelled() }}
        run: scripts/try-installers.sh
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: continuum-${{ runner.os }}-${{ runner.arch }}
          if-no-files-found: error
          path: |
            release/*.dmg
            release/*.exe
            release/*.AppImage
            release/*.deb
