"""The process of a suite's command, which gets each request to stop exactly once and leaves no process behind."""

import os
import signal
import socket
import subprocess
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from shutil import which

import psutil

from pacts_web.serving.signals import stop_signals
from projects.errors import Refused

POLL_SECONDS = 1
LEFTOVER_SECONDS = 3
SIGNAL_STATUS = 128


class SuiteProcess:
    def __init__(self) -> None:
        self.is_interrupted = False
        self._process: subprocess.Popen[bytes] | None = None
        self._descendants: set[psutil.Process] = set()
        self._shares_terminal = _is_in_foreground()
        """Then Ctrl-C reaches it by itself. Otherwise it has a process group of its own, which we signal."""

    @contextmanager
    def running(self, command: Sequence[str], environment: Mapping[str, str], *, keeps_stdout: bool) -> Iterator[None]:
        """Start the command, and pass signals on to it. Our handlers come first, so it inherits no ignored signal."""
        before = {number: signal.signal(number, self._receive) for number in stop_signals()}
        try:
            self._process = self._start(command, environment, keeps_stdout=keeps_stdout)
            yield
        finally:
            for number, handler in before.items():
                signal.signal(number, handler)

    def _start(
        self, command: Sequence[str], environment: Mapping[str, str], *, keeps_stdout: bool
    ) -> subprocess.Popen[bytes]:
        try:
            return subprocess.Popen(
                [which(command[0], path=environment.get("PATH")) or command[0], *command[1:]],
                env=environment,
                stdout=None if keeps_stdout else sys.stderr,
                start_new_session=not self._shares_terminal,
            )
        except OSError as error:
            raise Refused(f"The command {command[0]} cannot be started: {error.strerror}.") from None

    def _receive(self, number: int, frame: object) -> None:
        has_ended = self._process is not None and self._process.returncode is not None
        if self._process is None or (has_ended and self.is_interrupted):
            raise KeyboardInterrupt
        if has_ended:
            self.is_interrupted = True
        else:
            self._stop(number, was_delivered=self._shares_terminal and number == signal.SIGINT)

    def _stop(self, number: int = signal.SIGINT, *, was_delivered: bool = False) -> None:
        assert self._process is not None
        self.is_interrupted = True
        with suppress(psutil.Error):
            self._descendants.update(psutil.Process(self._process.pid).children(recursive=True))
        with suppress(OSError):
            if not self._shares_terminal:
                os.killpg(self._process.pid, number)
            elif not was_delivered:
                self._process.send_signal(number)

    def wait(self, must_stop: Callable[[], bool]) -> int:
        """Return the command's exit status, as a shell gives it."""
        assert self._process is not None
        while True:
            with suppress(subprocess.TimeoutExpired):
                status = self._process.wait(POLL_SECONDS)
                break
            if not self.is_interrupted and must_stop():
                self._stop()
        if self.is_interrupted:
            self._end_leftovers()
        return status if status >= 0 else SIGNAL_STATUS - status

    def _end_leftovers(self) -> None:
        """A browser is in a process group of its own, and outlives a runner that a signal has ended."""
        for process in psutil.wait_procs(self._descendants, LEFTOVER_SECONDS)[1]:
            with suppress(psutil.Error):
                process.kill()


@dataclass(frozen=True)
class Suite:
    """A command that is running with the shims, and the socket and token by which those reach the bridge."""

    process: SuiteProcess
    listener: socket.socket
    token: str


def _is_in_foreground() -> bool:
    if os.name != "posix":
        return True
    with suppress(OSError), open("/dev/tty", "rb", buffering=0) as terminal:  # noqa: PTH123
        return os.tcgetpgrp(terminal.fileno()) == os.getpgrp()
    return False
