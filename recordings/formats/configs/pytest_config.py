"""Reads what pytest's settings and `conftest.py` files do to every test below them."""

import configparser
import shlex
import tomllib
from argparse import ArgumentError, ArgumentParser
from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import JsonValue

from recordings.formats import python, tree
from recordings.formats.config import Config
from recordings.formats.configs.playwright_config import options_to_keep, without_credentials
from recordings.formats.limits import Budget
from recordings.formats.parsed import Unreadable
from recordings.formats.reader import browsers, pytest_cases
from recordings.formats.reader.cases import RUN_AS_IT_IS
from recordings.formats.reader.defaults import TEST_ID_ATTRIBUTE
from recordings.formats.reader.interpreter import Interpreter
from recordings.formats.reader.invocation import unconverted_option
from recordings.formats.reader.runtime_values import Scope
from recordings.formats.reader.step_builder import StepBuilder

CONFTEST = "conftest.py"
SETTINGS = ("pytest.toml", "pytest.ini", "pyproject.toml", "tox.ini", "setup.cfg")
"""In the order in which pytest looks for them."""

_EMPTY_TEST = "def test_with_nothing(page): pass"
_SET_UP = ("pytest_plugins", "pytest_sessionstart", "pytest_runtest_setup", "pytest_runtest_call")


def settings_in(name: str, text: str) -> Mapping[str, Any] | None:
    """Return pytest's section of the file, or None if the file is not pytest's. Raises `Unreadable`."""
    is_pytests = name.startswith("pytest.")
    if not is_pytests and "pytest" not in text:
        return None
    try:
        if name.endswith(".toml"):
            document = tomllib.loads(text)
            section = document.get("pytest") if is_pytests else document.get("tool", {}).get("pytest")
            found = dict(section.get("ini_options", section)) if section is not None else None
        else:
            parser = configparser.ConfigParser(interpolation=None, strict=False, allow_no_value=True)
            parser.read_string(text)
            title = "tool:pytest" if name == "setup.cfg" else "pytest"
            found = dict(parser[title]) if parser.has_section(title) else None
    except (ValueError, TypeError, AttributeError, RecursionError, configparser.Error):
        raise Unreadable(1, f"This is not valid {'TOML' if name.endswith('.toml') else 'INI'}.") from None
    return {} if found is None and is_pytests else found


def config_of(files: Sequence[str], settings: Mapping[str, Any], conftests: Sequence[str]) -> Config:
    """`conftests` are the texts of those files, outermost first. Raises `Unreadable`."""
    use, problems = _from_settings(settings)
    config = _from_conftests(conftests) if conftests else Config()
    changes = {"files": tuple(files), "use": use | config.use, "problems": (*problems, *config.problems)}
    return config.model_copy(update=changes)


def _from_settings(settings: Mapping[str, Any]) -> tuple[dict[str, JsonValue], list[str]]:
    parser = ArgumentParser(add_help=False, allow_abbrev=False, exit_on_error=False)
    for option in ("--base-url", "--device"):
        parser.add_argument(option)
    parser.add_argument("--slowmo", type=int)
    added = settings.get("addopts") or []
    try:
        given = parser.parse_known_args([*map(str, added)] if isinstance(added, list) else shlex.split(str(added)))[0]
    except (ArgumentError, ValueError):
        return {}, ["Its addopts cannot be read."]
    use = options_to_keep({"launch_options": {"slow_mo": given.slowmo}})
    if base_url := given.base_url or settings.get("base_url"):
        use["base_url"] = without_credentials(str(base_url))
    obstacles = {
        unconverted_option("device", "the browser"): given.device and "device" in browsers.device(given.device),
        f"usefixtures cannot be converted. {RUN_AS_IT_IS}": settings.get("usefixtures"),
    }
    return use, [message for message, applies in obstacles.items() if applies]


def _from_conftests(texts: Sequence[str]) -> Config:
    """Read a test that only asks for a page, and see what the files have done to it by the time that it starts."""
    top, module = StepBuilder(Budget()), Scope()
    interpreter = Interpreter(top, "python")
    for statement in (statement for text in (*texts, _EMPTY_TEST) for statement in python.lower(text)):
        known = len(top.problems)
        interpreter.run([statement], module)
        # A value that could not be worked out is a problem only for a fixture that uses it.
        while isinstance(statement, tree.Assign) and len(top.problems) > known:
            top.problems.popitem()
    builder = interpreter.builder = StepBuilder(top.budget)
    builder.defaults = top.defaults
    pytest_cases.collect(interpreter, module)[-1].play()

    actions = builder.finish()
    notes = [*top.problems, *builder.problems]
    problems = [f"Line {note.line}: {note.message}" for note in notes][:10]
    if any(action.step.action != "set_viewport_size" for action in actions):
        problems.append(f"A fixture that every test uses has steps of its own. {RUN_AS_IT_IS}")
    problems += [f"{name} may prepare the tests, and cannot be converted." for name in _SET_UP if name in module.names]
    defaults = builder.defaults
    if "expect" not in defaults.stated and any("expect.set_options" in text for text in texts):
        problems.append("expect.set_options() can be converted only at the top of the file or in an automatic fixture.")
    return Config(
        use=_options_of(builder),
        base_url_variable=builder.context.base_url_variable if builder.context else "",
        expect_timeout=defaults.stated.get("expect"),
        problems=tuple(problems),
        warnings=tuple(note.message for note in builder.warnings),
    )


def _options_of(builder: StepBuilder) -> dict[str, JsonValue]:
    context, defaults = builder.context, builder.defaults
    size = context.viewport if context else None
    options: dict[str, JsonValue] = {
        "base_url": without_credentials(context.base_url) if context else "",
        "viewport": {"width": int(size[0]), "height": int(size[1])} if size else None,
        "test_id_attribute": defaults.test_id_attribute if defaults.test_id_attribute != TEST_ID_ATTRIBUTE else "",
        "action_timeout": defaults.stated.get("action"),
        "navigation_timeout": defaults.stated.get("navigation", defaults.stated.get("action")),
        "launch_options": {"slow_mo": defaults.slow_mo_ms} if defaults.slow_mo_ms else None,
    }
    return {name: value for name, value in options.items() if value}
