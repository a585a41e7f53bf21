"""What the editor offers while a person types. An empty pair of quotes is a place for them to fill in."""

from bdd.definitions import definitions_of
from bdd.flow_callers import defined
from bdd.gherkin import TABLE_HEADER
from bdd.lines import Line, Role, Slot, noun_and_page, quoted_name
from components.descriptions import Namesakes, namesakes
from components.models import Element
from engine.actions.phrases import forms
from projects.models import Project, Variable
from recordings.formats import gherkin_loops
from recordings.formats.english.flow_titles import title_of

MOST = 5000
Suggestion = tuple[str, str]
"""The text to insert, and a few words on what it is."""


def suggestions_for(project: Project) -> dict[str, list[Suggestion]]:
    ambiguous = namesakes(project)
    variables = dict(Variable.objects.of(project).values_list("name", "is_secret")).items()
    return {
        "steps": _steps(project, ambiguous),
        "elements": _elements(project, ambiguous),
        "variables": [(name, "secret" if is_secret else "variable") for name, is_secret in variables],
    }


def _steps(project: Project, ambiguous: Namesakes) -> list[Suggestion]:
    definitions = definitions_of(project, ambiguous=ambiguous)[:MOST]
    samples = {id(each.sample): each.sample for each in definitions}
    blanked = {key: _blanked(sample) for key, sample in samples.items()}
    used = {
        each.with_names(blanked[id(each.sample)]): "flow" if each.flow else f"used {each.total}×"
        for each in definitions
    }
    built_in = {form.example.replace('"…"', '""'): "built in" for form in forms()}
    flows = {title_of(words).said_with({}): "flow" for words in defined(project).values_list("words", flat=True)}
    loops = dict.fromkeys(gherkin_loops.SUGGESTED, "built in")
    return list((used | flows | built_in | loops).items())


def _blanked(line: Line) -> str:
    def blank(part: str | Slot) -> str:
        return '""' if isinstance(part, Slot) and part.role is not Role.ELEMENT and not part.numeric else str(part)

    rows = [TABLE_HEADER, *((slot.name, "") for slot in line.table)] if line.table else []
    width = max((len(name) for name, _ in rows), default=0)
    return "".join(map(blank, line.parts)) + "".join(f"\n  | {name:<{width}} | {value:<5} |" for name, value in rows)


def _elements(project: Project, ambiguous: Namesakes) -> list[Suggestion]:
    rows = Element.objects.of(project).order_by("name").values_list("name", "noun", "page__name")[:MOST]
    pages = {(name, noun, page if (name, noun) in ambiguous else ""): page for name, noun, page in rows}
    return [(f"the {quoted_name(name)}{noun_and_page(noun, said)}", page) for (name, noun, said), page in pages.items()]
