# From a tag such as v1.1.0: the binaries, the wheels, the npm package and the site, as a draft release.
# With the repository variable PUBLISH_SITE set to true, the site also goes to GitHub Pages.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  binary:
    strategy:
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-latest, target: aarch64-apple-darwin }
          - { runner: macos-26-intel, target: x86_64-apple-darwin }
          - { runner: windows-latest, target: x86_64-pc-windows-msvc, suffix: .exe }
    runs-on: ${{ matrix.runner }}
    env:
      NAME: merels-${{ github.ref_name }}-${{ matrix.target }}
      PROGRAM: target/release/merels${{ matrix.suffix }}
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - name: Build against the C library of Debian 11, so that older systems can run it
        if: runner.os == 'Linux'
        run: >
          docker run --rm --user "$(id -u):$(id -g)" --volume "$PWD:/merels" --workdir /merels
          "rust:$RUSTUP_TOOLCHAIN-bullseye" cargo build --release --locked --package merels
      - if: runner.os != 'Linux'
        run: cargo build --release --locked --package merels
      - name: Check the version, and prove six men
        run: |
          test "$("$PROGRAM" --version)" = "merels ${GITHUB_REF_NAME#v}"
          "$PROGRAM" solve --men 6 --tables target/tables
          "$PROGRAM" verify --men 6 --tables target/tables
      - name: Check that the program needs no C runtime beside it
        if: runner.os == 'Windows'
        run: |
          if grep -aioE '(vcruntime|msvcp)140[_0-9a-z]*\.dll' "$PROGRAM"; then exit 1; fi
      - name: Archive
        run: |
          mkdir "$NAME" dist
          cp "$PROGRAM" README.md LICENSE-MIT LICENSE-APACHE "$NAME"
          if [ "$RUNNER_OS" = Windows ]; then 7z a "dist/$NAME.zip" "$NAME"; else tar -czf "dist/$NAME.tar.gz" "$NAME"; fi
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      # One wheel serves every Python from 3.10. For Linux it is built against an old C library too.
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          rust-toolchain: ${{ env.RUSTUP_TOOLCHAIN }}
          manylinux: "2_28"
          args: --release --locked --manifest-path bindings/python/Cargo.toml --target-dir target/wheel --out dist
      - name: Install the wheel, and use it
        run: |
          python -m pip install dist/*.whl
          python -m merels verify --men 6 --quick --tables target/tables
      - uses: actions/upload-artifact@v7
        with:
          name: dist-${{ matrix.target }}
          path: dist

  site:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    env:
      MERELS_TABLES: target/tables
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target wasm32-unknown-unknown
      - run: cargo build --release --locked --package merels
      - name: Solve, pack and check nine men
        run: |
          target/release/merels solve
          target/release/merels verify --quick
          target/release/merels pack --out target/pocket
          target/release/merels verify --quick --tables target/pocket
      - name: Build the site and the package
        run: |
          npm ci --no-audit --no-fund
          npm run package -- dist
          # GitHub Pages takes a site of up to 1 GB.
          npm run site -- target/site --tables target/tables --tables target/pocket --most 1000
          tar -czf "dist/merels-$GITHUB_REF_NAME-site.tar.gz" -C target site
      - uses: actions/upload-artifact@v7
        with:
          name: dist-site
          path: dist
      - if: vars.PUBLISH_SITE == 'true'
        uses: actions/upload-pages-artifact@v5
        with:
          path: target/site

  release:
    needs: [binary, site]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: dist-*
          merge-multiple: true
      - run: sha256sum merels-* > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" merels-* SHA256SUMS --repo "$GITHUB_REPOSITORY" --draft --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}

  pages:
    if: vars.PUBLISH_SITE == 'true'
    needs: [binary, site]
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
