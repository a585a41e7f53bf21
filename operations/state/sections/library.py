"""`component_library`: pages, their elements, and the catalog of selectors."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Annotated, ClassVar

from django.db.models import Q
from pydantic import AfterValidator, Field
from typing_extensions import TypedDict

from components.editing import typed_route
from components.models import Element, LocatorSource, PageObject, Selector
from components.pages import SHARED_REGIONS
from engine.model.fragility import kind_of
from engine.model.plans import Route
from engine.model.sources import LocatorUse
from engine.network.addresses import origin
from healing.models import Heal
from healing.review import AUTO_APPLY
from operations.state.document import Document
from operations.state.entries import UNSET, Entry, Json, Row
from operations.state.fields import Empty, Name
from operations.state.nodes import MISSING
from operations.state.sections import usage
from operations.state.writer import Writer, once
from projects.errors import Refused
from recordings.models import Recording

NOUNS = {
    **dict.fromkeys(("text_input", "password_input", "input", "textarea", "textbox"), "field"),
    **dict.fromkeys(("dropdown", "select", "combobox"), "list"),
    "radio": "option",
}
"""The format's words for kinds of element, and ours."""


def _noun(kind: str) -> str:
    noun = NOUNS.get(kind, "field" if kind.endswith("_input") else kind)
    return noun if re.fullmatch("radio button|menu item|[a-z]{1,20}", noun) else "element"


def route_keys(text_key: str, route_key: str, data: Json, out: Writer) -> Json:
    """Write a route twice: as the text that people read and edit, and exactly."""
    route = out.masker.route(Route.model_validate(data))
    return {text_key: str(route), route_key: route.dump()}


def is_edited(text: str, exact: Route | None) -> bool:
    """Say whether somebody has changed a route's text since it was exported."""
    return exact is not None and str(exact) != text


def read_route(entry: Entry, key: str, text: str, exact: Route | None = None) -> Route | None:
    """Return the exact route while it still reads as `text`, or else parse the text, which somebody has written."""
    if exact is not None and str(exact) == text:
        return exact
    try:
        return typed_route(text)
    except Refused as error:
        entry.add_error(key, str(error))
        return None


def is_verified(status: str, decided_by: str) -> bool:
    """Say whether a person approved a heal."""
    return status == Heal.Status.APPROVED and decided_by != AUTO_APPLY


class SourceEntry(Entry, model=LocatorSource, parent="element"):
    KEYS = "test branch use=data"
    data: LocatorUse


class ElementEntry(Entry, model=Element, prefix="elem", parent="page"):
    """Its own keys say which selectors it has, and in what order. The catalog says more of each."""

    KEYS = """element_id=label element_name=name element_type=noun selector fallback_selectors *
        self_healing_enabled=healing_enabled name_is_guess merged identity likeness named_by_hand selectors_by_hand
        recorded_key leads_to source_actions=actions sources"""
    name: Name
    noun: Annotated[str, AfterValidator(_noun)] = "element"
    selector: str
    fallback_selectors: list[str] = []
    recorded_key = ""
    sources: list[SourceEntry]

    @classmethod
    def export(cls, row: Row, out: Writer) -> Json:
        first, *others = usage.selectors(out)[row["id"]]
        return {"selector": first.text, "fallback_selectors": [each.text for each in others]}

    @classmethod
    def summarize(cls, rows: Sequence[Row], out: Writer) -> Iterator[Json]:
        for row in rows:
            first = usage.selectors(out)[row["id"]][0]
            yield {"selector_type": first.kind, "primary": True, "fragility_score": first.fragility}


@once
def _methods(out: Writer) -> dict[int, list[Json]]:
    found = defaultdict(list)
    for each in usage.definitions(out):
        if each.method and each.page:
            about = {"return_type": "void", "description": str(each), "used_in_steps": [usage.definition_id(each)]}
            found[each.page.pk].append({"method_name": each.method, "parameters": each.parameters, **about})
    return found


