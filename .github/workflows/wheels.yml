name: wheels

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

jobs:
  wheels:
    name: ${{ matrix.platform }} on ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { platform: linux, os: ubuntu-latest }
          - { platform: linux, os: ubuntu-24.04-arm }
          - { platform: macos, os: macos-latest }
          - { platform: macos, os: macos-15-intel }
          - { platform: windows, os: windows-latest }
          - { platform: pyodide, os: ubuntu-latest }
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.14" # Pyodide is built by a Python of its own version
      - run: python -m pip install cibuildwheel
      - run: python -m cibuildwheel --platform ${{ matrix.platform }} --output-dir dist # as pyproject.toml says
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ matrix.platform }}-${{ matrix.os }}
          path: dist/*.whl

  sdist:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: pipx run build --sdist
      - uses: actions/upload-artifact@v4
        with:
          name: sdist
          path: dist/*.tar.gz
