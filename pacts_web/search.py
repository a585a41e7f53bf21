"""One search over all that a project holds.

Texts are matched as pages show them. The database stores steps and selectors as data, so it cannot do that.
"""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple
from urllib.parse import urlencode

from bdd.details import tag_counts, tags_by_scenario
from bdd.models import Feature, Flow, Scenario, Step
from components.models import Element, PageObject, Selector
from engine.actions.phrases import phrase
from engine.model import steps
from engine.model.plans import Route, in_brief
from projects.models import Project
from projects.web.wording import counted
from recordings.models import LogEntry, Recording

MAX_QUERY = 200


class Hit(NamedTuple):
    text: str
    context: str
    route: str
    pk: int | None = None
    anchor: str = ""
    """What follows the route's address."""
    also: str = ""
    """More words that it is found by."""


def search(project: Project, query: str) -> dict[str, list[Hit]]:
    """Return, by kind, what has every word of the query in any letter case. What has them in a row comes first."""
    words = query[:MAX_QUERY].casefold().split()
    patterns = [re.compile(pattern_for(word)) for word in words]
    found = {}
    for kind, source in SOURCES.items() if words else ():
        hits = [hit for hit in source(project) if _has_all(f"{hit.text} {hit.also}".casefold(), patterns)]
        if hits:
            found[kind] = sorted(hits, key=lambda hit: " ".join(words) not in hit.text.casefold())
    return found


def pattern_for(word: str) -> str:
    """Return a word's regex. One as short as "in" must start a word, or it would be found nearly everywhere."""
    return (r"\b" if re.fullmatch("[a-zA-Z]{1,2}", word) else "") + re.escape(word)


def _has_all(text: str, patterns: list[re.Pattern[str]]) -> bool:
    return all(pattern.search(text) for pattern in patterns)


def _features(project: Project) -> Iterator[Hit]:
    features = Feature.objects.of(project).filter(branch="")
    for pk, name, prose, tags in features.values_list("pk", "name", "description", "tags"):
        yield Hit(name, " ".join(tags) or prose, "feature", pk, also=" ".join([prose, *tags]))


def _scenarios(project: Project) -> Iterator[Hit]:
    scenarios = Scenario.objects.of(project).filter(feature__branch="")
    rows = scenarios.values_list("pk", "name", "description", "tags", "feature__name")
    for pk, name, prose, tags, feature in rows:
        yield Hit(name, " ".join([feature, *tags]), "scenario", pk, also=" ".join([prose, *tags]))


def _tags(project: Project) -> Iterator[Hit]:
    for tag, total in tag_counts(tags_by_scenario(project)):
        yield Hit(tag, counted(total, "test"), "features", anchor="?" + urlencode({"tags": tag}))


def _flows(project: Project) -> Iterator[Hit]:
    for flow in Flow.objects.of(project).filter(shared=True):
        about = "Defined flow" if flow.is_defined else f"{flow.get_kind_display()} of {flow.length} steps"
        yield Hit(flow.words, about, "flow", flow.pk, also=flow.kind)


def _steps(project: Project) -> Iterator[Hit]:
    rows = Step.objects.of(project).filter(scenario__feature__branch="").order_by("scenario_id", "position")
    fields = ("pk", "scenario_id", "scenario__name", "comment", "data", "element__name", "element__noun")
    said: dict[str, str] = {}
    for pk, scenario_id, scenario, comment, data, name, noun in rows.values_list(*fields).iterator():
        if (key := repr((data, name, noun))) not in said:
            target = steps.Target(name=name, noun=noun) if noun else None
            said[key] = phrase(steps.Step.model_validate(data | {"target": target}))
        yield Hit(said[key], scenario, "scenario", scenario_id, f"#step-{pk}", comment)


def _elements(project: Project) -> Iterator[Hit]:
    for pk, name, noun, page in Element.objects.of(project).values_list("pk", "name", "noun", "page__name"):
        yield Hit(f"{name} {noun}", page, "element", pk)


def _pages(project: Project) -> Iterator[Hit]:
    for page in PageObject.objects.of(project):
        address = page.origin + page.pattern if page.pattern else ""
        yield Hit(page.name, address, "page", page.pk, also=f"{address} {page.class_name}")


def _selectors(project: Project) -> Iterator[Hit]:
    rows = Selector.objects.of(project).values_list("pk", "data", "element_id", "element__name", "element__noun")
    for pk, data, element_id, name, noun in rows.iterator():
        yield Hit(in_brief(Route.model_validate(data)), f"{name} {noun}", "element", element_id, f"#selector-{pk}")


def _recordings(project: Project) -> Iterator[Hit]:
    for pk, name, title in Recording.objects.of(project).values_list("pk", "name", "title"):
        yield Hit(name, title, "recording", pk, also=title)


def _logs(project: Project) -> Iterator[Hit]:
    rows = LogEntry.objects.of(project).order_by("-pk").values_list("recording_id", "recording__name", "message")
    for pk, name, message in rows.iterator():
        yield Hit(message, name, "recording-log", pk)


SOURCES: dict[str, Callable[[Project], Iterator[Hit]]] = {
    "features": _features,
    "scenarios": _scenarios,
    "tags": _tags,
    "flows": _flows,
    "elements": _elements,
    "pages": _pages,
    "steps": _steps,
    "selectors": _selectors,
    "recordings": _recordings,
    "logs": _logs,
}
