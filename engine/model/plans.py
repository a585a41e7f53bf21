"""What a run is given, and what it reports for each step."""

import time
from dataclasses import dataclass, field
from datetime import UTC, datetime
from enum import StrEnum
from typing import Literal

from engine.model.candidates import CandidateElements
from engine.model.effects import Effect, ScenarioEffects
from engine.model.errors import StepFailed
from engine.model.journal import ConsoleLine, Exchange
from engine.model.locators import Locator
from engine.model.snapshots import Fingerprint, Photo
from engine.model.steps import Step
from engine.model.symptoms import Symptoms
from engine.model.values import Frozen
from engine.network.hosts import Pattern, Reach
from engine.portable.browser_settings import BrowserSettings
from engine.widgets.markup import Markup

FALLBACK_ORDER = ("test_id", "role", "label", "text", "css", "xpath", "structure")
MOST_ALTERNATIVES = 2

When = Literal["always", "failure", "never"]
RouteSource = Literal["own", "alternative", "added"]
"""The test's own locator, a recorder's spare one, or one that a heal or discovery added."""


class Move(Frozen):
    """A harmless move that brings an element within reach."""

    kind: Literal["open", "hover", "dismiss"]
    locator: Locator

    def __str__(self) -> str:
        return f"{self.kind} {self.locator}"


class Route(Frozen):
    """A way to an element: its locator, and any moves that must come first."""

    locator: Locator
    reveal: tuple[Move, ...] = ()

    @property
    def key(self) -> str:
        return Locator(parts=(*(p for move in self.reveal for p in move.locator.parts), *self.locator.parts)).key

    def __str__(self) -> str:
        return ", then ".join(map(str, (*self.reveal, self.locator)))


def in_brief(route: Route) -> str:
    """Leave out a long row of alternatives, as Chrome's "any role with this name" becomes."""
    kept = tuple(part for part in route.locator.parts if part.kind != "or_")
    others = len(route.locator.parts) - len(kept)
    if others <= MOST_ALTERNATIVES:
        return str(route)
    return f"{Route(locator=Locator(parts=kept), reveal=route.reveal)} or {others} alternatives"


@dataclass(frozen=True)
class KnownRoute:
    """A route that needs no heal, with what it found when this step last passed by it."""

    route: Route
    fingerprint: Fingerprint | None = None
    source: RouteSource = "own"
    superseded: bool = False
    """An approved heal replaced it. It stays for environments that still run the older version."""
    match: float | None = None
    """How well the fingerprint matches the element's first look, once a run has worked that out."""


@dataclass(frozen=True)
class Discovery:
    """How a step found the element that it describes."""

    route: Route | None
    """The way to it from now on, unless only the description can say that."""
    strategy: str
    confidence: float
    duration_ms: int


@dataclass(frozen=True)
class PlannedStep:
    step: Step
    known: tuple[KnownRoute, ...] = ()
    fingerprint: Fingerprint | None = None
    """The latest, by whichever route."""
    fallbacks: tuple[Locator, ...] = ()
    """Locators that nobody has vouched for. What they match is only a candidate."""
    pending: tuple[Route, ...] = ()
    rejected: tuple[KnownRoute, ...] = ()
    """The elements that reviewers ruled out, each with the route that led to it."""
    untried: Route | None = None
    """A locator that a person typed and no run has matched. A heal would hide a mistake in it, so none is tried."""
    descriptions: tuple[Locator, ...] = ()
    """What the test calls the element, even where a stored locator now finds it."""
    photographed: frozenset[str] = frozenset()
    """The picture keys of the snapshots that already have a picture."""
    former_name: str = ""
    """What the control was first called, if it has passed under other words that no reviewer has accepted."""
    may_heal: bool = True
    usual_ms: int = 0
    """The longest that its element has lately taken to be ready, with no heal."""
    readings: tuple[Locator, ...] = ()
    """What its description may mean. A step that has any finds its element by discovery."""
    is_described: bool = False
    """A person named its element in words."""
    confirms_entry: bool = False
    """A person wrote the step in words, so it passes only if the field takes what it enters."""
    effect: Effect | None = None
    """What it did when it last passed."""
    changed_effect: Effect | None = None
    """What it did instead in a later run, while no reviewer has accepted that."""
    is_on_new_record: bool = False
    """Its element's record has a name that is new in this run, which the step's own locator asks for."""
    may_repair: bool = True
    """No reviewer has rejected adding steps before it, or dropping it."""

    def known_by(self, route: Route) -> KnownRoute | None:
        return next((known for known in self.known if known.route == route), None)


