"""Custom skills, written into a folder as an administrator would."""

import textwrap

import pytest
import yaml

from agents.skills.switching import change_skill


@pytest.fixture
def install(settings, tmp_path, project):
    """Write a skill whose function `run(given, configuration)` has this body, and turn it on in `project`."""
    settings.PACTS_SKILLS_DIR = tmp_path / "skills"

    def install(name, kind, body="", *, on=True, **fields):
        (folder := settings.PACTS_SKILLS_DIR / name).mkdir(parents=True, exist_ok=True)
        manifest = {"name": name, "version": "1.0.0", "kind": kind} | ({"entry": "main:run"} if body else {}) | fields
        (folder / "skill_manifest.yaml").write_text(yaml.safe_dump(manifest))
        code = textwrap.indent(textwrap.dedent(body), "    ")
        (folder / "main.py").write_text(f"import os, time\ndef run(given, configuration):\n{code}\n")
        if on:
            change_skill(project, name, "admin", enabled=True)
        return folder

    return install
