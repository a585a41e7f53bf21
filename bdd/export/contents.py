"""Gathers what an export is written from, with secrets replaced by references to them. Nothing here is saved."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, field
from typing import Any

from django.db.models import Prefetch, QuerySet

from bdd.export.selectors import TrustedSelector
from bdd.export.setup_tags import SetupTags
from bdd.export.tags import neutral_tag
from bdd.layout import Document, arranged
from bdd.models import Feature, Fingerprint, Scenario, Step
from bdd.selection import HEAVY
from components.descriptions import namesakes
from components.models import Element, Selector
from engine.actions import ACTIONS
from engine.actions.api import GET_A_RESPONSE, with_status_rules
from engine.actions.second_factor import SECOND_FACTORS
from engine.actions.timeouts import own_wait_ms
from engine.actions.values import VALUE_ACTIONS
from engine.model import snapshots
from engine.model.fragility import is_positional
from engine.model.steps import Step as Parsed
from engine.portable.browser_settings import BROWSER_SECRETS, EXTRA_HEADERS
from projects.config.settings import OF_THE_BROWSER, Settings
from projects.config.variables import value_of
from projects.models import Environment, Project, SuccessToken, Variable
from recordings.masking import ExportMasker

PACKAGES = {
    "bdd.export.runtime.mail": ("aiosmtpd>=1.4.6,<2", "filelock>=3.16"),
    "engine.portable.accessibility": ("axe-playwright-python>=0.1.8,<0.2",),
    "engine.portable.download_checks": ("defusedxml>=0.7", "openpyxl>=3.1,<4"),
}


@dataclass
class Contents:
    project: Project
    setups: SetupTags
    documents: list[Document] = field(default_factory=list)
    selectors: dict[int, list[TrustedSelector]] = field(default_factory=dict)
    """For each element that a step uses, in the order to try them."""
    success_tokens: list[dict[str, str]] = field(default_factory=list)
    variables: dict[str, str] = field(default_factory=dict)
    secrets: dict[str, str] = field(default_factory=dict)
    unset: list[str] = field(default_factory=list)
    """Variables that steps read and the project does not have."""
    browser_settings: dict[str, dict[str, Any]] = field(default_factory=dict)
    """The project's under "", and each environment's under its base URL."""
    has_second_factor: bool = False
    modules: set[str] = field(default_factory=set)
    """The `Action.module` of each step that has one."""
    value_actions: set[str] = field(default_factory=set)
    """Those of `VALUE_ACTIONS` that steps use."""

    @property
    def packages(self) -> list[str]:
        """What `modules` and the site's proxy need installed."""
        needed = [package for module in sorted(self.modules) for package in PACKAGES.get(module, ())]
        return needed + ["cryptography>=44"] * self._may_need_proxy

    @property
    def _may_need_proxy(self) -> bool:
        has_certificate = any("trusted_certificate" in each for each in self.browser_settings.values())
        return has_certificate or EXTRA_HEADERS in (*self.secrets, *self.unset)

    @property
    def scenarios(self) -> int:
        return sum(len(block.rows) for document in self.documents for block in document.blocks)


class _Masker(ExportMasker):
    def fields(self, row: object, *names: str) -> None:
        for name in names:
            setattr(row, name, self.mask(getattr(row, name)))

    def fingerprint(self, seen: snapshots.Fingerprint) -> snapshots.Fingerprint:
        """Mask the texts that an export may quote. Of the other elements, only their rows are kept."""
        snapshot = seen.snapshot
        texts = {name: self.mask(getattr(snapshot, name)) for name in ("name", "label", "text", "placeholder", "title")}
        lists = {
            "column": self.mask(snapshot.column),
            "record": tuple(map(self.mask, snapshot.record)),
            "options": tuple((self.mask(value), self.mask(label)) for value, label in snapshot.options),
        }
        rows = dict.fromkeys(tuple(map(self.mask, other.record)) for other in seen.others)
        others = tuple(snapshots.ElementSnapshot(record=row) for row in rows)
        return snapshots.Fingerprint(snapshot=snapshot.model_copy(update=texts | lists), others=others)


