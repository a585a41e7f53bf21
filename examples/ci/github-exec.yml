# Save as .github/workflows/pacts-exec.yml. It runs your own Playwright suite, healed by what the server remembers.
# Variables: PACTS_SOURCE (what pip installs) and PACTS_SERVER. Secret: PACTS_TOKEN, with the tester role.
name: Browser tests

on:
  pull_request:
  # The main branch's runs are what every other branch falls back on.
  push:
    branches: [main]

permissions:
  contents: read
  pull-requests: write

jobs:
  suite:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Install the suite
        run: |
          npm ci
          npx playwright install --with-deps chromium
      - name: Install PACTS
        env:
          PACTS_SOURCE: ${{ vars.PACTS_SOURCE }}
        run: |
          python3 -m venv "$RUNNER_TEMP/pacts"
          "$RUNNER_TEMP/pacts/bin/pip" install --quiet "$PACTS_SOURCE"
      - name: Run the suite
        env:
          PACTS_SERVER: ${{ vars.PACTS_SERVER }}
          PACTS_TOKEN: ${{ secrets.PACTS_TOKEN }}
          GITHUB_TOKEN: ${{ github.token }}
        # With exec, the signal of a cancelled job reaches PACTS instead of the shell.
        run: |
          exec "$RUNNER_TEMP/pacts/bin/pacts" exec --server "$PACTS_SERVER" --report reports/pacts.html --comment \
            -- npx playwright test
      - uses: actions/upload-artifact@v5
        if: ${{ !cancelled() }}
        with:
          name: pacts-reports
          path: reports/