class PageEntry(Entry, model=PageObject, prefix="po"):
    KEYS = "page_object_id=label page_name=name class_name named_by_hand page_url_pattern elements *"
    CONVERTED: ClassVar[tuple[str, ...]] = ("region", "origin", "pattern")
    WHERE = Q(region="")
    name: Name = ""
    class_name: Annotated[str, Field(max_length=300)] | None = None
    page_url_pattern: Annotated[str, Field(max_length=800)] = ""
    elements: list[ElementEntry]

    @classmethod
    def export(cls, row: Row, out: Writer) -> Json:
        return {
            "class_name": class_name(row["name"], row["region"]),
            "page_url_pattern": row["origin"] + row["pattern"],
        }

    @classmethod
    def summarize(cls, rows: Sequence[Row], out: Writer) -> Iterator[Json]:
        unknown = dict.fromkeys(("file_path", "base_class", "created_by", "created_at", "last_updated"))
        return ({"methods": _methods(out).get(row["id"], []), **unknown} for row in rows)

    def clean(self, document: Document) -> None:
        self._name_after_class()
        address = self.page_url_pattern.strip()
        self.origin = origin(address)
        self.pattern = re.sub(r"^[^/]*//[^/?#]*", "", address) if self.origin else address
        if len(self.origin) > 300 or len(self.pattern) > 500:
            self.add_error("page_url_pattern", "An origin has at most 300 characters, and the path after it 500.")

    def _name_after_class(self) -> None:
        """Rename the page if its name would not give its class's name, which somebody has then written."""
        if self.class_name is None:
            if not self.name:
                self.add_error("class_name", MISSING)
        elif not self.name or class_name(self.name, self.region) != self.class_name:
            stem = self.class_name if self.region else self.class_name.removesuffix("Page")
            self.name = re.sub(r"(?<=[a-z0-9])(?=[A-Z])", " ", stem or self.class_name)[:200]


def class_name(name: str, region: str) -> str:
    return PageObject(name=name, region=region).class_name


class Host(TypedDict):
    page_id: str


class ComponentEntry(PageEntry):
    KEYS = """component_id=label component_type=region component_name=name class_name origin named_by_hand
        appears_on_pages elements *"""
    CONVERTED = ("hosts",)
    WHERE = ~Q(region="")
    region: Annotated[str, AfterValidator(lambda kind: kind if kind in SHARED_REGIONS else "region")] = "region"
    appears_on_pages: list[Host] | Empty = []

    @classmethod
    def export(cls, row: Row, out: Writer) -> Json:
        pages = usage.pages(out)
        hosts = [{"page_id": out.label(PageObject, pk), "page_name": pages[pk].class_name} for pk in row["hosts"]]
        return {"class_name": class_name(row["name"], row["region"]), "appears_on_pages": hosts}

    def clean(self, document: Document) -> None:
        self._name_after_class()
        hosts = enumerate(self.appears_on_pages if isinstance(self.appears_on_pages, list) else [])
        self.hosts = [document.find(PageObject, host["page_id"], self, f"appears_on_pages[{n}]") for n, host in hosts]


def _heal_summary(heal: Heal, out: Writer) -> Json:
    return {
        "healing_id": out.label(Heal, heal.pk),
        "original_selector": str(out.masker.route(heal.old_route)),
        "new_selector": str(out.masker.route(heal.new_route)),
        "method": heal.strategy,
        "timestamp": heal.created_at,
        "verified": is_verified(heal.status, heal.decided_by),
    }


class SelectorEntry(Entry, model=Selector, prefix="sel"):
    KEYS = "selector_id=label selector route element_id source position fragility_score=fragility *"
    CONVERTED = ("data",)
    selector: str
    route: Route | None = None
    element = source = position = fragility = UNSET
    is_edited = False

    @classmethod
    def export(cls, row: Row, out: Writer) -> Json:
        return route_keys("selector", "route", row["data"], out)

    @classmethod
    def summarize(cls, rows: Sequence[Row], out: Writer) -> Iterator[Json]:
        used, elements, pages = usage.uses(out), usage.elements(out), usage.pages(out)
        history = defaultdict(list)
        heals = out.all(Heal).filter(selector__in=[row["id"] for row in rows])
        for heal in heals.defer("new_fingerprint", "alternatives"):
            history[heal.selector_id].append(_heal_summary(heal, out))
        for row in rows:
            element = elements[row["element"]]
            primary, route = usage.selectors(out)[element.pk][0], Route.model_validate(row["data"])
            yield {
                "selector_type": kind_of(route.locator),
                "category": "primary" if str(out.masker.route(route)) == primary.text else "fallback",
                "used_in_components": [pages[element.page_id].class_name],
                "used_in_recordings": out.labels(Recording, used.recordings_of_element[element.pk]),
                "used_in_steps": list(map(usage.definition_id, usage.definitions_by_element(out).get(element.pk, []))),
                "self_healing_enabled": element.healing_enabled,
                "healing_history": history[row["id"]],
            }

    def clean(self, document: Document) -> None:
        self.is_edited = is_edited(self.selector, self.route)
        self.route = read_route(self, "selector", self.selector, self.route)
        if self.fragility is not None:
            self.fragility = self.clamped("fragility_score", self.fragility)


def total_selectors(out: Writer) -> int:
    return sum(map(len, usage.selectors(out).values()))


def by_type(out: Writer) -> Json:
    return dict(sorted(Counter(each.kind for own in usage.selectors(out).values() for each in own).items()))


def fragility_index(out: Writer) -> Json:
    scores = Counter(each.fragility for own in usage.selectors(out).values() for each in own)
    bands = dict.fromkeys(("low", "medium", "high"), 0)
    for score, count in scores.items():
        bands[Selector(fragility=score).fragility_band] += count
    return bands
