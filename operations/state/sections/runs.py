"""`execution_log`: runs with every attempt and step, and heals."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from django.db.models import Count, Min
from pydantic import AfterValidator, Field
from typing_extensions import TypedDict

from bdd.models import Feature, Scenario, Step
from engine.model import snapshots
from engine.model.candidates import CandidateElement
from engine.model.effects import Effect
from engine.model.errors import Cause
from engine.model.journal import ConsoleLine, Exchange
from engine.model.plans import Route, StepValue
from engine.model.steps import Target
from engine.model.symptoms import Symptoms
from execution.lanes.objectives import Objective
from execution.models import ERROR_CATEGORIES, Fix, Retest, Run, ScenarioResult, StepResult, Verdict
from execution.reports.document import CheckReport
from execution.runs.heals import LINKS
from healing.models import Heal
from healing.repairs import DroppedStep, repair_key
from healing.review import AUTO_APPLY
from operations.state import fields
from operations.state.document import Document
from operations.state.entries import UNSET, Entry, Json, Row
from operations.state.fields import HAS_PICTURES, Empty, Overrides, Photo, Share, StepData, validator
from operations.state.nodes import MISSING
from operations.state.sections.features import OUTCOMES, ScenarioEntry, seconds
from operations.state.sections.library import is_edited, is_verified, read_route, route_keys
from operations.state.sections.recordings import RecordingEntry
from operations.state.writer import Writer, once
from projects.config.configuration import as_expression, as_list
from projects.config.settings import MAX_TIMEOUT_SECONDS, Settings
from projects.models import validate_base_url
from recordings.reports import RecordingReport


class RequestedFilter(TypedDict, total=False):
    tags: str
    features: list[str]
    base_url: str


class ScriptLine(TypedDict):
    data: StepData
    line: fields.Count | None
    target: Target | None
    routes: list[Route]
    described: fields.Count


class Script(TypedDict):
    origin: str
    steps: list[ScriptLine]


class Alternative(TypedDict):
    __pydantic_config__ = {"extra": "forbid"}  # type: ignore[misc]

    key: Annotated[str, Field(max_length=32)]
    confidence: Share
    reasons: list[str]
    new_data: Route
    new_fingerprint: snapshots.Fingerprint | Empty
    new_photo: Photo


class AddedClick(TypedDict):
    __pydantic_config__ = {"extra": "forbid"}  # type: ignore[misc]

    route: Route
    fingerprint: snapshots.Fingerprint
    photo: Photo


class CheckedDroppedStep(DroppedStep):
    step: StepData
    position: fields.Count


def check_timeline(entry: Entry) -> None:
    """Refuse an end before the start. They may be equal, as work may take less time than a timestamp can show."""
    if entry.started_at and entry.finished_at and entry.finished_at < entry.started_at:
        entry.add_error("completed_at", "Invalid timeline: completed_at before started_at")


class StoredCandidate(CandidateElement):
    photo: Photo


class StepResultEntry(Entry, model=StepResult, parent="result"):
    KEYS = """keyword text sentence action status error expected found note url origin line_number=source_line
        element_name step_id element_id healing_id=heal healed reused selector brief_selector strategy confidence
        started_at duration_ms waited_ms discovery_ms retries gate screenshot=photo symptoms console network
        changed differences change_id repair_id candidates variables in_flow"""
    IS_ORDERED = True
    differences: list[str]
    candidates: Annotated[list[StoredCandidate], HAS_PICTURES]
    gate: dict[str, bool]
    variables: list[StepValue]
    photo: Photo
    symptoms: Symptoms
    console: list[ConsoleLine]
    network: list[Exchange]

    def clean(self, document: Document) -> None:
        for kind, link in LINKS.items():
            if (heal := getattr(self, link)) and heal.kind != kind:
                self.add_error("", f"Its {link} is a heal of the kind {heal.kind}.")


class FixEntry(Entry, model=Fix, parent="result"):
    KEYS = "root_cause change lint_passed tests_passed commit recorded_by created_at files healing_id=heal"
    files: list[str]


class OtherVideo(TypedDict):
    tab: str
    name: str
    starts: float


class AttemptEntry(Entry, model=ScenarioResult, prefix="attempt", parent="run"):
    KEYS = """attempt_id=label scenario_id scenario_name=name source status verdict error is_fault heals started_at
        completed_at=finished_at position cycle retries superseded unfixed quarantined version revision
        cause.class=rca_class cause.confidence=rca_confidence cause.summary=rca_summary cause.action=rca_action
        cause.by_claude=rca_by_claude cause.signature video trace video_is_for_admins video_began_at capture_note
        other_videos changes edits checks script steps fixes"""
    rca_class: Literal[("", *(cause.value for cause in Cause))]  # type: ignore[valid-type]
    other_videos: list[OtherVideo]
    edits: list[str]
    checks: list[CheckReport]
    script: Script | Empty
    steps: list[StepResultEntry]
    fixes: list[FixEntry]

    @classmethod
    def export(cls, row: Row, out: Writer) -> Json:
        files = {key: row[key] if out.add_file(row[key]) else "" for key in ("video", "trace")}
        files["other_videos"] = [each for each in row["other_videos"] if each and out.add_file(each["name"])]
        # With a secret masked, a script would type the mask. Without it, a repeat runs today's steps and says so.
        return files | {"script": {} if out.masker.finds_in(row["script"]) else row["script"]}

    def clean(self, document: Document) -> None:
        for key in ("video", "trace"):
            if not document.use_file(self, key, getattr(self, key)):
                setattr(self, key, "")
        self.other_videos = [
            each for each in self.other_videos if document.use_file(self, "other_videos", each["name"])
        ]


class RetestEntry(Entry, model=Retest, parent="run"):
    KEYS = "cycle commit started_by created_at"


def _join_tags(tags: list[str]) -> str:
    if len(expression := as_expression(tags)) > 500:
        raise ValueError("Together they have at most 500 characters.")
    return expression


class RunEntry(Entry, model=Run):
    KEYS = """run_id=label triggered_by=started_by trigger_type=trigger status verdict created_at started_at
        completed_at=finished_at error is_fault stop_reason heals changes flaky excused
        filter.features filter.tags filter.scenarios=scenario_names filter.scenario_ids filter.recording_id
        filter.as_asked=asked environment.browser environment.browser_version environment.name=environment_name
        environment.base_url environment.environment_id timeout_seconds options settings=overrides lane_id repeats
        lane_name commit branch pull_request cycle paused_ms suite sample cancel_requested unattended objectives
        differences failed_imports variables * attempts retests"""
    CONVERTED = ("req_id",)
    label: Annotated[str, Field(pattern=r"^\w[\w.:@+-]{0,99}$")]
    trigger: Literal[(*Run.Trigger.values, "scheduled")] = Run.Trigger.CLI  # type: ignore[valid-type]
    status: Literal[(*Run.Status.values, "failed")] = Run.Status.COMPLETED  # type: ignore[valid-type]
    features: list[str]
    tags: Annotated[list[str], AfterValidator(_join_tags)]
    scenario_names: list[str]
    scenario_ids: list[ScenarioEntry]
    recording_id: RecordingEntry | None
    asked: RequestedFilter
    base_url: Annotated[str, validator(validate_base_url, allow_blank=True)]
    timeout_seconds: Annotated[float, Field(ge=0, le=MAX_TIMEOUT_SECONDS)] = 30
    options: Overrides
    variables: dict[str, str]
    overrides: Settings
    objectives: list[Objective]
    differences: list[str]
    failed_imports: list[RecordingReport]
    attempts: list[AttemptEntry]
    retests: list[RetestEntry]
    started_by = ""
    verdict = UNSET

    @property
    def outcomes(self) -> list[AttemptEntry]:
        return [attempt for attempt in self.attempts if not attempt.superseded]

    @classmethod
    def export(cls, row: Row, out: Writer) -> Json:
        trigger = "scheduled" if row["trigger"] == Run.Trigger.SCHEDULE else row["trigger"]
        return {"trigger": trigger, "tags": as_list(row["tags"])}

    @classmethod
    def summarize(cls, rows: Sequence[Row], out: Writer) -> Iterator[Json]:
        outcomes = out.all(ScenarioResult).filter(run__in=[row["id"] for row in rows], superseded=False).order_by()
        counts: dict[int, Counter[str]] = defaultdict(Counter)
        for run, verdict, count in outcomes.values_list("run", "verdict").annotate(Count("id")):
            counts[run][OUTCOMES[verdict]] = count
        steps = out.all(StepResult).filter(result__in=outcomes).order_by()
        step_counts = dict(steps.values_list("result__run").annotate(Count("id")))
        failed = steps.filter(status=StepResult.Status.FAILED).select_related("heal").defer("console", "network")
        first_failed = {step.result_id: step for step in failed.order_by("-position")}
        failures = defaultdict(list)
        for result in outcomes.filter(verdict=Verdict.FAIL).defer("script").order_by("position", "id"):
            failures[result.run_id].append(_failure(result, first_failed.get(result.pk), out))
        for row in rows:
            own, settings, took = counts[row["id"]], row["overrides"], seconds(row["started_at"], row["finished_at"])
            yield {
                "executed_by": "execution_agent",
                "duration_seconds": took,
                "results": {
                    "total_scenarios": own.total(),
                    "total_steps": step_counts.get(row["id"], 0),
                    **{name: own[name] for name in ("passed", "failed", "skipped")},
                    "pass_rate": round(own["passed"] / max(own.total(), 1), 4),
                },
                "environment.viewport": settings.get("viewport"),
                "environment.headless": not settings.get("headed"),
                "failures": failures[row["id"]],
                "report_path": None,
                "resource_usage": {"max_memory_mb": None, "max_cpu_percent": None, "duration_seconds": took},
            }

    def clean(self, document: Document) -> None:
        if not self.label:
            self.add_error("run_id", MISSING)
        self.req_id = self.label
        if self.trigger == "scheduled":
            self.trigger = Run.Trigger.SCHEDULE
        check_timeline(self)
        self._check_pass_rate()

    def _check_pass_rate(self) -> None:
        rate = self.read("results.pass_rate", float)
        passed, total = (self.read(f"results.{key}", fields.Count) for key in ("passed", "total_scenarios"))
        if rate is not None:
            rate = self.raw["results"]["pass_rate"] = self.clamped("results.pass_rate", rate)
        if None not in (rate, passed, total) and (passed > total or abs(rate - passed / max(total, 1)) >= 0.01):
            message = f"Pass rate mismatch: {passed} of {total} passed, which is not {rate:g}"
            self.add_error("results.pass_rate", message)


@once
def _feature_labels(out: Writer) -> dict[int, str | None]:
    return {pk: out.label(Feature, held) for pk, held in out.all(Scenario).values_list("id", "feature")}


def _failure(result: ScenarioResult, step: StepResult | None, out: Writer) -> Json:
    """Summarize a failed attempt and its first failed step, as the standard's `failures` do."""
    heal = step.heal if step else None
    category = "ENVIRONMENT" if result.is_fault else ERROR_CATEGORIES.get(result.rca_class)
    tried = heal is not None or result.rca_class == Cause.SELECTOR_DRIFT
    picture = step.photo.get("name", "") if step else ""
    return {
        "scenario_id": out.label(Scenario, result.scenario_id),
        "scenario_name": result.name,
        "feature_id": _feature_labels(out).get(result.scenario_id or 0),
        "failed_step": step and f"{step.keyword} {step.text}",
        "error_type": result.rca_class or None,
        "error_category": category,
        "error_message": (step and step.error) or result.error,
        "screenshot": picture if out.add_file(picture) else None,
        "video": result.video if out.add_file(result.video) else None,
        "page_url": step and (step.page_url if step.origin else step.url),
        "ai_analysis": {
            "category": category,
            "root_cause": result.rca_summary,
            "suggested_selector": heal and str(out.masker.route(heal.new_route)),
            "confidence": result.rca_confidence,
            "auto_fix_available": heal is not None,
            "auto_fix_applied": heal is not None and heal.status == Heal.Status.APPROVED,
            "requires_review": heal is not None and heal.status == Heal.Status.PENDING,
            "recommendation": result.rca_action,
        },
        "healing_attempted": tried,
        "healing_result": "failed" if tried else "not_attempted",
    }