@dataclass(frozen=True)
class SuccessToken:
    """What must hold on every page whose address fits the pattern."""

    name: str
    url_pattern: str
    kind: str
    value: str
    after: str = ""
    """An element's name. With one, the token must hold only after that element is used on such a page."""


@dataclass(frozen=True)
class Login:
    """The steps at a scenario's start that a saved login may stand in for."""

    length: int
    names: tuple[str, ...] = ()
    """What they type besides the password."""


@dataclass(frozen=True)
class Launch:
    """Scenarios with equal ones can share a browser."""

    browser: str = "chromium"
    headed: bool = False


@dataclass(frozen=True)
class Capture:
    """What evidence is kept of a scenario, and what is hidden in it besides secrets and private fields."""

    screenshots: When = "failure"
    picture_format: Literal["jpeg", "png"] = "jpeg"
    full_page: bool = False
    video: When = "never"
    video_size: tuple[int, int] = (1280, 1280)
    trace: When = "never"
    selector: str = ""
    hides_emails: bool = True
    title: str = ""


@dataclass(frozen=True)
class Video:
    tab: str
    data: bytes
    suffix: str
    began: datetime


@dataclass(frozen=True)
class Captured:
    """A scenario's videos, one for each user, and its scrubbed trace. Either may be empty."""

    videos: tuple[Video, ...]
    trace: bytes
    note: str
    """Why something that was asked for is missing."""
    may_show_secrets: bool
    """A frame of the video may have been painted before a secret in it was covered."""


@dataclass(frozen=True)
class Widgets:
    """How a project's widgets differ from the built-in ones. Both are by the name of a skill."""

    custom: dict[str, Markup] = field(default_factory=dict)
    unusable: dict[str, str] = field(default_factory=dict)
    """Each says why, as in "is off"."""


@dataclass(frozen=True)
class Plan:
    """One scenario, ready to run."""

    steps: tuple[PlannedStep, ...]
    recorded_origin: str = ""
    base_url: str = ""
    default_base_url: str = ""
    """What the recording itself says that relative addresses start from."""
    timeout_ms: int = 30_000
    launch: Launch = Launch()
    reach: Reach = field(default_factory=Reach)
    viewport: tuple[int, int] = (1280, 720)
    browser_settings: BrowserSettings = field(default_factory=BrowserSettings)
    slow_mo_ms: int = 0
    capture: Capture = Capture()
    variables: dict[str, str] = field(default_factory=dict)
    repeated_values: dict[str, list[str]] = field(default_factory=dict)
    """For each variable, what the steps of the run that this one repeats generated for it, in order."""
    secrets: tuple[str, ...] = ()
    secret_hosts: dict[str, tuple[Pattern, ...]] = field(default_factory=dict)
    """For each variable that is restricted, the only hosts that it may go to."""
    attachments: dict[str, bytes] = field(default_factory=dict)
    success_tokens: tuple[SuccessToken, ...] = ()
    widgets: Widgets = field(default_factory=Widgets)
    login: Login | None = None
    second_factor_seconds: float = 300
    """How long a step may wait for a person, or for a one-time code that no other scenario has used."""
    teardown_seconds: float = 120
    max_heals: int = 10
    heal_rounds: int = 3
    """How often one step may search the page."""
    proposes_only: bool = False
    keeps_scopes: bool = False
    """A heal keeps what its locator looks inside where it can, since a suite may build that part at run time."""
    fallback_order: tuple[str, ...] = FALLBACK_ORDER
    others_follow: bool = False
    """More scenarios of its run are waiting, so it is worth opening a context ahead."""
    track_record: dict[str, float] = field(default_factory=dict)
    """For each healing strategy, the share of its heals on this site that reviewers approved."""


