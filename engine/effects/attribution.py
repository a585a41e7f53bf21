"""Works out each step's effect from a scenario's traffic. Noise is told by comparing steps, not by a list of hosts."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from engine.effects.calls import Sent, path_of
from engine.effects.comparing import Leeway, endpoint_of, is_comparable, is_same
from engine.effects.values import Values
from engine.model.effects import Call, Effect

MOST_WRITES, MOST_READS, MOST_TEXTS, MOST_NOISE = 20, 5, 12, 40


class Shown(NamedTuple):
    """What a page shows at one moment."""

    texts: list[str]
    controls: list[str]
    """Each with its role, its name, its tick and, where it has namesakes, its number among them."""


@dataclass
class Span:
    """The time from one step's input to the next step's, and what happened in it. Checks in between do not end it."""

    index: int = -1
    control: str = ""
    """Equal for steps on one element."""
    caption: str = ""
    is_loading: bool = True
    """A page has begun to load, so what is sent from here on is that page's own doing."""
    url: str = ""
    ended_at_url: str = ""
    is_on_new_record: bool = False
    """Its control's record has a name that is new in this run."""
    entered: str = ""
    sent: list[Sent] = field(default_factory=list)
    downloads: list[str] = field(default_factory=list)
    dialogs: list[str] = field(default_factory=list)
    shown_before: Shown | None = None
    shown_after: Shown | None = None

    @property
    def appeared(self) -> list[str]:
        return (
            _only_in(self.shown_after.texts, self.shown_before.texts) if self.shown_before and self.shown_after else []
        )

    @property
    def went(self) -> list[str]:
        return replace(self, shown_before=self.shown_after, shown_after=self.shown_before).appeared

    @property
    def switched(self) -> list[str]:
        if not self.shown_before or not self.shown_after:
            return []
        before, after = self.shown_before.controls, self.shown_after.controls
        return [f"+ {each}" for each in _only_in(after, before)] + [f"- {each}" for each in _only_in(before, after)]


class Attribution:
    """The spans of one scenario, so far."""

    def __init__(self, spans: Sequence[Span], values: Values) -> None:
        self.spans, self.values = spans, values
        self.calls = {sent: sent.call(values) for span in spans for sent in span.sent}
        writes = [sent for sent in self.calls if sent.is_write]
        self._excluded = {self._endpoint(sent) for sent in writes if sent.is_loading}
        self._controls: dict[str, set[str]] = defaultdict(set)
        for span in spans:
            for sent in _prompted(span):
                self._controls[self._endpoint(sent)].add(span.control)
        self._excluded = self._excluded | {endpoint for span in spans for endpoint in self._reports(span)}
        own = {sent for span in spans for sent in self._own_writes(span)}
        noise = dict.fromkeys(self._endpoint(sent) for sent in writes if sent not in own)
        self.noise = tuple(sorted(noise)[:MOST_NOISE])

    @property
    def all_writes(self) -> list[Call]:
        return [call for sent, call in self.calls.items() if sent.is_write]

    def writes_of(self, span: Span) -> list[Call]:
        return _distinct(self.calls[sent] for sent in self._own_writes(span))

    def reads_of(self, span: Span) -> list[Call]:
        return _distinct(self.calls[sent] for sent in _prompted(span) if not sent.is_write)

    def effect_of(self, span: Span) -> Effect:
        page, led_to = (path_of(url, self.values, with_route=True) for url in (span.url, span.ended_at_url or span.url))
        writes = self.writes_of(span)[:MOST_WRITES]
        reads = [call for call in self.reads_of(span) if is_comparable(call)][:MOST_READS]
        unreadable = {endpoint_of(call) for call in self.reads_of(span) if not is_comparable(call)}
        elsewhere = [
            self.calls[sent]
            for other in self.spans
            if other.index != span.index
            for sent in other.sent
            if other.control != span.control or sent.is_loading or sent.is_unprompted
        ]
        return Effect(
            page=page,
            writes=tuple(writes),
            reads=tuple(reads),
            noise=(*self.noise, *sorted(unreadable)[:MOST_READS]),
            shared=tuple(call for call in (*writes, *reads) if _is_among(call, elsewhere)),
            led_to="" if led_to == page else led_to,
            downloads=self.texts(span.downloads),
            dialogs=self.texts(span.dialogs),
            appeared=self.texts(span.appeared),
            went=self.texts(span.went),
            switched=self.texts(span.switched),
            caption=self.values.of_field("", span.caption),
            entered=span.entered,
        )

    def texts(self, texts: Sequence[str]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(map(self.values.of_text, texts[:MOST_TEXTS])))

    def _own_writes(self, span: Span) -> list[Sent]:
        return [sent for sent in _prompted(span) if sent.is_write and self._endpoint(sent) not in self._excluded]

    def _reports(self, span: Span) -> set[str]:
        """Return the endpoints that only hear of the input, beside a write or a read that does its work."""
        writes = self._own_writes(span)
        working = {self._endpoint(sent) for sent in writes if not self._may_be_a_report(sent, span)}
        if working:
            return set(map(self._endpoint, writes)) - working
        has_led_on = span.ended_at_url not in ("", span.url) or any(map(is_comparable, self.reads_of(span)))
        return {self._endpoint(sent) for sent in writes if sent.kind == "ping" and has_led_on}

    def _endpoint(self, sent: Sent) -> str:
        return endpoint_of(self.calls[sent])

    def _may_be_a_report(self, sent: Sent, span: Span) -> bool:
        """Whether it is a beacon, quotes the control's caption, or goes where every control's input is told."""
        quotes_caption = bool(span.caption) and any(value == span.caption for _, value in sent.payload.pairs)
        clicked = {each.control for each in self.spans if each.control and not each.entered}
        hears_of_all = len(clicked) > 1 and clicked <= self._controls[self._endpoint(sent)]
        return sent.kind != "document" and (sent.kind == "ping" or quotes_caption or hears_of_all)


def _prompted(span: Span) -> list[Sent]:
    return [sent for sent in span.sent if not sent.is_loading and not sent.is_unprompted]


def _is_among(call: Call, others: Iterable[Call]) -> bool:
    return any(call.path == other.path and is_same(call, other, Leeway()) for other in others)


def _distinct(calls: Iterable[Call]) -> list[Call]:
    return list({call.model_dump_json(): call for call in calls}.values())


def _only_in(texts: list[str], others: list[str]) -> list[str]:
    known = set(others)
    return [text for text in texts if text not in known]
