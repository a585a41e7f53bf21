"""What a scenario needs that its steps do not say. Its tag leads to it, in `support/suite.py`."""

import re
from collections import defaultdict
from collections.abc import Callable
from pathlib import PurePath
from typing import Any

from bdd.export.source import Names, snake
from bdd.export.tags import SETUP
from bdd.models import Scenario
from engine.actions.mail import EMAIL_ARRIVALS
from engine.model.steps import Step
from engine.model.values import Pattern
from engine.network.addresses import attachment_name, origin
from engine.portable.browser_settings import BASIC_AUTH, EXTRA_HEADERS
from projects.models import Project, Variable
from recordings.models import Attachment, Problem, Recording

UPLOADS = ("set_input_files", "choose_files")
ADDRESSES = ("goto", "wait_for_url", "to_have_url", "find_tab")


class SetupTags:
    def __init__(self, project: Project, hide_secrets: Callable[[str], str]) -> None:
        self.by_tag: dict[str, dict[str, Any]] = {}
        self.files: dict[str, str] = {}
        """The path in the suite of each stored file that a step uploads."""
        self.blocked: list[Scenario] = []
        self._hide_secrets = hide_secrets
        self._tags: dict[str, str] = {}
        self._states_origin = Variable.objects.of(project).filter(name__in=(BASIC_AUTH, EXTRA_HEADERS)).exists()
        """Those secrets go only to a test's own origin, which must be known before its first step."""
        self._tag_names, self._file_names = Names(), Names()
        self._problems: dict[int, list[Problem]] = defaultdict(list)
        for problem in Problem.objects.of(project).filter(blocking=True, waived_by=""):
            self._problems[problem.recording_id].append(problem)
        self._attachments: dict[int, list[Attachment]] = defaultdict(list)
        for attachment in Attachment.objects.of(project).order_by("pk"):
            self._attachments[attachment.recording_id].append(attachment)

    def tags_for(self, scenario: Scenario) -> list[str]:
        """Return its setup's tag, or nothing if it needs none, as most do not."""
        steps, recording = [row.step for row in scenario.steps.all()], scenario.source_recording
        addresses = [step.values[-1] for step in steps if step.action in ADDRESSES]
        first = next((step.values[0] for step in steps if step.action == "goto"), "")
        all_absolute = all(isinstance(each, Pattern) or (isinstance(each, str) and origin(each)) for each in addresses)
        is_implied = isinstance(first, str) and origin(first) == scenario.origin
        needs = {
            "problem": self._problem(scenario) if steps else "The scenario has no steps.",
            "origin": "" if is_implied and not self._states_origin else scenario.origin,
            "base_url": recording.base_url if recording and not all_absolute else "",
            "base_url_variable": recording.base_url_variable if recording and not all_absolute else "",
            "touch": any(step.action == "tap" for step in steps),
            "reads_mail": any(step.action in EMAIL_ARRIVALS for step in steps),
            "files": self._files(recording, steps) if recording else {},
        }
        setup = {name: value for name, value in needs.items() if value}
        if "problem" in setup and not scenario.skipped:
            self.blocked.append(scenario)
        if setup and repr(setup) not in self._tags:
            words = "blocked" if "problem" in setup else PurePath(recording.name).stem if recording else ""
            tag = self._tags[repr(setup)] = self._tag_names.add(SETUP + (snake(words) or "site"))
            self.by_tag[tag] = setup
        return [f"@{self._tags[repr(setup)]}"] if setup else []

    def _problem(self, scenario: Scenario) -> str:
        test = scenario.test
        for problem in self._problems[test.recording_id] if test else ():
            if problem.test_id in (None, scenario.test_id):
                what = f"{scenario.recording or 'Its recording'}, line {problem.line}: {problem.message}"
                remedy = "Resolve the conflict" if problem.is_conflict else "Fix the recording or waive the problem"
                return self._hide_secrets(f"{what} {remedy} in PACTS, and export again.")
        return ""

    def _files(self, recording: Recording, steps: list[Step]) -> dict[str, str]:
        paths = [value for step in steps if step.action in UPLOADS for value in step.values]
        names = {attachment_name(path) if isinstance(path, str) else None for path in paths}
        # Where a variable gives the name, it may be any of them.
        return {each.name: self._path(each) for each in self._attachments[recording.pk] if {each.name, None} & names}

    def _path(self, attachment: Attachment) -> str:
        if attachment.artifact not in self.files:
            name = PurePath(attachment.name)
            suffix = name.suffix.lower() if re.fullmatch(r"\.[A-Za-z0-9]{1,10}", name.suffix) else ""
            # Linters and test runners would take a Python file for part of the suite.
            suffix += ".txt" * (suffix in (".py", ".pyi", ".ipynb", ".toml"))
            self.files[attachment.artifact] = f"files/{self._file_names.add(name.stem, 'file')}{suffix}"
        return self.files[attachment.artifact]
