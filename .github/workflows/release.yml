# Builds the downloads on a tag, into a draft release. This workflow has never been run.
# Before publishing the draft, read "Handing it out" in docs/development/download.md.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A Linux build needs a C library at least as new as the one that it was built on.
          - { system: linux, runner: ubuntu-latest, container: "python:3.11-bookworm" }
          - { system: windows, runner: windows-latest, container: "" }
          - { system: macos, runner: macos-latest, container: "" }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        if: matrix.container == ''
        with:
          python-version: "3.11"
      - run: python scripts/package.py
      - name: Judge a call and roll the die
        run: |
          case $RUNNER_OS in
          Linux) wittyvoice=(dist/*/wittyvoice) pingi=(dist/*/pingi) ;;
          Windows) wittyvoice=(dist/*/wittyvoice.com) pingi=(dist/*/pingi.com) ;;
          macOS) wittyvoice=(dist/*/*.app/Contents/MacOS/wittyvoice) pingi=(dist/*/*.app/Contents/MacOS/pingi) ;;
          esac
          "${wittyvoice[0]}" judge wittyvoice/assets/voice/king-kong.flac --json | grep '"heard": "king-kong"'
          "${pingi[0]}" roll --count 1 --narration-to roll.wav
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.system }}
          path: |
            dist/*.tar.gz
            dist/*.zip
          if-no-files-found: error

  draft:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --title "$GITHUB_REF_NAME" --notes "The builds are unsigned." ./*
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
