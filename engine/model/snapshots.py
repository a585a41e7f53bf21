"""What an element looks like, in enough detail to find it again once its locator has broken."""

import hashlib
import re
from dataclasses import dataclass
from typing import Annotated

from pydantic import AfterValidator, ConfigDict, Field

from engine.model.values import Frozen
from engine.redact.url_hashes import hash_tokens

Quoted = Annotated[str, AfterValidator(hash_tokens)]
"""What a page says, which may be a link with a one-time token in it."""

NUMBER = re.compile(r"\d+")

Box = tuple[float, float, float, float]
"""x, y, width and height."""


class ElementSnapshot(Frozen):
    """One element, as `probe/describe.js` sees it. What was typed into a field is never part of it."""

    tag: str = ""
    role: str = ""
    name: Quoted = ""
    text: Quoted = ""
    lead: Quoted = ""
    """Its name without a badge or a description."""
    label: str = ""
    placeholder: str = ""
    title: Quoted = ""
    icon: str = ""
    ligature: str = ""
    """A word of its text that an icon font draws as a picture."""

    test_id: str = ""
    id: str = ""
    field: str = ""
    """The `name` attribute."""
    type: str = ""
    value: str = ""
    """The fixed value of a button, checkbox or radio."""
    href: Quoted = ""
    classes: tuple[str, ...] = ()
    data: tuple[str, ...] = ()
    options: tuple[tuple[str, str], ...] = ()
    """A <select>'s values and labels."""

    can: tuple[str, ...] = ()
    """Any of click, submit, fill, tick, choose, file and disclose."""
    leaf: bool = False
    """It has text of its own, and is not only a container."""
    emphasised: bool = False
    """It is filled with a strong colour, as a form's main button is."""
    hidden: bool = False
    inert: bool = False
    """Kept from assistive technology, as a copy for measuring is, or whatever lies behind a dialog."""
    disabled: bool = False

    region: str = ""
    """The landmark or dialog around it."""
    group: str = ""
    """The name of its fieldset, form, dialog or panel."""
    section: str = ""
    """The heading that it comes under."""
    form: tuple[str, ...] = ()
    """What the fields of its form are called."""
    anchors: tuple[str, ...] = ()
    """The ids and test ids of its ancestors, nearest first."""
    parents: tuple[str, ...] = ()
    """The classes of its nearest ancestors."""
    record: tuple[Quoted, ...] = ()
    """The other texts of its row, list item or card."""
    record_kind: str = ""
    record_index: int = 0
    record_selector: str = ""
    slot: str = ""
    """Its path inside that record."""
    column: str = ""
    near: Quoted = ""

    path: str = ""
    box: Box | None = None

    @property
    def words(self) -> str:
        """What a person would call it."""
        return self.name or self.label or self.text or self.placeholder or self.title

    @property
    def unheaded_column(self) -> int | None:
        """The number of its column, if it is a value in a row of several and the table has no headers.

        Its `label` is then only the value beside it. In a row of a caption and one value, the label is a true one.
        """
        cell = re.match(r"/td\[(\d+)\]", self.slot)
        if not cell or self.column or self.can or self.record_kind != "row" or len(self.record) < 2:
            return None
        follows_a_value = self.label in self.record and int(cell[1]) > 1
        return int(cell[1]) if follows_a_value or not self.label else None

    @property
    def digest(self) -> str:
        """Identifies the element in its place, however it has moved or been styled."""
        return self._digest_with(self.words, self.group)

    @property
    def picture_key(self) -> str:
        """Changes when a picture of the element would be out of date, which a new date or count does not make it."""
        return self._digest_with(NUMBER.sub("0", self.words), NUMBER.sub("0", self.group))

    def _digest_with(self, words: str, group: str) -> str:
        words = words if self.can else ""
        identity = (self.tag, self.role, words, self.test_id, self.field, self.type, group, self.region, self.path)
        return hashlib.sha256(repr(identity).encode()).hexdigest()[:16]


class PageSnapshot(Frozen):
    path: Quoted = ""
    title: Quoted = ""
    heading: Quoted = ""
    current: tuple[str, ...] = ()
    """Its selected tabs, and the breadcrumbs and links that are marked as the current one."""
    asks_password: bool = False


class Fingerprint(Frozen):
    """An element, and what else was there, so that a lookalike is never mistaken for it later."""

    model_config = ConfigDict(validate_by_name=True, serialize_by_alias=True)

    snapshot: ElementSnapshot = Field(validation_alias="look", serialization_alias="look")
    """Stored fingerprints have it under the key `look`."""
    others: tuple[ElementSnapshot, ...] = ()
    page: PageSnapshot = PageSnapshot()
    open_requests: tuple[str, ...] = ()
    """The keys of the requests that were unanswered while the element was there, so it does not wait on them."""
    digest: str = ""
    """The probe's digest of the element and its surroundings. While that holds, no new fingerprint is taken."""

    def is_current(self, seen: "Fingerprint") -> bool:
        """Say whether storing `seen` in its place would add nothing."""
        if self.digest and self.digest == seen.digest:
            return self.open_requests == seen.open_requests
        return self == seen


@dataclass(frozen=True)
class Photo:
    data: bytes
    """A JPEG or a PNG."""
    width: int
    height: int
    box: Box | None = None
    """Where the element is in the picture."""
