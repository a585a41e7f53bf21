"""Reads and writes the source files of a suite's folder, and nothing outside it."""

import os
import shutil
import tempfile
from contextlib import ExitStack
from pathlib import Path

from engine.model.sources import CallSite
from healing.patches.applying import FilePatch
from healing.patches.statements import SourceFile, is_source
from healing.patches.syntax import Unpatchable

MAX_BYTES = 2**20
NOT_ITS_OWN = {"node_modules", "site-packages", "dist-packages", ".git"}


class SuiteFolder:
    """Each file is read once. It needs no database."""

    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        self._texts: dict[str, str] = {}
        self._files: dict[str, SourceFile | None] = {}
        self._sites: dict[tuple[str, int, int], CallSite | None] = {}

    def call_site(self, file: str, line: int, column: int = 0) -> CallSite | None:
        """Describe the call that a stack frame points at, or return None if it is not in a source file here."""
        if file not in self._files:
            try:
                path = self._inside(file).relative_to(self.root).as_posix()
                self._files[file] = SourceFile(path, self.read(path))
            except Unpatchable:
                self._files[file] = None
        if (key := (file, line, column)) not in self._sites:
            source = self._files[file]
            self._sites[key] = source.call_site(line, column) if source else None
        return self._sites[key]

    def read(self, path: str) -> str:
        """Return the file's text with its own line ends and byte order mark."""
        if path not in self._texts:
            file = self._inside(path)
            if file != self.root / path or Path(path).is_absolute():
                raise Unpatchable("Its path leads through a link, or out of the suite's folder.")
            try:
                if file.stat().st_size > MAX_BYTES:
                    raise Unpatchable(f"Its file is larger than {MAX_BYTES // 2**20} MB.")
                self._texts[path] = file.read_bytes().decode()
            except UnicodeDecodeError:
                raise Unpatchable("Its file is not UTF-8 text.") from None
            except OSError as error:
                raise Unpatchable(f"Its file cannot be read: {error.strerror}.") from None
        return self._texts[path]

    def write(self, patches: list[FilePatch]) -> None:
        """Replace each file whole. All are written beside their files first, so that a full disk changes none."""
        with ExitStack() as drafts:
            ready = {}
            for patch in patches:
                file = self._inside(patch.path)
                if not os.access(file, os.W_OK):
                    raise Unpatchable(f"{patch.path} is read-only.")
                handle, name = tempfile.mkstemp(dir=file.parent, prefix=".pacts-")
                drafts.callback(Path(name).unlink, missing_ok=True)
                with os.fdopen(handle, "wb") as draft:
                    draft.write(patch.after.encode())
                shutil.copymode(file, name)
                if file.read_bytes() != patch.before.encode():
                    raise Unpatchable(f"{patch.path} has just changed.")
                ready[file] = Path(name)
            for file, written in ready.items():
                written.replace(file)
        self._texts.clear()

    def _inside(self, path: str) -> Path:
        try:
            file = Path(os.path.realpath(self.root / path))
            is_file = file.is_file()
        except (OSError, ValueError):
            raise Unpatchable("Its path is not valid.") from None
        if not file.is_relative_to(self.root) or NOT_ITS_OWN.intersection(file.relative_to(self.root).parts):
            raise Unpatchable("Its file is not in the suite's folder.")
        if not is_file or not is_source(file.name):
            raise Unpatchable("There is no such source file here. Is this the suite's folder?")
        return file