def gather(project: Project, chosen: QuerySet[Scenario]) -> Contents:
    stored = {variable: value_of(variable) for variable in Variable.objects.of(project).filter(environment=None)}
    stored = {variable: value for variable, value in stored.items() if value or not variable.is_secret}
    for_steps = {variable: value for variable, value in stored.items() if variable.name not in BROWSER_SECRETS}
    masker = _Masker({value: variable.name for variable, value in for_steps.items() if variable.is_secret})
    rows = Prefetch("steps", Step.objects.of(project).select_related("element__page", "flow"))
    scenarios = list(chosen.select_related("feature", "recording", "test").defer(*HEAVY).prefetch_related(rows))
    contents = Contents(project, SetupTags(project, masker.mask))
    by_feature: dict[Feature, list[Scenario]] = defaultdict(list)
    for scenario in scenarios:
        _prepare(scenario, masker)
        scenario.tags = [*map(neutral_tag, scenario.tags), *contents.setups.tags_for(scenario)]
        by_feature[scenario.feature].append(scenario)

    _spell_out_waits([step for scenario in scenarios for step in scenario.steps.all()], project)
    ambiguous = {(masker.mask(name), noun) for name, noun in namesakes(project)}
    for feature, own in by_feature.items():
        masker.fields(feature, "name", "description")
        feature.tags = list(map(neutral_tag, feature.tags))
        contents.documents.append(arranged(feature, own, ambiguous))
    contents.selectors = _selectors(project, Element.objects.of(project).filter(steps__scenario__in=chosen), masker)
    tokens = (asdict(token.planned) for token in SuccessToken.objects.of(project))
    contents.success_tokens = [{name: masker.mask(text) for name, text in token.items()} for token in tokens]

    used = [step.data for scenario in scenarios for step in scenario.steps.all()]
    read = set(
        _variables(
            [
                [data | {"flow": None} for data in used],
                [selector.route.dump() for selectors in contents.selectors.values() for selector in selectors],
            ]
        )
    )
    read |= set(Variable.objects.of(project).filter(name__in=BROWSER_SECRETS).values_list("name", flat=True))
    contents.browser_settings = _browser_settings(project)
    for variable, value in stored.items():
        if variable.name in read:
            is_secret = variable.is_secret or masker.mask(value) != value
            (contents.secrets if is_secret else contents.variables)[variable.name] = value
    remembered = {str(data["values"][-1]) for data in used if ACTIONS[data["action"]].remembers}
    contents.unset = sorted(read - remembered - {variable.name for variable in stored})
    contents.modules = {ACTIONS[data["action"]].module for data in used} - {""}
    contents.has_second_factor = any(data["action"] in SECOND_FACTORS for data in used)
    contents.value_actions = {data["action"] for data in used} & {action.name for action in VALUE_ACTIONS}
    return contents


def _browser_settings(project: Project) -> dict[str, dict[str, Any]]:
    def chosen(settings: Settings) -> dict[str, Any]:
        return settings.model_dump(mode="json", include=set(OF_THE_BROWSER), exclude_defaults=True)

    environments = Environment.objects.of(project).order_by("-pk")
    own = {each.base_url.rstrip("/"): chosen(project.settings_in(each)) for each in environments}
    shared = chosen(project.settings)
    return {"": shared} | (own if any(each != shared for each in own.values()) else {})


def _prepare(scenario: Scenario, masker: _Masker) -> None:
    masker.fields(scenario, "name", "description", "outline")
    rows = scenario.steps.all()
    for step, ruled in zip(rows, with_status_rules([Parsed.model_validate(row.data) for row in rows]), strict=True):
        step.data = masker.step(ruled.dump() if ruled.action in GET_A_RESPONSE else step.data)
        masker.fields(step, "comment")
        if step.element:
            masker.fields(step.element, "name")
            masker.fields(step.element.page, "name", "pattern")


def _spell_out_waits(rows: list[Step], project: Project) -> None:
    """Make lines that read alike but wait differently state their waits.

    Gherkin leaves out the wait that a test's tool has by default, and one definition serves lines that read alike.
    """
    alike: dict[object, list[Step]] = defaultdict(list)
    for row in rows:
        if row.step.timeout_ms is None:
            alike[row.step.action, row.element_id].append(row)
    for group in alike.values():
        if len({row.step.default_timeout_ms for row in group}) > 1:
            for row in (row for row in group if row.step.default_timeout_ms):
                wait = own_wait_ms(row.step, round(project.settings.timeout_seconds * 1000))
                row.data = row.step.model_copy(update={"timeout_ms": wait, "default_timeout_ms": None}).dump()


def _selectors(project: Project, elements: QuerySet[Element], masker: _Masker) -> dict[int, list[TrustedSelector]]:
    """Return each element's trusted selectors, with what they last found unless one plain locator is all."""
    rows = list(Selector.objects.of(project).filter(element__in=elements, source__in=Selector.TRUSTED))
    counts = Counter(row.element_id for row in rows)
    prints = Fingerprint.objects.of(project).filter(selector__element__in=elements).order_by("step", "pk")
    judged = {row.pk for row in rows if counts[row.element_id] > 1 or row.source == Selector.Source.DESCRIBED}
    judged |= {row.pk for row in rows if is_positional(row.route.locator)}
    seen: dict[int, list[snapshots.Fingerprint]] = defaultdict(list)
    for each in prints.defer("baseline", "photo").iterator() if judged else ():
        if each.selector_id in judged:
            seen[each.selector_id].append(masker.fingerprint(each.fingerprint))
    found: dict[int, list[TrustedSelector]] = defaultdict(list)
    for row in rows:
        found[row.element_id].append(TrustedSelector(masker.route(row.route), row.source, tuple(seen[row.pk])))
    return found


def _variables(items: Iterable[object]) -> Iterator[str]:
    for item in items:
        if isinstance(item, dict):
            for piece in item.get("pieces", ()):
                yield from filter(None, (piece["name"], piece.get("fallback"))) if isinstance(piece, dict) else ()
            yield from _variables(item.values())
        elif isinstance(item, list):
            yield from _variables(item)
