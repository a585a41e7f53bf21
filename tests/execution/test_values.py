"""Generated values, dates, numbers and columns in a browser and in exports, and what a run keeps of its values."""

import json
from datetime import date, timedelta

from django.core.serializers import serialize

from bdd.models import Feature
from engine.redact.redaction import MASK
from execution.models import Run, StepResult
from execution.reports.gathering import report_run
from execution.runs.repeating import repeat_run
from healing.models import Heal
from pacts_web.workers.loop import work
from recordings.models import Problem
from tests.api import client_of, post
from tests.bdd.export.running import export, run_in
from tests.bdd.export.test_agreement import ORIGIN, run_suite, verdicts_of
from tests.bdd.suite import send

LANGUAGE = '<script>document.documentElement.lang = "{}"</script>'
TABLES = """<h2>Costs</h2><table><thead><tr><th rowspan=2>Name<th colspan=3>Money<tr><th>Due ▲<th>Amount (€)<th>Note</thead>
<tr><td colspan=4>Group 1<tr><td>apple 9<td>2. März 2031<td>1.234 €<td><tr><td>Berry 2<td>1. Mai 2031<td><s>90,00</s> 20,50 €<td>
<tr hidden><td>Ghost<td><td>7<tr><td colspan=2>Cherry<td>−4,50 €<td>—<tr><th colspan=2>Total<td>1.250,00 €<td>
<tfoot><tr><td>Page 1<td><td>99</tfoot></table>
<div role=grid aria-label=Stock><div role=row><b role=columnheader>Units</b></div><div role=row><i role=gridcell>20</i></div>
<div role=row><i role=gridcell>100</i></div></div>
<p><b>Balance</b> <span id=late>Loading</span></p><label>Copies <input value=12></label>
<script>setTimeout(() => (late.textContent = "1.250 €"), 300)</script>"""
FIELDS = """<label>Native <input type=date></label><label>Hinted <input placeholder=mm-dd-yyyy></label>
<label>Plain <input></label><table><tr><td>Rent<td>02/03/2031</table>"""
TASKS = """<table><tr><th>Task<th>State<th>Cost<th>Owner<tr><td>Mend roof<td>Open<td>$40.00<td>Bo
<tr><td>Paint roof<td>open<td>$9.00<td></table>
<dialog id=tour aria-label=Tour><button onclick=tour.close()>Not now</button></dialog><script>tour.showModal()</script>"""
TESTS = {
    "columns": (
        TABLES + LANGUAGE.format("de"),
        """The Balance should be the sum of the Amount column
        The Amount column of the Costs table should be sorted in descending order
        The Due column should be sorted oldest first
        The Name column should be sorted alphabetically
        The Units column should be in ascending order
        The Units column should add up to 120
        The Amount column should have 3 values
        The Name column should contain "Berry"
        The Name column should not contain "Ghost"
        Every value in the Units column should be at least 20
        Remember the sum of the Units column as units
        The Copies should be ${units} / 10
        The Balance should be between 1249 and (${units} + 5) * 10""",
        True,
    ),
    "dates": (
        FIELDS + LANGUAGE.format("en-GB"),
        """Remember "2031-03-01" as start
        Remember ${start} + 1 day as due
        Type ${due} into Native
        Type ${due} into Hinted
        Type ${due} into Plain
        The Hinted field should be "03-02-2031"
        The Plain field should be "02/03/2031"
        The row for Rent should contain ${due}
        I should see ${due}
        Set Native to tomorrow
        The Native field should be the date 1 day from today
        Type a realistic company name into Plain""",
        True,
    ),
    "swapped": (
        FIELDS + LANGUAGE.format("en-US"),
        'Remember "2031-03-01" as start\nRemember ${start} + 1 day as due\nThe row for Rent should contain ${due}',
        False,
    ),
    "cells": (
        TASKS,
        """If the "Tour" dialog appears, dismiss it
        Dismiss the "Tour" dialog if it appears
        Every row should have State "Open"
        Every value in the Task column should contain "roof"
        In the row for "Mend roof", the Cost column should be 40
        The State in that row should be Open""",
        True,
    ),
    "blank": (TASKS, 'Dismiss the "Tour" dialog\nEvery value in the Owner column should be "Bo"', False),
    "orderless": (FIELDS + LANGUAGE.format("en"), "Type tomorrow into Plain", False),
    "ambiguous": ("<p><b>Total</b> <span>1,234</span>", "The Total should be greater than 1", False),
    "several": ("<p><b>Total</b> <span>3 of 10</span>", "The Total should not be greater than 50", False),
    "emptied": (TABLES, "The Note column should not be sorted in descending order", False),
}
NOTES = """<form onsubmit="event.preventDefault(); save()"><label>Caption <input id=caption></label><button>SAVE</button></form>
<table id=list></table><script>
const send = (path, body) => fetch(path, { method: "POST", body: JSON.stringify(body) });
const row = (name, id) => `<tr><td>${name}<td><button onclick="send('/drafts/${id}/discard', 'gone')">DISCARD</button>`;
const save = () => send("/notes", { title: caption.value, slug: caption.value.split(" ")[1] })
  .then(() => (list.innerHTML = row(caption.value, 1e9 - Date.now() % 1e9) + row("Note bakodifezumi", 7)));
</script>"""
NOTE_STEPS = (
    "Generate a unique word as tag\nType Note ${tag} into Caption\nClick Save\nClick Discard in the row for Note ${tag}"
)


