# For a tag such as v1.2.0: builds the program for Linux, macOS and Windows, makes a release of it, and publishes the
# page with GitHub Pages. This workflow has not been run.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  program:
    strategy:
      matrix:
        include:
          - { os: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-latest, target: x86_64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup target add "$TARGET"
      - run: cargo build --release --locked --target "$TARGET"
      - name: Pack
        run: |
          name="sumoku-$GITHUB_REF_NAME-$TARGET"
          mkdir "$name" archives
          cp README.md CHANGELOG.md LICENSE "$name"
          if [ "$RUNNER_OS" = Windows ]; then
            cp "target/$TARGET/release/sumoku.exe" "$name"
            7z a "archives/$name.zip" "$name"
          else
            cp "target/$TARGET/release/sumoku" "$name"
            tar czf "archives/$name.tar.gz" "$name"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: program-${{ matrix.target }}
          path: archives

  release:
    needs: program
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: program-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" sumoku-* --repo "$GITHUB_REPOSITORY" --verify-tag --notes "CHANGELOG.md says what is new."
        env:
          GH_TOKEN: ${{ github.token }}

  # In the repository's settings, Pages must take its source from Actions, and its environment must allow these tags.
  page:
    needs: release
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: npm ci && npm run build
        working-directory: web
      - uses: actions/upload-pages-artifact@v3
        with:
          path: web/dist
      - id: deployment
        uses: actions/deploy-pages@v4
