"""A check for PACTS that compares each step's screenshot with the golden baseline's."""

from pathlib import Path

from insights.golden.visual import difference


def check(scenario: dict, configuration: dict) -> dict:
    tag = "@" + configuration["only_tag"].strip().removeprefix("@")
    if tag != "@" and tag not in scenario["tags"]:
        return {"status": "skipped", "summary": f"The scenario is not tagged {tag}."}
    # A step that a saved login stood in for was not performed, so there was nothing to see.
    steps = {place: step for place, step in enumerate(scenario["steps"]) if step["baseline"] and not step["reused"]}
    if not steps:
        return {"status": "skipped", "summary": "Nothing was compared: it has no baseline with screenshots yet."}

    changes = {place: _change(step, configuration["allowed_percent"]) for place, step in steps.items()}
    if findings := [{"step": place, "message": change} for place, change in changes.items() if change]:
        summary = f"{len(findings)} of {len(steps)} screenshots changed since the baseline."
        return {"status": "failed", "summary": summary, "findings": findings}
    return {"status": "passed", "summary": f"{len(steps)} of {len(steps)} screenshots match the baseline."}


def _change(step: dict, allowed_percent: float) -> str:
    if not step["screenshot"]:
        return "The baseline has a screenshot, but this run could take none."
    try:
        share, regions = difference(Path(step["baseline"]).read_bytes(), Path(step["screenshot"]).read_bytes())
    except OSError:
        return "A screenshot's file is gone or damaged."
    if 100 * share <= allowed_percent or not regions:
        return ""
    x, y, width, height = regions[0]
    return f"{share:.2%} of the picture changed, most of all in {width}×{height} pixels at {x}, {y}."
