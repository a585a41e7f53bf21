"""Writes a few statements as a test file, and shows what was read from it."""

import textwrap

from engine.model.literals import written
from engine.model.steps import MAIN_TAB, Step
from recordings.formats import parse
from recordings.formats.parsed import ParsedFile, ParsedTest


def read(name: str, source: str) -> ParsedFile:
    return parse(name, textwrap.dedent(source).lstrip("\n").encode())


def python_file(body: str) -> str:
    """The body starts on line 3."""
    return "import os, random, re, time\ndef test_example(page, context):\n" + textwrap.indent(_tidy(body), "    ")


def typescript_file(body: str) -> str:
    """The body starts on line 3."""
    return f"import {{ test, expect }} from '@playwright/test';\ntest('test', async ({{ page, context }}) => {{\n{_tidy(body)}\n}});"


def python(body: str) -> ParsedTest:
    return read("a.py", python_file(body)).tests[0]


def typescript(body: str) -> ParsedTest:
    return read("a.spec.ts", typescript_file(body)).tests[0]


def _tidy(body: str) -> str:
    return textwrap.dedent(body).strip("\n")


def steps(test: ParsedTest) -> list[str]:
    """Show the steps of a test that must have no problem."""
    assert test.problems == [], test.problems
    return [show(action.step) for action in test.actions]


def problems(test: ParsedTest | ParsedFile) -> dict[int, str]:
    return {note.line: note.message for note in test.problems}


def show(step: Step) -> str:
    words = ["if"] * step.condition + [f"not {step.action}" if step.negated else step.action]
    words += map(str, step.target.locators if step.target else ())
    words += map(written, step.values)
    words += (f"{name}={value}" for name, value in step.options.items())
    words += [f"in {step.tab}"] if step.tab != MAIN_TAB else []
    words += [f"within {step.timeout_ms}"] if step.timeout_ms else []
    words += ["once"] if step.looks_once else []
    words += ["softly"] if step.soft else []
    return " ".join(words)


def java_file(body: str, members: str = "") -> str:
    """The body starts on line 3."""
    return f"@UsePlaywright class TestExample {{\n@Test void test(Page page, BrowserContext context) {{\n{_tidy(body)}\n}}\n{members}}}"


def csharp_file(body: str, members: str = "") -> str:
    """The body starts on line 3."""
    return f"class Tests : PageTest {{\n[Test] public async Task MyTest() {{\n{_tidy(body)}\n}}\n{members}}}"


def java(body: str, members: str = "") -> ParsedTest:
    return read("A.java", java_file(body, members)).tests[0]


def csharp(body: str, members: str = "") -> ParsedTest:
    return read("A.cs", csharp_file(body, members)).tests[0]
