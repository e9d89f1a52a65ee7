# The tests on the systems that students' laptops run. Checked with actionlint; it has not run on GitHub yet.
name: Tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
        python: ["3.11", "3.15"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    defaults:
      run:
        shell: bash
        working-directory: 講座
    env:
      # The runners have Chrome, but not on PATH.
      ROCAUC_CHROMIUM: >-
        ${{ matrix.os == 'windows-latest' && 'C:\Program Files\Google\Chrome\Application\chrome.exe'
        || '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome' }}
    steps:
      - uses: actions/checkout@v5
        with:
          path: 講座 # A name outside Windows' Western code page, as many students' folders have.
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: python run.py start --no-launch
      - run: python run.py test -m "" # With the slow tests, and those in a browser.
