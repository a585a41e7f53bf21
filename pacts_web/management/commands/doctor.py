from argparse import ArgumentParser

from operations.doctor.examining import examine
from pacts_web.terminal.command import Exit, Options, PactsCommand, add_json
from pacts_web.terminal.findings import report_findings


class Command(PactsCommand):
    help = "Check the browser, database, workers, disk and settings. The exit status is 1 on a fault."
    prepares_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_json(parser)
        parser.add_argument("--no-browser", action="store_true", help="for a machine that runs no tests")

    def perform(self, options: Options) -> Exit:
        return report_findings(examine(browsers=not options.no_browser), as_json=options.json)
