import json
from argparse import ArgumentParser

from agents.skills.documents import report_skills
from agents.skills.index import Index, SkillError
from agents.skills.switching import change_skill, verify
from pacts_web.terminal.command import Exit, Options, PactsCommand, actor, add_project
from pacts_web.terminal.output import note, say, say_json
from projects.errors import Refused
from projects.models import Project

COLOURS = {"faulty": "red", "failing": "yellow"}


class Command(PactsCommand):
    help = "List, switch, configure and check a project's skills."

    def add_arguments(self, parser: ArgumentParser) -> None:
        actions = parser.add_subparsers(dest="action")
        listing = actions.add_parser("list", help="show every skill (the default)")
        listing.add_argument("--json", action="store_true", help="print only JSON on standard output")
        for action, word in (("enable", "on"), ("disable", "off")):
            actions.add_parser(action, help=f"turn a skill {word}").add_argument("name", metavar="NAME")
        setting = actions.add_parser("set", help="change a skill's configuration")
        setting.add_argument("name", metavar="NAME")
        setting.add_argument("pairs", nargs="+", metavar="SETTING=VALUE")
        actions.add_parser("check", help="import each custom skill, and exit with 1 if any is faulty")
        for each in (parser, *actions.choices.values()):
            add_project(each)

    def perform(self, options: Options) -> Exit:
        project = options.chosen_project()
        if options.action == "check":
            return _check(project)
        if options.action == "set":
            change_skill(project, options.name, actor(), configuration=_values(project, options.name, options.pairs))
            say(" ".join(f"{name}={json.dumps(it)}" for name, it in Index(project)[options.name].configuration.items()))
        elif options.action in ("enable", "disable"):
            enabled = options.action == "enable"
            for name in change_skill(project, options.name, actor(), enabled=enabled):
                note(f"The skill {name} needs it, and cannot be used until it is on again.", colour="yellow")
            say(f"The skill {options.name} is {'on' if enabled else 'off'} in the project {project}.")
        elif getattr(options, "json", False):
            say_json({"skills": [each.model_dump(mode="json") for each in report_skills(project)]})
        else:
            _list(project)
        return Exit.OK


def _list(project: Project) -> None:
    skills = report_skills(project)
    width = max(len(each.name) for each in skills)
    say(f"{'NAME':<{width}}  STATUS   KIND      VERSION   FROM      USES  AGENT")
    for each in skills:
        facts = f"{each.status:<9}{each.kind or '-':<10}{each.version or '-':<9} {each.origin:<8}{each.usage_count:>6}"
        say(f"{each.name:<{width}}  {facts}  {each.agent or '-'}", colour=COLOURS.get(each.status, ""))
        if each.status in COLOURS:
            say(each.problem or each.last_fault or "", indent=2)


def _check(project: Project) -> Exit:
    custom, status = [each for each in Index(project) if each.is_custom], Exit.OK
    for entry in custom:
        try:
            verify(entry)
        except SkillError as error:
            say(str(error), colour="red")
            status = Exit.FAILED
        else:
            say(f"The skill {entry} has all that it needs.")
    if not custom:
        say("No custom skill is installed.")
    return status


def _values(project: Project, name: str, pairs: list[str]) -> dict[str, object]:
    """What is no JSON stays text, which a setting of another type then refuses."""
    current, values = Index(project)[name].configuration, dict[str, object]()
    for setting, equals, text in (pair.partition("=") for pair in pairs):
        if not equals:
            raise Refused(f"Write {setting}=VALUE.")
        try:
            values[setting] = text if isinstance(current.get(setting), str) else json.loads(text.lower())
        except (ValueError, RecursionError):
            values[setting] = text
    return values
