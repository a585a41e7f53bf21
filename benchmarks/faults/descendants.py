"""The benchmark's own processes, which are the only ones that it looks at or signals."""

import ctypes
import os
from collections.abc import Container
from contextlib import suppress

import psutil

PR_SET_CHILD_SUBREAPER = 36


def adopt_orphans() -> None:
    """A process whose parent dies then stays our descendant, so a stray cannot hide among other people's browsers."""
    if ctypes.CDLL(None, use_errno=True).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0):
        raise OSError(ctypes.get_errno(), "Orphans cannot be adopted")


def orphans(started: Container[int]) -> list[psutil.Process]:
    """Return the living ones, with their own descendants. The dead are reaped, as init would."""
    found = []
    for child in psutil.Process().children():
        with suppress(psutil.Error, ChildProcessError):
            if child.pid not in started and not os.waitpid(child.pid, os.WNOHANG)[0]:
                found += [child, *child.children(recursive=True)]
    return found


def kill(*processes: psutil.Process) -> None:
    ours = set(psutil.Process().children(recursive=True))
    for process in ours.intersection(processes):
        with suppress(psutil.NoSuchProcess):
            process.kill()


def name_of(process: psutil.Process) -> str:
    try:
        return process.name()
    except psutil.Error:
        return ""
