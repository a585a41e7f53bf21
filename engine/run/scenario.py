"""Runs a scenario's steps in a fresh browser context, with all that listens to them."""

import time
from collections.abc import Callable
from contextlib import AsyncExitStack

from playwright.async_api import Browser

from engine.browser.contexts import ContextOptions, ContextPool
from engine.browser.session import Session
from engine.browser.switches import switches
from engine.evidence.step_evidence import StepEvidence
from engine.evidence.step_values import StepValues
from engine.evidence.video_and_trace import VideoAndTrace, raw_traces
from engine.locate.attempts import Healer
from engine.mcp.server import Server
from engine.model.plans import Outcome, Plan, Report
from engine.model.steps import MAIN_TAB
from engine.run.effect_watch import EffectWatch
from engine.run.listeners import HostCheck, Progress
from engine.run.login_reuse import LoginReuse
from engine.run.proving import Proving
from engine.run.sequence import StepSequence, Stop
from engine.run.services import ServiceClient


async def run_scenario(
    browser: Browser,
    contexts: ContextPool,
    plan: Plan,
    healer: Healer,
    report: Callable[[Report], None],
    services: ServiceClient,
    stop: Stop,
) -> None:
    async with AsyncExitStack() as closing:
        closing.enter_context(raw_traces().in_use())
        options = ContextOptions.by(plan, browser)

        async def open_session() -> Session:
            fresh = await contexts.take(options)
            closing.push_async_callback(contexts.release, fresh, wait=not plan.others_follow)
            session = Session(fresh.page.context, plan, fresh.guard, services, fresh.open_another)
            session.adopt_tab(MAIN_TAB, fresh.page)
            return session

        login, started = LoginReuse(plan, services, open_session), time.monotonic()
        session = await login.begin()
        if switches().use_mcp:
            session.mcp = Server(browser, switches(), plan.timeout_ms)
            closing.push_async_callback(session.mcp.stop)
            # Its start must not eat into a step's time.
            if switches().mcp_actions or any(planned.readings for planned in plan.steps):
                await session.mcp.attach(session.tab(MAIN_TAB))
        elif plan.others_follow:
            contexts.prepare(options)
        # Only now, since a saved login is made of cookies and tokens.
        recorder = VideoAndTrace(session, report)
        await recorder.start()
        for index in range(login.skipped):
            took = 0 if index else round((time.monotonic() - started) * 1000)
            report(Outcome(index, duration_ms=took, reused=True))
        effects = EffectWatch(session, report)
        proving = Proving(effects, report)
        progress = Progress(session, report)
        evidence = (StepValues(session), StepEvidence(session))
        listeners = (proving, HostCheck(session), *evidence, effects, recorder, login, progress)
        await StepSequence(proving, healer, listeners, report).run(login.skipped, stop)
