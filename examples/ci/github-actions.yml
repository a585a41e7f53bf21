# Save as .github/workflows/pacts.yml.
# Variables: PACTS_SOURCE (what pip installs, as in git+https://git.example.com/tools/pacts.git@COMMIT),
# PACTS_SERVER and STAGING_URL. Secret: PACTS_TOKEN.
name: PACTS

on:
  pull_request:

permissions:
  contents: read
  pull-requests: write

# A newer push cancels the older job, which cancels its run.
concurrency:
  group: pacts-${{ github.ref }}
  cancel-in-progress: true

jobs:
  browser-tests:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Install PACTS
        env:
          PACTS_SOURCE: ${{ vars.PACTS_SOURCE }}
        run: |
          python3 -m venv .pacts-venv
          .pacts-venv/bin/pip install --quiet "$PACTS_SOURCE"
      - name: Run the lane
        env:
          PACTS_SERVER: ${{ vars.PACTS_SERVER }}
          STAGING_URL: ${{ vars.STAGING_URL }}
          PACTS_TOKEN: ${{ secrets.PACTS_TOKEN }}
          GITHUB_TOKEN: ${{ github.token }}
        # With exec, the signal of a cancelled job reaches PACTS instead of the shell.
        run: |
          exec .pacts-venv/bin/pacts run --server "$PACTS_SERVER" --lane pr --base-url "$STAGING_URL" \
            --junit reports/pacts.xml --report reports/pacts.html --comment
      - uses: actions/upload-artifact@v5
        if: ${{ !cancelled() }}
        with:
          name: pacts-reports
          path: reports/