class HealEntry(Entry, model=Heal, prefix="heal"):
    KEYS = """healing_id=label original_selector original_route new_selector new_route healing_method=strategy
        confidence status element_id step_id selector_id timestamp=created_at updated_at is_proposal doubt decided_by
        decided_at comment * reasons original_look=old_look original_photo=old_photo new_fingerprint new_photo
        alternatives kind proof step_scenario_id=scenario environment_id old_effect new_effect added dropped branch"""
    CONVERTED = ("old_data", "new_data")
    original_selector: str = ""
    original_route: Route | None = None
    new_selector: str = ""
    new_route: Route | None = None
    confidence: Share = 0
    reasons: list[str]
    old_look: snapshots.ElementSnapshot
    old_photo: Photo
    new_fingerprint: snapshots.Fingerprint | Empty
    new_photo: Photo
    alternatives: Annotated[list[Alternative], HAS_PICTURES]
    old_effect: Effect
    new_effect: Effect
    added: Annotated[list[AddedClick], HAS_PICTURES]
    dropped: CheckedDroppedStep | Empty
    strategy = ""
    status = element = UNSET

    @classmethod
    def export(cls, row: Row, out: Writer) -> Json:
        if row["kind"] != Heal.Kind.LOCATOR:
            return {}
        original = route_keys("original_selector", "original_route", row["old_data"], out)
        return original | route_keys("new_selector", "new_route", row["new_data"], out)

    @classmethod
    def summarize(cls, rows: Sequence[Row], out: Writer) -> Iterator[Json]:
        used = out.all(StepResult).filter(heal__in=[row["id"] for row in rows], result__run__in=out.all(Run)).order_by()
        first_runs = dict(used.values_list("heal").annotate(Min("result__run")))
        scenarios = dict(out.all(Step).filter(pk__in=[row["step"] for row in rows]).values_list("id", "scenario"))
        for row in rows:
            yield {
                "run_id": out.label(Run, first_runs.get(row["id"])),
                "scenario_id": out.label(Scenario, row["scenario"] or scenarios.get(row["step"])),
                "verified": is_verified(row["status"], row["decided_by"]),
                "auto_applied": row["status"] == Heal.Status.APPROVED and row["decided_by"] == AUTO_APPLY,
                "requires_review": row["status"] == Heal.Status.PENDING,
            }

    def clean(self, document: Document) -> None:
        if self.kind != Heal.Kind.LOCATOR:
            self._clean_change_or_repair()
            return
        for key in ("original_selector", "new_selector"):
            if not getattr(self, key):
                self.add_error(key, MISSING)
                return
        old = read_route(self, "original_selector", self.original_selector, self.original_route)
        new = read_route(self, "new_selector", self.new_selector, self.new_route)
        if old and new:
            self.old_data, self.new_data, self.key = old.dump(), new.dump(), new.key
        if is_edited(self.original_selector, self.original_route) or is_edited(self.new_selector, self.new_route):
            self.new_fingerprint, self.new_photo = {}, {}

    def _clean_change_or_repair(self) -> None:
        """Leave out one that has lost its step, unless it is an approved repair, which outlives that."""
        self.element = self.selector = None
        self.status = self.status or Heal.Status.PENDING
        if self.step:
            self.scenario = self.step.scenario
        is_approved_repair = (self.kind, self.status) == (Heal.Kind.REPAIR, Heal.Status.APPROVED)
        if self.kind == Heal.Kind.REPAIR:
            self.key = repair_key([Route.model_validate(each["route"]) for each in self.added])
        is_whole = (self.added or self.dropped) if is_approved_repair else self.step
        if not self.scenario or not is_whole:
            self.drop("its step is not in the file.")
