"""Writes a locator for a discovered element. It says what the person said, so that it goes on meaning that."""

import re
from collections.abc import Iterator
from itertools import islice, product

from engine import probe
from engine.locate.candidates import Candidate, Wording, way_into
from engine.locate.discovery.sweeps import Details, Match, Scope, Sweep
from engine.locate.discovery.usage import TEXTS
from engine.locate.locator_forms import Parts, bare_phrasings, is_stable, path_in_record
from engine.model.fragility import quoted_text
from engine.model.literals import as_name
from engine.model.locators import ByRole, ByText, Described, Filter, Locator, Nth, chain, selector
from engine.model.mentions import escaped, whole_numbers
from engine.model.snapshots import ElementSnapshot
from engine.model.unique_values import names_in, reading_variables
from engine.model.values import Pattern, plain

KINDS = ("role", "label", "text", "test_id", "css", "xpath")
"""Words come first here, whatever a heal prefers: a test id would go on matching a button that now says otherwise."""
SHOWN = Filter(kind="filter", visible=True)
MAX_TRIES = 40


async def locator_for(sweep: Sweep, match: Match, *, reads_text: bool) -> Locator | None:
    """Return None where only the description can say it, as with "the last row"."""
    details = await match.details()
    candidate = Candidate(match.session, match.frame, match.number, details.snapshot)
    *regions, wanted = sweep.parts
    if len(details.scopes) != len(regions):
        regions = []  # They hold its frame.
    named = [*zip(regions, details.scopes, strict=False), *([(wanted, details.itself)] if details.itself else [])]
    if any(_says_more(scope, region) for region, scope in named):
        return None
    names = names_in(tuple(regions))
    phrasings = product(*map(_scope_phrasings, regions, details.scopes))
    scopes = [tuple(reading_variables(part, names) for part in sum(each, ())) for each in phrasings]
    endings: list[Parts] = [(), (SHOWN,)] if wanted.index is None else [(SHOWN, Nth(kind="nth", index=wanted.index))]
    is_shown_text = wanted.noun in TEXTS and sweep.strategy == "text" and not details.snapshot.can
    if wanted.index is None and (is_shown_text or len(sweep.matches) > 1):
        endings = [(SHOWN, Nth(kind="nth", index=0))]
    own = list(dict.fromkeys(_own_phrasings(wanted, details, reads_text=reads_text)))
    for scope, ending, parts in islice(product(scopes, endings, own), MAX_TRIES):
        if await candidate.is_singled_out_by((*scope, *parts, *ending)):
            return chain(*await way_into(match.frame), *scope, *parts, *ending)

    is_in_record = any(scope.is_record for scope in details.scopes)
    if is_in_record or not wanted.name or wanted.noun == "text" or any(p.index is not None for p in sweep.parts):
        return None
    is_captioned = _letters(plain(wanted.name)) in _letters(details.snapshot.words)
    # A place in a list would go on matching when another item has taken it.
    is_listed = details.snapshot.record or details.snapshot.role in ("row", "listitem")
    kinds = (*(KINDS if is_captioned else ("test_id", "css")), *(() if is_listed else ("structure",)))
    return await candidate.locator(kinds, Wording(by_own_text=not reads_text))


async def for_now(matches: list[Match]) -> Locator:
    """Return a locator that counts its way to the matches in the first one's frame. It holds only for this moment."""
    if not matches:
        return chain(selector(":not(*)"))
    frame = matches[0].frame
    numbers = [match.number for match in matches if match.frame is frame]
    paths = await probe.ask(frame, "structures", max(numbers) + 1)
    return chain(*await way_into(frame), selector(", ".join(paths[number] for number in numbers)))


def _own_phrasings(wanted: Described, details: Details, *, reads_text: bool) -> Iterator[Parts]:
    snapshot = details.snapshot
    if details.itself:
        yield from _scope_phrasings(wanted.model_copy(update={"index": None}), details.itself)
    elif not wanted.name:
        if snapshot.role:
            yield (ByRole(kind="role", role=snapshot.role),)
    elif wanted.noun == "text" and not snapshot.can:
        yield (ByText(kind="text", text=_mention(plain(wanted.name))),)
    else:
        yield from _named_phrasings(plain(wanted.name), snapshot, reads_text=reads_text)
        if snapshot.slot and details.scopes and details.scopes[-1].is_record:
            yield (selector(f":scope > {path_in_record(snapshot)}"),)


def _named_phrasings(name: str, snapshot: ElementSnapshot, *, reads_text: bool) -> Iterator[Parts]:
    """Those that say just the name come first. Words beside it, such as a price, a count or a value, may change."""
    usual = [part for kind in KINDS for part in bare_phrasings(snapshot, kind, not reads_text)]
    said = {part: _letters(quoted_text(part)) for part in usual if not isinstance(part, ByRole) or part.name}
    yield from ((part,) for part, words in said.items() if words == _letters(name))
    yield (ByText(kind="label", text=Pattern(source=f"^{escaped(name)}$", flags=("i",))),)
    if snapshot.role and re.fullmatch(r"[\s(\d+)]+", snapshot.name[len(name) :]) and not reads_text:
        counted = Pattern(source=f"^{escaped(snapshot.name[: len(name)])}[\\s(\\d+)]*$")
        yield (ByRole(kind="role", role=snapshot.role, name=counted),)
    if _letters(name) in _letters(snapshot.text) and snapshot.can and snapshot.tag.isalnum():
        holder = ByRole(kind="role", role=snapshot.role) if snapshot.role else selector(snapshot.tag)
        yield holder, Filter(kind="filter", has=chain(_naming(name, snapshot.text)))
    yield from ((part,) for part, words in said.items() if _letters(name) in words)
    yield from ((part,) for part, words in said.items() if not words)
    if snapshot.type in ("password", "email", "search"):
        yield (selector(f"input[type={snapshot.type}]"),)


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text.casefold()) or text


def _says_more(scope: Scope, region: Described) -> bool:
    """Whether the page has other words for the region. They may change, and a part of them would match others too."""
    return bool(region.name) and _letters(as_name(region.name)) != _letters(scope.text or scope.name)


def _scope_phrasings(region: Described, scope: Scope) -> list[Parts]:
    if not re.fullmatch(r"[\w-]+", scope.tag):
        return []
    boxes: list[Parts] = [(ByRole(kind="role", role=scope.role),)] if scope.role else []
    boxes.append((selector(f"{scope.tag}.{scope.style}" if is_stable(scope.style) else scope.tag),))
    if region.index is not None:
        is_row = scope.tag == "tr" and not region.name
        return [(selector("tbody > tr:has(td)"), Nth(kind="nth", index=region.index))] if is_row else []
    if not region.name:
        return boxes
    naming = Filter(kind="filter", has=chain(ByText(kind="text", text=scope.text or scope.name, exact=True)))
    titled = scope.role and scope.name and not scope.is_record
    named: list[Parts] = [(ByRole(kind="role", role=scope.role, name=scope.name, exact=True),)] if titled else []
    return [*named, *((*box, naming) for box in boxes)]


def _naming(said: str, shown: str) -> ByText:
    """The rest of a longer text, such as "Ada, 2 minutes ago", may change."""
    if said.casefold() == shown.casefold():
        return ByText(kind="text", text=shown, exact=True)
    return ByText(kind="text", text=_mention(said))


def _mention(text: str) -> Pattern:
    before, after = (r"\b" if re.match(r"\w", end, re.ASCII) else "" for end in (text[:1], text[-1:]))
    return Pattern(source=before + whole_numbers(text).source + after, flags=("i",))