class Answer(StrEnum):
    HEAL = "heal"
    PROPOSE = "propose"
    GONE = "gone"


@dataclass(frozen=True)
class FoundElement:
    """An element as a step found it. Picture and fallbacks are gathered only when its look is new."""

    route: Route
    fingerprint: Fingerprint
    photo: Photo | None = None
    fallbacks: tuple[Locator, ...] | None = None


LIKELY = 0.5
"""The confidence below which a proposal is more likely wrong than right."""


@dataclass(frozen=True)
class Choice:
    """A candidate that a reviewer may pick."""

    found_element: FoundElement
    confidence: float
    reasons: tuple[str, ...]


@dataclass(frozen=True)
class HealResult:
    """The healer's answer. Unless the element is gone, the first choice is the healer's own."""

    answer: Answer
    choices: tuple[Choice, ...] = ()
    strategy: str = ""
    why_not: str = ""
    proof: str = ""
    """How a heal was proved, in a sentence or two."""
    may_try: bool = False
    """It is a proposal that what the step does could prove."""

    @property
    def confidence(self) -> float:
        return self.choices[0].confidence if self.choices else 0.0


@dataclass(frozen=True)
class FlowRepair:
    """A change to a scenario's steps that let it do what it used to."""

    added: tuple[FoundElement, ...]
    """What was clicked, in order, just before the step. With none, the step itself was dropped."""
    proof: str


@dataclass(frozen=True)
class Proved:
    """Reported once a later step has proved or disproved an earlier one, whose heal was a proposal until then."""

    index: int
    heal_result: HealResult | None = None
    repair: FlowRepair | None = None


class StepValue(Frozen):
    """A variable as a step read it or set it, with secrets masked."""

    name: str
    value: str
    is_set: bool = False


@dataclass
class Outcome:
    index: int
    url: str = ""
    """Where the step began, with the recorded origin in place of the base URL's."""
    origin: str = ""
    """The one that the browser was on."""
    started_at: datetime = field(default_factory=lambda: datetime.now(UTC))
    began: float = field(default_factory=time.monotonic)
    """The same moment, by the clock that durations are measured on."""
    duration_ms: int = 0
    waited_ms: int = 0
    retries: int = 0
    """How often a network fault made it back off and try again."""
    network_fault: bool = False
    """The page that it loaded, or began on, was not delivered by the network or by a gateway."""
    console: tuple[ConsoleLine, ...] = ()
    network: tuple[Exchange, ...] = ()
    variables: tuple[StepValue, ...] = ()
    route: Route | None = None
    found_element: FoundElement | None = None
    gate: dict[str, bool] = field(default_factory=dict)
    heal_result: HealResult | None = None
    repair: FlowRepair | None = None
    flow_edit: Literal["dropped", "added"] | None = None
    """It was left out, or clicks were added before it. Unlike `repair`, this is known before that is proved."""
    discovery: Discovery | None = None
    healed: bool = False
    by_mcp: bool = False
    widgets: tuple[str, ...] = ()
    """The skills whose widgets it used."""
    widget_faults: dict[str, str] = field(default_factory=dict)
    reused: bool = False
    """The step was not performed: a saved login stood in for it."""
    in_teardown: bool = False
    taken: bool | None = None
    """For a condition, whether it held."""
    skipped: str = ""
    """Why the step was left out, if it was."""
    failure: StepFailed | None = None
    symptoms: Symptoms | None = None
    candidates: CandidateElements | None = None
    photo: Photo | None = None
    """The page as the step failed or, if every step is photographed, as it found its element or else as it ended."""


Report = Outcome | Proved | ScenarioEffects | Captured
"""What a scenario tells as it runs."""
