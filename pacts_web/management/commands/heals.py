import sys
from argparse import ArgumentParser

from healing import review
from healing.api import HealReport
from healing.models import Heal
from pacts_web.terminal.command import Exit, Options, PactsCommand, actor, add_json, add_project
from pacts_web.terminal.output import note, say, say_json
from pacts_web.terminal.patching import add_patch_options, patch_suite
from pacts_web.terminal.publishing import publish_what_waits
from pacts_web.terminal.summary import describe_heal
from projects.errors import Refused
from projects.models import Project

DECISIONS = {
    "approve": (review.approve, "make the new locator the element's own, accept the change, or make the repair"),
    "reject": (review.reject, "rule the new element or the repair out, or call the change a bug"),
    "rollback": (review.roll_back, "undo an approval"),
    "reopen": (review.undo_rejection, "undo a rejection"),
}


class Command(PactsCommand):
    help = "Review heals, changed steps and flow repairs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        listing = actions.add_parser("list", help="show what waits for review")
        listing.add_argument("--all", action="store_true", help="include the heals that have been decided")
        add_json(listing)
        for name, (_, explanation) in DECISIONS.items():
            decision = actions.add_parser(name, help=explanation)
            decision.add_argument("ids", nargs="+", metavar="ID", help="a number from `pacts heals list`")
            decision.add_argument("--comment", default="", metavar="TEXT", help="why, for the audit log")
        actions.choices["approve"].add_argument("--locator", help="try this locator in place of the one that was found")
        add_patch_options(actions.add_parser("patch", help="print the approved heals as a diff of this folder's suite"))
        for each in (parser, *actions.choices.values()):
            add_project(each)

    def is_local(self, options: Options) -> bool:
        return not getattr(options, "server", None)

    def perform(self, options: Options) -> Exit:
        if options.action == "patch":
            return patch_suite(options)
        project = options.chosen_project()
        if options.action == "list":
            _list(project, options)
            return Exit.OK
        decided = [_decide(project, given, options) for given in dict.fromkeys(options.ids)]
        publish_what_waits(project)
        return Exit.OK if all(decided) else Exit.BAD_INPUT


def _list(project: Project, options: Options) -> None:
    heals = Heal.objects.of(project).select_related(*review.SHOWN_WITH) if options.all else review.queue(project)
    if options.json:
        say_json({"heals": [HealReport.of(heal).model_dump(mode="json") for heal in heals]})
        return
    for heal in heals:
        describe_heal(heal, sys.stdout)
    if not heals:
        say("Nothing has healed yet." if options.all else "No heal waits for review.")


def _decide(project: Project, given: str, options: Options) -> bool:
    decide, _ = DECISIONS[options.action]
    heal = Heal.objects.of(project).filter(pk=int(given)).first() if given.isdecimal() and len(given) < 19 else None
    try:
        if heal is None:
            raise Refused(f"The project {project} has no heal {given}.")
        if typed := getattr(options, "locator", None):
            heal = review.try_typed(heal, typed, actor(), options.comment)
        else:
            decide(heal, actor(), options.comment)
    except Refused as error:
        note(str(error))
        return False
    if heal.awaits_match:
        say(f"{heal} has your locator. It is approved once a run has found an element by it.")
    else:
        say(f"{heal} is {heal.get_status_display().lower()}.")
    return True
