"""The `pacts` command, which is also what manage.py runs."""

import atexit
import gc
import os
import sys
from importlib.metadata import version

SHELL_ENVIRONMENT = dict(os.environ)
"""As it was before PACTS changed any of it, which is what a suite's command gets."""

USAGE = """\
usage: pacts COMMAND [--help]

  serve    Run the web app and its workers.
  worker   Run workers alone.
  record   Record a test in a browser, and import it.
  import   Convert recordings into scenarios.
  run      Run scenarios in a browser.
  exec     Run your own Playwright suite, with healing.
  fix      Record a fix against a failure.
  retest   Run a run's failures again.
  mcp      Offer runs, failures and retests to a coding agent.
  report   Print or save the report of a run.
  heals    List, approve, reject and roll back heals.
  point    Point at an element that a run could not find.
  junit    Store another suite's JUnit XML, for trends and flakes.
  history  Rebuild the facts behind trends and flakes.
  export   Write a test suite that runs without PACTS.
  skills   List, switch and configure parsers, exporters, widgets, reporters and checks.
  state    Export or import a whole project as state.json.
  token    Create, list and revoke API tokens.
  project  List, archive and delete projects.
  key      Rotate or recover the key that encrypts secrets.
  backup   Write the whole installation to one file.
  restore  Make the installation equal to a backup.
  upkeep   Do the daily backup, retention and integrity check now.
  doctor   Check the browser, database, workers, disk and settings.

Django's own commands, such as createsuperuser and changepassword, work too."""


def main() -> None:
    arguments = sys.argv[1:]
    if arguments in ([], ["-h"], ["--help"], ["help"]):
        print(USAGE)
        sys.exit(0 if arguments else 2)
    if arguments == ["--version"]:
        print(version("pacts"))
        return

    # Starting up and importing make many objects that last, which Python would otherwise scan again and again.
    gc.set_threshold(50_000)
    # The browser's thread needs only moments, and should not wait 5 ms for each behind a thread that is storing rows.
    sys.setswitchinterval(0.001)
    # Not setdefault: the shell may be set up for the Django project under test.
    os.environ["DJANGO_SETTINGS_MODULE"] = "pacts_web.settings"
    import django
    from django.core.management import execute_from_command_line, get_commands

    from pacts_web.environment import BadVariable

    try:
        django.setup()
    except BadVariable as error:
        _refuse(str(error))
    except OSError as error:
        _refuse(f"PACTS cannot use its data folder ({error}). Set PACTS_HOME to a folder that you can write to.")
    if arguments[0] != "help" and arguments[0] not in get_commands():
        _refuse(f"There is no command {arguments[0]!r}.\n\n{USAGE}")
    is_plain_migrate = arguments[0] == "migrate" and set(arguments[1:]) <= {"--noinput", "--no-input"}
    if is_plain_migrate or arguments[0] in ("createsuperuser", "changepassword"):
        from pacts_web.database import prepare_database
        from projects.errors import Refused

        try:
            prepare_database(must_write=True)
        except Refused as error:
            _refuse(str(error))
    gc.freeze()
    atexit.register(gc.freeze)  # Python would otherwise search all objects for cycles as it exits.
    execute_from_command_line(["pacts", *arguments])


def _refuse(message: str) -> None:
    print(message, file=sys.stderr)
    sys.exit(2)
