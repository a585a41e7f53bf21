"""Hands a run's report to all that the command line and the settings name: JSON, a comment, files and a folder."""

from argparse import ArgumentParser

from execution.reports import RunReport
from pacts_web.terminal.command import Options
from pacts_web.terminal.commenting import comment
from pacts_web.terminal.output import say_json
from pacts_web.terminal.reporting import Render, save_reports, wanted_reports
from pacts_web.terminal.saving import Fetch, acts_in_ci, save_run
from projects.config.settings import Settings


def add_save(parser: ArgumentParser) -> None:
    parser.add_argument("--save", action="store_true", help="save the report and evidence where the settings say")


def publish_report(
    report: RunReport, options: Options, settings: Settings, render: Render, fetch: Fetch, page: str = ""
) -> None:
    if options.json:
        say_json(report.model_dump(mode="json"))
    comment(options, report, page, on_failure=acts_in_ci(settings) and settings.comment_on_failure)
    save_reports(wanted_reports(options), render)
    if report.req_id and (options.save or acts_in_ci(settings)):
        save_run(settings, report, render, fetch)
