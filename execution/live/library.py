"""What a live browser needs of the project: its plan, names, sentences, and the review of what is pointed at."""

from dataclasses import replace
from itertools import zip_longest
from typing import NoReturn

from django.db import transaction

from agents.skills.index import Index
from bdd.flow_reader import FlowReader
from bdd.models import Scenario
from bdd.rereading import read_again
from components.naming import name_from_locators, name_from_snapshot
from engine.actions.control import is_control
from engine.effects.inputs import enters_text
from engine.live.browser import Start
from engine.locate.discovery.entries import needs_confirming
from engine.model.candidates import CandidateElements
from engine.model.errors import Cause, StepFailed
from engine.model.plans import KnownRoute, Launch, Plan, PlannedStep, Route
from engine.model.snapshots import Fingerprint
from engine.model.steps import MAIN_TAB, Step, Target
from engine.network.addresses import origin
from engine.portable.browser_settings import STORAGE_STATE
from execution.models import LiveSession, Run
from execution.scenarios.branches import branch_of
from execution.scenarios.browser_settings import with_browser_settings
from execution.scenarios.executor import open_problem, with_own_base_url
from execution.scenarios.planning import build_plan, plan_without_steps
from execution.scenarios.services import claim_code
from execution.skills import widgets_in
from healing.models import Heal
from healing.pointing import Candidate, approve_candidate, store_candidates
from projects.errors import Refused
from projects.models import Project, Role
from projects.people.access import acting_role, role_in
from recordings.formats.english.browsing import START
from recordings.formats.parsed import Unreadable
from recordings.passwords import names_a_password
from recordings.planner import Planner

BY_HAND = "A live browser cannot do this step. Do it yourself in the page, and then skip it."