def write(project, site, name, page, lines):
    site.serve(f"/{name}", page)
    return send(project, f"{name}.txt", "\n".join([f"Go to {ORIGIN}/{name}", *map(str.strip, lines.splitlines())]))


def variables_of(run):
    return [(each.name, each.value) for step in report_run(run).scenarios[0].steps for each in step.variables]


def test_a_run_and_each_export_give_the_same_verdicts(project, site, run, tmp_path):
    for name, (page, lines, _) in TESTS.items():
        write(project, site, name, page, lines)
    assert not Problem.objects.of(project).filter(blocking=True)
    verdicts = {name: passes for name, (*_, passes) in TESTS.items()}

    ran = run()

    failed = StepResult.objects.of(project).filter(status="failed")
    errors = {step.result.name.lower(): f"{step.error} {step.found}" for step in failed}
    assert verdicts_of(ran) == verdicts, errors
    assert "the day or the month comes first" in errors["orderless"] and "1234 or 1.234" in errors["ambiguous"]
    assert "blank cells" in errors["blank"]
    assert "several numbers" in errors["several"] and "an empty column" in errors["emptied"]
    for framework in ("pytest", "behave", "pytest-bdd"):
        export(project, tmp_path / framework, framework)
        assert run_suite(tmp_path / framework, site, verdicts, timeout=1.5)[0] == verdicts, framework
        # Each failure waits for its whole time, so one export shows them.
        verdicts = {name: passes for name, passes in verdicts.items() if passes}
        Feature.objects.of(project).filter(scenarios__results__verdict="fail").delete()
    assert run_in(tmp_path / "pytest", "ruff", "check") == (0, "All checks passed!\n")
    assert "faker" in (tmp_path / "pytest" / "requirements.txt").read_text()


def test_new_values_change_nothing_and_a_repeat_reuses_them(project, site, run):
    write(project, site, "notes", NOTES.replace("SAVE", "Save").replace("DISCARD", "Discard"), NOTE_STEPS)

    runs = [run() for _ in range(3)]
    repeat = repeat_run(runs[1], trigger=Run.Trigger.CLI, actor="tester", inline=True)
    work(inline=True)

    assert [(each.state, each.changes) for each in runs] == [("passed", 0)] * 3 and not Heal.objects.of(project)
    tags = [dict(variables_of(each))["tag"] for each in (*runs, repeat)]
    assert len(set(tags)) == 3 and tags[3] == tags[1] == json.loads(site.effects[-2])["slug"]
    redesign = NOTES.replace("SAVE", "Put away").replace("DISCARD", "Bin it")
    site.serve("/notes", redesign)
    assert (run().heals, site.effects[-1]) == (2, '"gone"')
    assert sum("${tag}" in str(heal.new_route) for heal in Heal.objects.of(project)) == 1
    site.serve("/notes", redesign.replace("row(caption.value,", 'row("Note kofabulerimo",'))
    assert run().verdict == "fail" and '"gone"' not in site.effects


def test_a_server_run_takes_variables_and_keeps_secrets(project, site, monkeypatch, member, client):
    monkeypatch.setenv("CITY", "the server's own")
    page = '<label>Name <input onchange="report(value)"></label><label>Password <input type=password></label>'
    lines = (
        "Type ${CITY:-Oslo} ${WHO} ${API_TOKEN} into Name\nGenerate a unique word as made\nType ${made} into Password"
    )
    write(project, site, "given", page, f"{lines}\nRemember tomorrow as due")
    api, given = client_of(project), {"WHO": "Ada", "API_TOKEN": "hunter2-Xy9"}
    assert post(api, "/api/run", {"variables": {"no name": "x"}}).status_code == 400

    post(api, "/api/run", {"req_id": "first", "url": site.url, "variables": given})
    work()
    post(api, "/api/runs/first/repeat", {"req_id": "again", "variables": {"WHO": "Max"}})
    work()

    again, first = Run.objects.of(project)
    assert site.effects == ["Oslo Ada hunter2-Xy9", "Oslo Max hunter2-Xy9"]
    shown = dict(variables_of(first))
    assert date.fromisoformat(shown.pop("due")) - date.today() <= timedelta(days=1)
    assert shown == {"WHO": "Ada", "API_TOKEN": MASK, "made": MASK}
    assert again.differences == [
        "Secret, so not kept, and generated anew: made.",
        "The variable WHO has another value.",
    ]
    client.force_login(member())
    run_page = client.get(first.get_absolute_url()).content.decode()
    stored = serialize("json", [first, *StepResult.objects.of(project)])
    assert "Ada" in run_page and "hunter2" not in run_page + stored + api.get("/api/runs/first/steps").content.decode()
