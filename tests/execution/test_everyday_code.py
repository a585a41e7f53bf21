"""Playwright code that parses, adds up, branches and cleans up, in a browser and in an export."""

from execution.models import StepResult
from recordings.models import Problem
from tests.bdd.export.running import export
from tests.bdd.export.test_agreement import ORIGIN, run_suite, verdicts_of
from tests.bdd.suite import send

PAGE = """<html lang=de><table><tr><td>Desk<td>$1,200.50<tr><td>Lamp<td>$1.250</table>
<p id=total> $1,201.75 </p><a href="/invoices/42/">Latest</a><button data-does="clean">Clean up</button>"""
CODE = f"""import {{ test, expect }} from '@playwright/test';
const money = (text) => parseFloat(text.trim().replace(/[$,]/g, ''));
test.beforeEach(({{ page }}) => page.goto('{ORIGIN}/bill'));
test('adds', async ({{ page }}) => {{
  if (await page.getByText('Got it').isVisible()) await page.getByText('Got it').click();
  let sum = 0;
  for (const row of await page.locator('tr').all()) sum += money(await row.locator('td').nth(1).innerText());
  expect(money(await page.locator('#total').textContent())).toBe(sum);
  expect(parseInt((await page.locator('a').getAttribute('href')).match(/\\d+/)[0]) / 2).toBe(21);
}});
test('stumbles', async ({{ page }}) => {{
  try {{
    expect(Number(await page.locator('#total').textContent())).toBeGreaterThan(0);
  }} finally {{
    await page.getByRole('button').click();
  }}
  await page.getByRole('button').click();
}});
"""


def test_code_reads_numbers_its_own_way_and_cleans_up_once_after_a_failure(project, site, run, tmp_path):
    site.serve("/bill", PAGE)
    send(project, "bill.spec.ts", CODE)
    assert not Problem.objects.of(project).filter(blocking=True)
    verdicts = {"adds": True, "stumbles": False}

    assert (verdicts_of(run()), site.effects) == (verdicts, ["clean"])
    assert "not a number" in StepResult.objects.of(project).get(status="failed").error
    export(project, tmp_path / "suite", "pytest")
    assert run_suite(tmp_path / "suite", site, verdicts) == (verdicts, ["clean"])