class ProjectLibrary:
    """The `Library` and the `Services` of one live browser."""

    def __init__(self, session: LiveSession) -> None:
        self.session, self.project = session, session.project
        settings = self.project.settings_in(session.environment)
        self.run = session.run or Run(
            project=self.project,
            environment=session.environment,
            base_url=session.url,
            overrides=settings.model_dump(mode="json"),
            timeout_seconds=settings.timeout_seconds,
        )

    def start(self) -> Start:
        session = self.session
        if session.scenario_id:
            read_again(self.project, Scenario.objects.of(self.project).filter(pk=session.scenario_id))
            assert session.scenario is not None
            if problem := open_problem(session.scenario, before_running=True):
                raise Refused(problem)
            ids, plan = self._plan_test(session.scenario)
            # A heal of the step that failed would fail again, and trying one may cost the page what was entered.
            steps = (
                replace(each, may_heal=False) if at == session.run_to - 1 else each
                for at, each in enumerate(plan.steps)
            )
            return Start(self._for_a_person(replace(plan, steps=tuple(steps))), ids, session.run_to)
        plan, is_login = plan_without_steps(self.run), session.purpose == LiveSession.Purpose.LOGIN
        if is_login:  # It starts logged out, and takes no pictures.
            variables = {name: value for name, value in plan.variables.items() if name != STORAGE_STATE}
            plan = replace(plan, variables=variables, capture=replace(plan.capture, screenshots="never"))
        plan = replace(plan, recorded_origin=origin(session.url), success_tokens=())
        return Start(self._for_a_person(plan), url=session.url, keeps_login=is_login)

    def _plan_test(self, scenario: Scenario) -> tuple[list[int], Plan]:
        steps = list(scenario.steps.select_related("element"))
        plan = build_plan(self.run, scenario, steps, inline=False)
        return [step.pk for step in steps], with_own_base_url(plan, scenario, self.run.variables, inline=False)

    def _for_a_person(self, plan: Plan) -> Plan:
        capture = replace(
            plan.capture, full_page=False, screenshots="never" if plan.capture.screenshots == "never" else "failure"
        )
        plan = replace(
            plan, launch=Launch(plan.launch.browser), capture=capture, widgets=widgets_in(Index(self.project))
        )
        return with_browser_settings(plan, self.run.settings, inline=False)

    def name(self, step: Step, seen: Fingerprint | None) -> Target:
        assert step.target is not None
        name = name_from_locators(step.target.locators, step.action)
        if seen and name.is_guess and not (better := name_from_snapshot(seen, step.action)).is_guess:
            name = better
        return step.target.model_copy(update={"name": name.name, "noun": name.noun})

    def is_password(self, step: Step) -> bool:
        return enters_text(step.model_copy(update={"values": ("",)})) and names_a_password(step.target)

    def read_sentence(self, sentence: str, tab: str) -> list[PlannedStep]:
        try:
            parsed = Planner(self.project).read("live.txt", sentence.encode(), FlowReader(self.project), may_ask=False)
        except Unreadable as error:
            raise StepFailed(Cause.DATA_ISSUE, error.message) from None
        steps = [step for step in parsed.steps if step != START]
        if problems := [note.message for note in parsed.all_problems]:
            raise StepFailed(Cause.DATA_ISSUE, problems[0])
        if not steps or any(is_control(step) for step in steps):
            raise StepFailed(Cause.DATA_ISSUE, "Write one thing to do or to check, such as: Click Save.")
        steps = [step.model_copy(update={"tab": tab}) if step.tab == MAIN_TAB else step for step in steps]
        return [self._plan_sentence(step, following) for step, following in zip_longest(steps, steps[1:])]

    def _plan_sentence(self, step: Step, following: Step | None) -> PlannedStep:
        if step.target is None:
            return PlannedStep(step)
        target = step.target if step.target.name else self.name(step, None)
        readings = tuple(locator for locator in target.locators if locator.is_described)
        return PlannedStep(
            step.model_copy(update={"target": target}),
            known=tuple(KnownRoute(Route(locator=locator)) for locator in target.locators),
            readings=readings,
            descriptions=readings,
            is_described=bool(readings),
            confirms_entry=bool(readings) and needs_confirming(step, following),
            may_heal=False,
        )

    def repair(
        self, step_id: int, planned: PlannedStep, found: CandidateElements, number: int
    ) -> dict[int, PlannedStep]:
        assert self.session.scenario is not None
        try:
            self._approve(self.session.scenario, step_id, planned, found, number)
        except Refused as error:
            raise StepFailed(Cause.DATA_ISSUE, str(error)) from None
        ids, plan = self._plan_test(self.session.scenario)
        return dict(zip(ids, plan.steps, strict=True))

    def _approve(
        self, scenario: Scenario, step_id: int, planned: PlannedStep, found: CandidateElements, number: int
    ) -> None:
        project, owner = Project.objects.get(pk=self.project.pk), self.session.owner
        if not (role := role_in(project, owner)) or acting_role(project, role) < Role.REVIEWER:
            raise Refused("Pointing at the right element needs the reviewer role. An admin can change yours.")
        candidates = [Candidate.model_validate(each) for each in store_candidates(project, found)]
        with transaction.atomic():
            project.lock()
            step = scenario.steps.filter(pk=step_id).select_related("element").first()
            if (
                not step
                or not step.element
                or step.element.primary.key not in {each.route.key for each in planned.known}
            ):
                raise Refused("The step has been changed or mended since this browser opened. Debug the test again.")
            branch = branch_of(self.run, scenario)
            waiting = step.element.heals.filter(step=step, status=Heal.Status.PENDING, branch=branch).order_by("-pk")
            proposal = next((heal for heal in waiting if heal.is_proposal), None)
            approve_candidate(step, candidates, number, proposal, owner.get_username(), "", branch)

    def claim_code(self, secret: bytes, window: int) -> bool:
        return claim_code(self.project, secret, window)

    def _needs_a_run(self, *given: object, **more: object) -> NoReturn:
        raise StepFailed(Cause.ENV_FAULT, BY_HAND)

    ask = poll_answer = new_mail = claim_login = keep_login = drop_login = _needs_a_run
