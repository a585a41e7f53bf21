"""Runs one scenario in the browser, and stores each step as it ends."""

import os
from collections.abc import Collection
from dataclasses import replace
from functools import partial

from django.db import transaction
from django.utils import timezone

from agents.llm.claude import Claude
from agents.llm.usage import store_usage
from agents.models import Task
from agents.queue import limits
from agents.queue.database_retries import retried_in_outage
from agents.queue.registry import hold
from agents.skills.index import Index
from bdd.calls import broken_call
from bdd.learning import rearrange
from bdd.models import Scenario
from engine.model.effects import ScenarioEffects
from engine.model.errors import Cause, StepFailed
from engine.model.plans import Captured, Outcome, Plan, Proved
from execution.causes.second_opinion import add_opinion
from execution.logins.login_steps import decide
from execution.models import Run, ScenarioResult, StepResult, Verdict
from execution.scenarios.branches import branch_of
from execution.scenarios.browser_settings import with_browser_settings
from execution.scenarios.checks import capture_for, passes_checks
from execution.scenarios.effects import store_effects
from execution.scenarios.evidence import store_captured, store_outcome
from execution.scenarios.interruptions import close_interrupted, must_stop
from execution.scenarios.learning import Learning
from execution.scenarios.planning import build_plan
from execution.scenarios.results import add_step_results, close_result, steps_of, update_result
from execution.scenarios.retries import fail_or_retry
from execution.scenarios.scripts import script_of
from execution.scenarios.services import ScenarioServices
from execution.scenarios.versions import version_of
from execution.skills import note_widgets, widgets_in
from healing.branches import carry_over_repairs
from healing.models import Heal
from healing.review import auto_apply
from projects.outages import require_room
from recordings.formats.advice import SAFE_TO_RUN
from recordings.problems import blocking


def execute(result: ScenarioResult, task: Task) -> None:
    """Plan the scenario, run it, and give it its verdict."""
    inline, skills = task.inline, Index(result.project)
    with transaction.atomic():
        result.project.lock()
        # A worker that was silent for too long may wake to find that another has been given its task.
        if not hold(task):
            return
        if not update_result(result, status=ScenarioResult.Status.RUNNING, started_at=timezone.now()):
            return
        require_room()
        steps = steps_of(result)
        rows = add_step_results(result, steps)
        scenario = Scenario.objects.of(result.project).filter(results=result).first()
        if scenario is None or not steps:
            close_result(result, Verdict.FAIL, rca_class=Cause.DATA_ISSUE, error="The scenario has no steps any more.")
            return
        problem = open_problem(scenario, before_running=False)
        if problem and (fatal := open_problem(scenario, before_running=True)):
            close_result(result, Verdict.FAIL, rca_class=Cause.DATA_ISSUE, error=fatal)
            return
        result.steps.filter(position=0).update(status=StepResult.Status.RUNNING)
        plan = with_own_base_url(
            build_plan(result.run, scenario, steps, inline=inline), scenario, result.run.variables, inline=inline
        )
        try:
            plan = with_browser_settings(plan, result.run.settings, inline=inline)
        except StepFailed as failure:
            close_result(result, Verdict.FAIL, rca_class=failure.cause, error=failure.message)
            return
        update_result(result, script=script_of(scenario, steps, plan), version=version_of(scenario, plan))
        decision = decide(result.run, scenario, steps, plan)
        others_follow = result.run.results.filter(status=ScenarioResult.Status.QUEUED).exists()

    plan = replace(
        plan,
        login=decision.login,
        second_factor_seconds=result.run.settings.person_timeout_seconds,
        widgets=widgets_in(skills),
        capture=capture_for(skills, plan.capture),
        others_follow=others_follow,
    )
    _play(ScenarioServices(result, plan, rows, decision, inline=inline), skills, problem)

    if not all(step.placed for step in steps if step.element_id):
        with transaction.atomic():
            result.project.lock()
            rearrange(scenario)


def with_own_base_url(plan: Plan, scenario: Scenario, given: Collection[str], *, inline: bool) -> Plan:
    """Take the base URL from the variable that the test's file names, unless the run has its own."""
    name = scenario.source_recording.base_url_variable if scenario.source_recording else ""
    url = (os.environ.get(name) if inline and name not in given else None) or plan.variables.get(name)
    return replace(plan, base_url=url, default_base_url=url) if url and not plan.base_url else plan


