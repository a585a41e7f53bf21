# Save as .github/workflows/pacts-patch.yml. It opens a pull request with the heals that reviewers have approved.
# Variables: PACTS_SOURCE (what pip installs) and PACTS_SERVER. Secret: PACTS_TOKEN, which may be a viewer's.
# The repository's settings must let GitHub Actions create pull requests.
name: PACTS patch

on:
  schedule:
    - cron: "17 5 * * 1-5"
  workflow_dispatch:

permissions:
  contents: write
  pull-requests: write

concurrency:
  group: pacts-patch

jobs:
  patch:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Install PACTS
        env:
          PACTS_SOURCE: ${{ vars.PACTS_SOURCE }}
        run: |
          python3 -m venv "$RUNNER_TEMP/pacts"
          "$RUNNER_TEMP/pacts/bin/pip" install --quiet "$PACTS_SOURCE"
      - name: Apply the approved heals
        # The folder in which `pacts exec` runs the suite.
        working-directory: .
        env:
          PACTS_SERVER: ${{ vars.PACTS_SERVER }}
          PACTS_TOKEN: ${{ secrets.PACTS_TOKEN }}
        shell: bash
        run: |
          "$RUNNER_TEMP/pacts/bin/pacts" heals patch --server "$PACTS_SERVER" --write 2>&1 | tee "$RUNNER_TEMP/body.txt"
      - name: Open or update the pull request
        env:
          GH_TOKEN: ${{ github.token }}
          HEALS_BRANCH: pacts/heals-${{ github.ref_name }}
        run: |
          if git diff --quiet; then exit 0; fi
          git config user.name "github-actions[bot]"
          git config user.email "41898282+github-actions[bot]@users.noreply.github.com"
          git switch --create "$HEALS_BRANCH"
          git commit --all --message "Update the locators that PACTS healed"
          git push --force origin "$HEALS_BRANCH"
          if [ -z "$(gh pr list --head "$HEALS_BRANCH" --json number --jq '.[].number')" ]; then
            gh pr create --base "$GITHUB_REF_NAME" --head "$HEALS_BRANCH" \
              --title "Update the locators that PACTS healed" --body-file "$RUNNER_TEMP/body.txt"
          fi
