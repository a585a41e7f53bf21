"""The flags of `pacts run` that say what to run, with which settings, and on which revision."""

import os
from argparse import ArgumentParser, BooleanOptionalAction
from collections.abc import Iterable
from pathlib import Path
from typing import Any, get_args

from execution.models import Run
from execution.runs.revisions import MAX_NUMBER, Revision, in_ci, revision_in
from execution.runs.variables import check_variables
from pacts_web.terminal.checkouts import branch_at, default_branch_at
from pacts_web.terminal.command import Options, between
from projects.config.settings import MAX_WORKERS, Settings, checked
from projects.errors import Refused
from recordings.branches import DETACHED, MainBranch, Origin
from recordings.reports import RecordingReport

FLAGS = "browser viewport headed slow_mo_ms workers fail_fast retries retry_on screenshots video trace"
"""The settings that have a flag of their own."""


def add_run_options(parser: ArgumentParser) -> None:
    what = parser.add_argument_group("what to run")
    what.add_argument("--tags", default="", metavar="EXPR", help='select by tags, as in "@smoke and not @slow"')
    for kind in ("feature", "scenario"):
        explanation = f"only the {kind} of this name; may be repeated"
        what.add_argument(f"--{kind}", dest=f"{kind}s", action="append", default=[], metavar="NAME", help=explanation)
    what.add_argument("--lane", metavar="NAME", help="run this lane, and hold the run to its objectives")
    what.add_argument("--repeat", metavar="REQ_ID", help="run that run's scenarios again, with its settings")

    how = parser.add_argument_group("how to run it", "These override the project's, environment's and lane's settings.")
    how.add_argument("--base-url", default="", metavar="URL", help="replace the origin that each test starts on")
    how.add_argument("--environment", metavar="NAME", help="take its base URL, variables and settings")
    how.add_argument("--timeout", type=float, metavar="SECONDS", help="how long a step may wait")
    how.add_argument("--browser", type=str.lower, choices=_choices("browser"))
    how.add_argument("--viewport", metavar="WxH", help="the page's size, as in 390x844")
    how.add_argument("--headed", action=BooleanOptionalAction, help="show the browser")
    how.add_argument("--slow-mo", dest="slow_mo_ms", type=int, metavar="MS", help="pause between steps")
    how.add_argument("--workers", type=between(1, MAX_WORKERS), metavar="N", help="how many scenarios run at once")
    how.add_argument("--fail-fast", action=BooleanOptionalAction, help="start no more scenarios once one has failed")
    how.add_argument("--retries", type=int, metavar="N", help="how often a failed scenario starts over")
    how.add_argument("--retry-on", choices=_choices("retry_on"), help="which failures are retried")
    for name in ("screenshots", "video", "trace"):
        how.add_argument(f"--{name}", choices=_choices(name), help=f"when to keep the {name}")
    how.add_argument("--set", action="append", default=[], metavar="NAME=VALUE", help="any other setting")
    explanation = "a variable for this run; without =VALUE, it is taken from this command's environment"
    how.add_argument("--var", dest="variables", action="append", default=[], metavar="NAME[=VALUE]", help=explanation)
    add_revision(parser)


def add_revision(parser: ArgumentParser) -> None:
    revision = parser.add_argument_group("what is tested", "Read by default from GitHub Actions, GitLab CI or Jenkins.")
    revision.add_argument("--commit", default="", metavar="SHA")
    revision.add_argument("--branch", default="", metavar="NAME")
    revision.add_argument("--pull-request", type=between(1, MAX_NUMBER), metavar="N")


def _choices(setting: str) -> tuple[str, ...]:
    return get_args(Settings.model_fields[setting].annotation)


def given_settings(options: Options) -> dict[str, Any]:
    given: dict[str, Any] = {}
    for pair in options.set:
        name, is_pair, value = (part.strip() for part in pair.partition("="))
        if not is_pair:
            raise Refused("--set takes NAME=VALUE, as in healing_enabled=false.")
        name = name.replace("-", "_")
        is_list = isinstance(getattr(Settings(), name, None), tuple)
        given[name] = value.replace(",", " ").split() if is_list else value
    flags = {name: getattr(options, name) for name in FLAGS.split()} | {"timeout_seconds": options.timeout}
    return checked(given | {name: value for name, value in flags.items() if value is not None})


def variable_flags(options: Options) -> dict[str, str]:
    given = {}
    for position, pair in enumerate(options.variables, 1):
        name, is_pair, value = pair.partition("=")
        if not is_pair and name not in os.environ:
            raise Refused(f"--var number {position} has no =VALUE, and the environment has no variable of that name.")
        given[name] = value if is_pair else os.environ[name]
    check_variables(given)
    return given


def given_revision(options: Options, imports: Iterable[RecordingReport] = ()) -> Revision:
    """A run of a branch's own copy of a test is a run of that branch, even where only the checkout says so."""
    revision = Revision(options.commit.strip(), options.branch.strip(), options.pull_request)
    revision = revision.over(revision_in(os.environ))
    revision.check()
    branch = next((each.branch for each in imports if each.branch and not revision.pull_request), "")
    return revision.over(Revision(branch=branch))


def tested_revision(options: Options, imports: Iterable[RecordingReport] = (), main_branch: str = "") -> Revision:
    """Return what a run tests. A run of the files of a checkout is of its branch, even if that changed none of them.

    `main_branch` is the project's setting, where that is known.
    """
    origin = given_origin(options, detached_is_main=True)
    # Only the checkout knows that such a branch is the main one, and a run that names none counts as that.
    is_main = MainBranch(main_branch, origin.default_branch).includes(origin.branch)
    is_unusual_default = is_main and not MainBranch(main_branch).includes(origin.branch)
    branch = "" if is_unusual_default else origin.branch
    return given_revision(options, imports).over(Revision(branch=branch))


def given_origin(options: Options, *, detached_is_main: bool) -> Origin:
    """Return the branch that the files come from: by the flags, the CI service or their checkout."""
    revision, first = given_revision(options), options.files[0] if options.files else Path()
    checked_out = next(filter(None, map(branch_at, options.files)), "")
    if checked_out == DETACHED and detached_is_main:
        checked_out = ""
    branch, default = revision.branch or checked_out[:255], default_branch_at(first)[:255]
    return Origin(branch=branch, pull_request=revision.pull_request, default_branch=default)


def trigger() -> Run.Trigger:
    return Run.Trigger.CI if in_ci(os.environ) else Run.Trigger.CLI


def check_run_options(options: Options) -> None:
    given_settings(options)
    variable_flags(options)
    given_revision(options)
    chosen = (options.files, options.tags, options.features, options.scenarios, options.lane)
    if options.repeat is not None and any((*chosen, options.base_url, options.environment)):
        raise Refused("--repeat takes its scenarios and its site from that run, so they cannot be given too.")
