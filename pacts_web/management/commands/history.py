from argparse import ArgumentParser

from insights.digesting import rebuild
from pacts_web.terminal.command import Exit, Options, PactsCommand, add_project
from pacts_web.terminal.output import say


class Command(PactsCommand):
    help = "Look after the facts behind trends and flakes."

    def add_arguments(self, parser: ArgumentParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        actions.add_parser("rebuild", help="digest every stored run afresh")
        for each in (parser, *actions.choices.values()):
            add_project(each)

    def perform(self, options: Options) -> Exit:
        count = rebuild(options.chosen_project())
        say(f"Digested {count} run{'' if count == 1 else 's'}.")
        return Exit.OK
