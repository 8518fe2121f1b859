# Builds the page that plays, and publishes it with GitHub Pages. docs/web.md says how to turn it on.
name: Publish the page

# Only by hand: the page holds its players' keys, so no push should change it in passing.
on: workflow_dispatch

permissions: {}

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-latest
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Build the page
        env:
          # Fixed, so that a new Rust cannot change or break the page.
          RUSTUP_TOOLCHAIN: 1.96.0
        run: |
          rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target wasm32-unknown-unknown
          web/build
          mkdir target/site
          cp target/web/pbm.html target/site/index.html
          cp target/web/pbm.html target/site/pbm.html
      - uses: actions/upload-pages-artifact@v5
        with:
          path: target/site

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
