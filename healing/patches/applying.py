"""Carries a plan's edits over to the files as they are now, and writes the difference as a diff."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from difflib import unified_diff

from engine.redact.redaction import MASK
from healing.patches.planning import Change, HealedUse, PatchPlan, Skip
from healing.patches.statements import BOM, LINE_END, Statement
from healing.patches.syntax import Edit, Unpatchable, edited

CHANGED = "The line has changed since it last ran."


@dataclass(frozen=True)
class FilePatch:
    path: str
    before: str
    after: str
    heals: frozenset[int]

    @property
    def diff(self) -> str:
        """A unified diff with no `diff --git` line, so that git reads its paths from the folder that it is run in."""
        before, after = (re.findall(r"[^\n]*\n|[^\n]+", text) for text in (self.before, self.after))
        lines = unified_diff(before, after, _quoted(f"a/{self.path}"), _quoted(f"b/{self.path}"))
        return "".join(line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in lines)


@dataclass(frozen=True)
class Patch:
    files: list[FilePatch]
    skips: list[Skip]


def make_patch(uses: Sequence[HealedUse], read: Callable[[str], str]) -> Patch:
    """`read` returns the text of the file at a path, or raises `Unpatchable`."""
    plan = PatchPlan(uses)
    while True:
        edits: dict[str, list[tuple[Change, list[Edit]]]] = defaultdict(list)
        refused: dict[Statement, str] = {}
        for change in plan.changes:
            path = change.statement.site.path
            try:
                made = _edits_in(read(path), change)
                edited(read(path), [*made, *(edit for _, earlier in edits[path] for edit in earlier)])
                edits[path].append((change, made))
            except Unpatchable as error:
                refused[change.statement] = str(error)
        if not refused:
            break
        plan.leave_out(refused)
    files = []
    for path, changes in edits.items():
        after = edited(read(path), (edit for _, made in changes for edit in made))
        heals = frozenset(heal for change, made in changes if made for heal in change.heals)
        files += [FilePatch(path, read(path), after, heals)] if heals else []
    return Patch(files, plan.skips)


def _edits_in(text: str, change: Change) -> list[Edit]:
    """Return the change as edits of the file. There are none if the file has it already."""
    site = change.statement.site
    found, patched = _find(text, change.statement), list(_matches(text, change.after))

    def distance(match: re.Match[str]) -> int:
        return abs(_line_of(match) - site.first_line)

    if any(distance(each) == 0 for each in patched):
        return []
    if found is None:
        stands_there = any(distance(each) == 0 for each in _matches(text, site.text))
        if not stands_there and (patched or _essence(change.after) in _essence(text)):
            return []
        raise Unpatchable(CHANGED)
    edits = [edit for edit in change.edits if not _is_added_already(text[: found.start()], edit)]
    # Another heal may have given some other line the text that this one had.
    if any(edit.end for edit in edits) and any(distance(each) < distance(found) for each in patched):
        return []
    line_end = re.search(LINE_END, text[found.start() :]) or re.search(LINE_END, text)
    return [_carried_over(edit, site.text, found, line_end[0] if line_end else "\n") for edit in edits]


def _find(text: str, statement: Statement) -> re.Match[str] | None:
    """Find the statement even if it has moved, unless the file has gained or lost one that reads the same."""
    site, matches = statement.site, list(_matches(text, statement.site.text))
    if len(matches) == site.occurrences > site.occurrence:
        return matches[site.occurrence]
    return next((each for each in matches if MASK in site.text and _line_of(each) == site.first_line), None)


def _pieces(statement: str) -> list[str]:
    """Split the text around what may be otherwise in the file: line ends and masked secrets."""
    return re.split(f"(\n|{MASK})", statement)


def _matches(text: str, statement: str) -> Iterator[re.Match[str]]:
    special = {"\n": f"(?>{LINE_END})", MASK: r"[^\r\n]+?"}
    groups = "".join(f"({special.get(piece) or re.escape(piece)})" for piece in _pieces(statement))
    return re.finditer(rf"(?:(?<![^\r\n])|(?<=\A{BOM})){groups}(?![^\r\n])", text)


def _line_of(match: re.Match[str]) -> int:
    return len(re.findall(LINE_END, match.string[: match.start()])) + 1


def _carried_over(edit: Edit, statement: str, found: re.Match[str], line_end: str) -> Edit:
    def in_file(position: int) -> int:
        for group, piece in enumerate(_pieces(statement), 1):
            if position <= len(piece) and piece not in ("\n", MASK):
                return found.start(group) + position
            if (position := position - len(piece)) < 0:
                break
        raise Unpatchable("The part that changed holds a secret.")

    if MASK in edit.text:
        raise Unpatchable("The part that changed holds a secret.")
    return Edit(in_file(edit.start), in_file(edit.end), edit.text.replace("\n", line_end))


def _is_added_already(text_before: str, edit: Edit) -> bool:
    return edit.end == 0 and _essence(text_before).endswith(_essence(edit.text))


def _essence(code: str) -> str:
    """Leave out what a formatter may have changed since the code was patched in."""
    return re.sub(r"""[\s"',;()]""", "", code)


def _quoted(path: str) -> str:
    """Quote a path as git does."""
    if re.fullmatch(r"[!#-\[\]-~]+", path):
        return path
    return '"' + "".join(chr(b) if 32 <= b < 127 and b not in b'"\\' else f"\\{b:03o}" for b in path.encode()) + '"'
