"""Rewrites Playwright's trace zip without what is private. What is not understood is left out."""

import io
import json
from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack
from itertools import chain
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from engine.evidence.traces.events import scrub_events
from engine.evidence.traces.masking import TraceMasker
from engine.evidence.traces.network import Bodies, credentials_in, scrub_exchange


def scrub_trace(
    raws: Sequence[Path], secrets: Collection[str], words: Collection[str] = (), telling: Collection[str] = ()
) -> bytes:
    """Return the traces of a scenario's browser contexts as one, with everything private masked.

    `words` are private texts that are not secrets, and so are looked for only as the page showed them. `telling` are
    the secrets to mask within other text, even if they are weak.
    """
    scrubbed = io.BytesIO()
    with ExitStack() as opened, ZipFile(scrubbed, "w", ZIP_DEFLATED) as target:
        sources = [opened.enter_context(ZipFile(raw)) for raw in raws]
        exchanges = [[event["snapshot"] for event in _read(source, "trace.network")] for source in sources]
        masker = TraceMasker({*secrets, *credentials_in(chain.from_iterable(exchanges))}, words, telling)
        for number, source in enumerate(sources):
            # The trace viewer shows all the traces of one zip on one timeline.
            stem, bodies = f"{number}-trace" if number else "trace", Bodies(source, target, masker)
            snapshots = (scrub_exchange(each, masker, bodies) for each in exchanges[number])
            network = ({"type": "resource-snapshot", "snapshot": snapshot} for snapshot in snapshots)
            target.writestr(f"{stem}.network", _written(network))
            target.writestr(f"{stem}.trace", _written(scrub_events(_read(source, "trace.trace"), masker, bodies)))
    return scrubbed.getvalue()


def _read(source: ZipFile, name: str) -> Iterator[dict[str, Any]]:
    with source.open(name) as lines:
        yield from (json.loads(line) for line in lines if line.strip())


def _written(events: Iterator[dict[str, Any]]) -> str:
    return "".join(json.dumps(event, separators=(",", ":")) + "\n" for event in events)
