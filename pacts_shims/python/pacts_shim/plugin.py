"""The pytest plugin, which tells the bridge how each test begins and ends."""

from __future__ import annotations

import importlib
import importlib.metadata
import os
import sys
import traceback
from typing import Any

import pytest

from .bridge import LOST, Bridge
from .calls import Caller
from .wrapping import wrap

APIS = ("playwright.sync_api", "playwright.async_api")
OLDEST = (1, 48)


def pytest_configure(config: Any) -> None:
    is_started_by_a_test = "PYTEST_CURRENT_TEST" in os.environ
    if os.environ.get("PACTS_BRIDGE") and not is_started_by_a_test:
        config.pluginmanager.register(Plugin(config, Bridge(os.environ["PACTS_BRIDGE"])), "pacts")


class Plugin:
    def __init__(self, config: Any, bridge: Bridge) -> None:
        self.config, self.bridge = config, bridge
        self._wrapped: set[str] = set()
        self._environment: dict[str, str] = {}
        self._ending: dict[str, Any] = {}
        self._retries: dict[str, int] = {}

    @property
    def _runs_tests(self) -> bool:
        """xdist's controller only hears of its workers' tests."""
        return not self.config.pluginmanager.has_plugin("dsession")

    def pytest_collection_finish(self) -> None:
        self._wrap([name for name in APIS if name in sys.modules] or APIS)

    def _wrap(self, names: Any) -> None:
        for name in set(names) - self._wrapped:
            self._wrapped.add(name)
            try:
                version = importlib.metadata.version("playwright")
                if (2, 0) > tuple(map(int, version.split(".")[:2])) >= OLDEST:
                    wrap(Caller(self.bridge, importlib.import_module(name), is_async="async" in name))
                else:
                    self.bridge.tell(type="unsupported", version=version)
            except ImportError:
                pass  # Then the suite has no Playwright test, which PACTS says at the end.

    def pytest_runtest_logstart(self, nodeid: str, location: Any) -> None:
        if not self._runs_tests:
            return
        self._end()
        self._wrap(name for name in APIS if name in sys.modules)
        file, _, name = nodeid.partition("::")
        retry, path = self._retries.pop(nodeid, 0), str(self.config.rootpath / file)
        test = {"id": f"{os.getpid()} {nodeid}", "file": path, "name": name.replace("::", " › "), "retry": retry}
        self.bridge.test, self.bridge.has_failed, self._ending = test, False, {"status": "passed", "errors": []}
        self.bridge.tell(type="begin", test=test)
        self._send_environment()

    def _send_environment(self) -> None:
        """A fixture may have loaded secrets into it."""
        now = {name: value for name, value in os.environ.items() if name != "PYTEST_CURRENT_TEST"}
        if now != self._environment:
            self._environment = now
            self.bridge.tell(type="environment", environment=now)

    @pytest.hookimpl(hookwrapper=True)
    def pytest_fixture_setup(self, fixturedef: Any) -> Any:
        outer = self.bridge.fixture
        if fixturedef.scope != "function":
            code = getattr(fixturedef.func, "__code__", None)
            self.bridge.fixture = {"file": code.co_filename if code else "", "name": f"Fixture {fixturedef.argname}"}
        yield
        self.bridge.fixture = outer
        self._send_environment()

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self, call: Any) -> Any:
        report = (yield).get_result()
        if report.failed:
            self.bridge.has_failed, self._ending["status"] = True, "failed"
            self._ending["errors"] += (
                _errors(call.excinfo.value) if call.excinfo else [{"message": str(report.longrepr)}]
            )
        elif report.skipped and not self.bridge.has_failed:
            reason = report.longrepr[2] if isinstance(report.longrepr, tuple) else ""
            if hasattr(report, "wasxfail"):
                reason = f"It is expected to fail. {report.wasxfail}"
            self._ending.update(status="skipped", reason=reason)

    def pytest_runtest_logreport(self, report: Any) -> None:
        if report.outcome == "rerun" and self.bridge.test:
            self._retries[report.nodeid] = self.bridge.test["retry"] + 1

    def pytest_runtest_logfinish(self) -> None:
        self._end()

    def _end(self) -> None:
        if self.bridge.test:
            test, self.bridge.test = self.bridge.test, None
            reply = self.bridge.ask(self.bridge.new_id(), type="end", test=test, **self._ending)
            if self._ending["status"] != "passed":
                reply.result()  # PACTS may still want a picture of its page.

    def pytest_keyboard_interrupt(self) -> None:
        self._ending["status"] = "interrupted"
        self._end()

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        if self.bridge.is_lost:
            terminalreporter.write_line(LOST, yellow=True)


def _errors(error: BaseException) -> list[dict[str, Any]]:
    if grouped := getattr(error, "exceptions", None):
        return [each for inner in grouped for each in _errors(inner)]
    frames = [(frame.f_code.co_filename, line, 0) for frame, line in traceback.walk_tb(error.__traceback__)]
    message = "".join(traceback.format_exception_only(type(error), error))
    return [{"message": message, "at": frames[::-1], "is_check": isinstance(error, AssertionError)}]
