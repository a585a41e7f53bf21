"""Reads the source files of a suite's folder, and nothing outside it."""

from pathlib import Path

from engine.model.sources import CallSite


class SuiteFolder:
    """Each file is read once. It needs no database."""

    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        self._lines: dict[Path, list[str]] = {}

    def call_site(self, file: str, line: int, column: int = 0) -> CallSite | None:
        """Describe the call that a stack frame points at, or return None if it is not in a source file here."""
        path = (self.root / file).resolve()
        if not path.is_relative_to(self.root) or not path.is_file():
            return None
        if path not in self._lines:
            self._lines[path] = path.read_text("utf-8-sig", errors="replace").split("\n")
        if not 1 <= line <= len(self._lines[path]):
            return None
        text = self._lines[path][line - 1]
        return CallSite(
            path=path.relative_to(self.root).as_posix(), line=line, column=column, text=text, first_line=line
        )
