"""A look, prepared for comparing."""

from functools import cached_property
from urllib.parse import urlsplit

from engine.fragility import is_generated
from engine.looks import Look
from healing.words import gist, handle_words, tokens

FIELD_ABILITIES = frozenset(("fill", "tick", "choose", "file"))


class Traits:
    def __init__(self, look: Look, *, blind_to_text: bool = False) -> None:
        """With `blind_to_text`, what the element itself says is not seen at all."""
        self.look = look
        self.is_field = bool(FIELD_ABILITIES & set(look.can))
        self.is_control = bool(look.can)
        if blind_to_text:
            names = [look.label]
        elif self.is_field:
            names = [look.name, look.label, look.placeholder, look.title]
        else:
            names = [look.name, look.text, look.title]
        self.names = [name for name in dict.fromkeys(names) if name]
        # A symbol such as ✕ is a name only when there is no other.
        self.name = next((name for name in self.names if any(map(str.isalnum, name))), "".join(self.names[:1]))

    @cached_property
    def kind(self) -> str:
        can = self.look.can
        return next((ability for ability in ("file", "tick", "choose", "fill", "click") if ability in can), "text")

    @cached_property
    def handles(self) -> dict[str, str]:
        """What a developer called it."""
        look = self.look
        field = f"{look.field} {look.value}".strip() if look.field and self.kind in ("tick", "click") else look.field
        named = {"test id": look.test_id, "id": look.id, "name attribute": field}
        return {kind: name for kind, name in named.items() if name and (kind != "id" or not is_generated(name))}

    @cached_property
    def handle_words(self) -> frozenset[str]:
        return frozenset(word for name in self.handles.values() for word in handle_words(name))

    @cached_property
    def address(self) -> str:
        """The link's target, without what differs between two ways of writing one address."""
        try:
            parts = urlsplit(self.look.href)
        except ValueError:
            return self.look.href
        path = parts.netloc.removeprefix("www.") + parts.path.rstrip("/")
        return (
            (path or "/" * bool(parts.path))
            + (f"?{parts.query}" if parts.query else "")
            + (f"#{parts.fragment}" if parts.fragment else "")
        )

    @cached_property
    def address_words(self) -> frozenset[str]:
        return handle_words(self.address) - {"com", "html", "php", "index"}

    @cached_property
    def classes(self) -> frozenset[str]:
        return _class_words(self.look.classes)

    @cached_property
    def parents(self) -> frozenset[str]:
        return _class_words(self.look.parents)

    @cached_property
    def anchors(self) -> frozenset[str]:
        return _class_words(self.look.anchors)

    @cached_property
    def data(self) -> frozenset[str]:
        return frozenset(self.look.data)

    @cached_property
    def near(self) -> frozenset[str]:
        return gist(self.look.near)

    @cached_property
    def record(self) -> list[tuple[str, ...]]:
        return [tokens(piece) for piece in self.look.record]

    @cached_property
    def record_words(self) -> frozenset[str]:
        return frozenset(word for piece in self.record for word in piece)

    @cached_property
    def form(self) -> frozenset[str]:
        """The words of the other fields in its form."""
        own = self.handle_words | gist(self.name) if self.is_field else frozenset()
        return frozenset(word for field in self.look.form for word in handle_words(field)) - own

    @cached_property
    def context(self) -> frozenset[str]:
        """Every word that says where it is."""
        look = self.look
        return gist(f"{look.group} {look.section} {look.column}") | self.near | self.record_words | self.anchors

    @cached_property
    def steps(self) -> list[str]:
        return self.look.path.split("/")

    def wraps(self, other: "Traits") -> bool:
        return bool(self.look.path) and other.look.path.startswith(self.look.path + "/")


def _class_words(names: tuple[str, ...]) -> frozenset[str]:
    return frozenset(word for name in names if not is_generated(name) for word in handle_words(name) or (name,))