def open_problem(scenario: Scenario, *, before_running: bool) -> str | None:
    """Return the problem of the scenario's recording that keeps it from passing, if it has one.

    Running a test with a statement left out could do harm as well, so most problems keep it from starting.
    """
    harmless = SAFE_TO_RUN if before_running else ()
    problem = blocking(scenario.test).exclude(message__in=harmless).first() if scenario.test else None
    if problem is None:
        return broken_call(scenario)
    return f"{problem.recording}, line {problem.line}: {problem.message} {problem.remedy}"


def _play(services: ScenarioServices, skills: Index, problem: str | None) -> None:
    """Run the steps and store their outcomes. With a `problem`, the scenario fails even if they pass."""
    # Playwright is slow to import, and only a process that runs a scenario needs it.
    from engine.browser.thread import browser_version, play
    from engine.locate.healing.healer import Healer
    from healing.second_opinion import choose

    result, plan, rows = services.result, services.plan, services.rows
    claude = Claude.from_environment(use_claude=result.project.settings.use_claude)
    healer = Healer(partial(choose, claude) if claude else None)
    learning = Learning(result)
    outcomes: list[Outcome] = []

    def should_stop() -> bool:
        if outcomes and outcomes[-1].in_teardown:
            limits.waiting()  # A teardown has a time limit of its own.
        return must_stop(result)

    try:
        services.begin_mail()
        for outcome in play(plan, healer, should_stop, services):
            if isinstance(outcome, Captured):
                store_captured(result, outcome)
                continue
            if isinstance(outcome, ScenarioEffects):
                store_effects(result, plan, rows, outcome)
                continue
            if isinstance(outcome, Proved):
                learning.add_proof(rows[outcome.index], plan.steps[outcome.index], outcome)
                continue
            if not outcomes and not result.run.browser_version:
                _note_browser(result, browser_version())
            outcomes.append(outcome)
            if outcome.reused:
                services.store_reused(outcome)
            else:
                store_outcome(result, rows[outcome.index], plan.steps[outcome.index], outcome)
                learning.add(rows[outcome.index], plan.steps[outcome.index], outcome)
    except StepFailed as error:
        # There was no browser to run in, which says nothing of the test.
        retried_in_outage(close_result)(result, Verdict.FAIL, rca_class=error.cause, error=error.message, is_fault=True)
        return
    finally:
        services.mail.close()
        if claude:
            retried_in_outage(store_usage)(result.project, result.run.req_id, claude, result_id=result.pk)

    learning.store()
    retried_in_outage(note_widgets)(skills, outcomes)
    failure = next((outcome.failure for outcome in outcomes if outcome.failure), None)
    if failure and (_was_cut_short(outcomes) or failure.cause is Cause.ENV_FAULT) and must_stop(result):
        # The signal that stops a run may reach its browser first, and a teardown may miss what was never made.
        retried_in_outage(close_interrupted)(result)
    elif failure:
        retried_in_outage(fail_or_retry)(result, plan, outcomes, inline=services.inline)
        if claude:
            add_opinion(result, plan, claude)
    elif len(outcomes) < len(rows):
        retried_in_outage(close_interrupted)(result)
    elif problem:
        retried_in_outage(close_result)(result, Verdict.FAIL, rca_class=Cause.DATA_ISSUE, error=problem)
    elif retried_in_outage(passes_checks)(result, skills, lambda: must_stop(result)):
        _pass(result)


def _was_cut_short(outcomes: list[Outcome]) -> bool:
    """Say whether steps were passed over before the first failure."""
    return next(outcome.index != position for position, outcome in enumerate(outcomes) if outcome.failure)


@retried_in_outage
def _note_browser(result: ScenarioResult, version: str) -> None:
    Run.objects.of(result.project).filter(pk=result.run_id).update(browser_version=version[:40])


@retried_in_outage
def _pass(result: ScenarioResult) -> None:
    used = Heal.objects.of(result.project).filter(results__result=result, results__changed=False)
    branch = branch_of(result.run, result.scenario)
    auto_apply(result.run.settings, used.filter(status=Heal.Status.PENDING, branch=branch).distinct())
    carry_over_repairs(Heal.objects.of(result.project).filter(pk__in=result.steps.values("repair"), branch=branch))
    close_result(result, Verdict.PASS)
