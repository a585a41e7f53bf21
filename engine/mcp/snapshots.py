"""Finds a described element by role and name in the MCP server's snapshot of the page."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass

from engine.model.locators import DESCRIBED_ROLES, ByRole, Described, Frame, Locator, Part
from engine.model.values import Variables, resolve

LINE = re.compile(r"""( *)- ('?)([a-z]+)(?: ("(?:\\.|[^"\\])*"))?""")
FILLED = {"textbox", "searchbox", "combobox", "spinbutton"}
TICKED = {"checkbox", "radio", "switch", "menuitemcheckbox", "menuitemradio"}
PRESSED = {"button", "link", "tab", "menuitem", "option", "treeitem", *TICKED}
ROLES_BY_NEED = {
    "fill": FILLED,
    "input": FILLED | {"slider", "listbox"},
    "tick": TICKED,
    "choose": {"combobox", "listbox"},
    **dict.fromkeys(("click", "point"), PRESSED | FILLED),
    "control": PRESSED | FILLED | {"slider", "listbox"},
    **dict.fromkeys(("any", "sight", "absence"), PRESSED | FILLED | {"slider", "listbox", "heading", "img"}),
}


@dataclass(frozen=True)
class Node:
    """A line of the snapshot. What follows its name, such as a typed password, is not kept."""

    role: str
    name: str
    around: tuple["Node", ...]

    def fits(self, part: Described, variables: Variables) -> bool:
        wanted = str(resolve(part.name, variables))
        is_named = wanted.casefold().split() == self.name.casefold().split() if wanted else part.noun in DESCRIBED_ROLES
        return is_named and DESCRIBED_ROLES.get(part.noun, self.role) == self.role

    @property
    def part(self) -> Part:
        return ByRole(kind="role", role=self.role, name=self.name or None, exact=bool(self.name))


def nodes(snapshot: str) -> Iterator[Node]:
    stack: list[tuple[int, Node]] = []
    for line in snapshot.partition("```yaml\n")[2].split("\n"):
        if found := LINE.match(line):
            indent, quoted, role, name = found.groups()
            stack = [entry for entry in stack if entry[0] < len(indent)]
            name = json.loads(name.replace("''", "'") if quoted else name, strict=False) if name else ""
            node = Node(role, name, tuple(each for _, each in stack))
            stack.append((len(indent), node))
            yield node


def locators_for(snapshot: str, parts: list[Described], need: str, variables: Variables) -> list[Locator]:
    """Return a locator for each element that has just that name, can take the step, and is in the named regions."""
    *regions, wanted = parts
    found = []
    for node in nodes(snapshot):
        if node.name and node.role in ROLES_BY_NEED.get(need, ()) and node.fits(wanted, variables):
            outside = iter(node.around)
            scopes = [next((each for each in outside if each.fits(region, variables)), None) for region in regions]
            if all(scopes):
                frames = [Frame(kind="any_frame")] * any(each.role == "iframe" for each in node.around)
                found.append(Locator(parts=(*frames, *(each.part for each in scopes if each), node.part)))
    return found
