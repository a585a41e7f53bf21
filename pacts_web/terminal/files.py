"""Turns the paths on a command line into named files."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from recordings import formats


def named_files(paths: Iterable[Path]) -> dict[Path, str]:
    """Return each file once, in the order given, with the name of its recording.

    A path that leads to no file is kept, so that the import can say what is wrong with it.
    """
    files: dict[str, Path] = {}
    for path in paths:
        for file in list(_within(path)) or [path]:
            files.setdefault(os.path.realpath(file), file)
    # Not resolve(): a link goes by its own name.
    parts = {file: Path(os.path.normpath(file.absolute())).parts for file in files.values()}
    namesakes = defaultdict(list)
    for each in parts.values():
        namesakes[each[-1]].append(each)
    return {file: _shortest_name(own, namesakes[own[-1]]) for file, own in parts.items()}


def _within(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith(".") and name != "node_modules")
        for name in sorted(names):
            if not name.startswith(".") and Path(name).suffix.lower() in formats.SUFFIXES:
                yield Path(parent, name)


def _shortest_name(parts: tuple[str, ...], namesakes: list[tuple[str, ...]]) -> str:
    depth = 1
    while any(other != parts and other[-depth:] == parts[-depth:] for other in namesakes):
        depth += 1
    return "/".join(parts[-depth:])
