# Save as .github/workflows/previews.yml. It expects retrofx as a submodule at tools/retrofx, and a
# previews.json at the top of the repository whose outputs are under out/.
name: previews
on: [push, pull_request]

permissions:
  contents: read

jobs:
  render:
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v5
        with:
          submodules: true
          persist-credentials: false
      - uses: actions/cache/restore@v5
        with:
          path: out
          key: previews-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: previews-
      - uses: ./tools/retrofx
        with:
          manifest: previews.json
          shard: ${{ matrix.shard }}/${{ strategy.job-total }}
          reports: shard.json
      # The rest of out/ holds old copies of the other shards' outputs.
      - name: Pack what this shard rendered
        if: ${{ !cancelled() }}
        shell: bash
        env:
          SHARD: ${{ matrix.shard }}
        run: |
          jq -j '.jobs[] | select(.status == "rendered") | .outputs[].files[] + "\u0000"' shard.json |
            tar --create --file "shard-$SHARD.tar" --null --files-from -
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ matrix.shard }}
          path: shard-${{ matrix.shard }}.tar
          overwrite: true
          retention-days: 1

  gallery:
    needs: render
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
        with:
          submodules: true
          persist-credentials: false
      - uses: actions/cache/restore@v5
        with:
          path: out
          key: previews-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: previews-
      - uses: actions/download-artifact@v7
        with:
          pattern: shard-*
          merge-multiple: true
      - name: Unpack the shards
        run: find . -maxdepth 1 -name 'shard-*.tar' -print0 | xargs -0 -r -n 1 tar --extract --file
      # This renders only the jobs that a shard did not finish, and reports on every job.
      - uses: ./tools/retrofx
        with:
          manifest: previews.json
          reports: |
            out/index.html
            out/junit.xml
      - uses: actions/cache/save@v5
        if: ${{ !cancelled() }}
        with:
          path: out
          key: previews-${{ github.run_id }}-${{ github.run_attempt }}
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}
        with:
          name: previews
          path: out
          overwrite: true
