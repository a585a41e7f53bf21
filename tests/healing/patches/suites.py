"""A suite in a folder, and its uses of locators as a run would have reported them."""

import textwrap
from pathlib import Path

from engine.model.locators import Locator
from engine.model.plans import Move, Route
from engine.model.sources import LocatorUse
from healing.patches.applying import make_patch
from healing.patches.folder import SuiteFolder
from healing.patches.planning import HealedUse
from recordings.formats.typed_locator import read_locator


def locator(code):
    return code if isinstance(code, Locator) else read_locator(code)


def route(code, *menus, kind="open"):
    return Route(locator=locator(code), reveal=tuple(Move(kind=kind, locator=locator(each)) for each in menus))


class Suite:
    def __init__(self, root: Path, files: dict[str, str]):
        self.root, self.uses = root, []
        for name, text in files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_bytes(textwrap.dedent(text).lstrip("\n").encode())
        self._first = next(iter(files))

    def site(self, place):
        """A place is a line of the first file, or a path with a line and perhaps a column."""
        return SuiteFolder(self.root).call_site(*((self._first, place) if isinstance(place, int) else place))

    def ran(self, old, built, new=None, *, used=None, test="one"):
        """`built` is one place for all the parts, or a list with one for each."""
        old = locator(old)
        built = built if isinstance(built, list) else [built] * len(old.parts)
        use = LocatorUse(locator=old, built=tuple(map(self.site, built)), used=self.site(used or built[-1]))
        healed = new if new is None or isinstance(new, Route) else route(new)
        self.uses.append(HealedUse(use=use, test=test, heal=healed and len(self.uses) + 1, route=healed))
        return self

    def patch(self):
        return make_patch(self.uses, SuiteFolder(self.root).read)

    def write(self):
        """Apply the patch, see that it leaves nothing more to do, and return the reasons for its skips."""
        patch = self.patch()
        SuiteFolder(self.root).write(patch.files)
        again = self.patch()
        assert (again.files, again.skips) == ([], patch.skips)
        return " ".join(skip.reason for skip in patch.skips)

    def text(self, name=None):
        return (self.root / (name or self._first)).read_bytes().decode()
