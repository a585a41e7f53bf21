"""Scrubs a trace's calls, logs, console and snapshots of the DOM."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from engine import probe
from engine.evidence.traces.masking import PRIVATE_KEY, TraceMasker, mask_json
from engine.evidence.traces.network import Bodies
from engine.redact.redaction import MASK, mask_secrets

Event = dict[str, Any]

OWN_CALLS = re.compile(
    "eval|query|screenshot|screencast|storageState|cookies|addCookies|boundingBox|ariaSnapshot|ownerFrame|frameElement"
    "|getProperty|jsonValue|waitForSelector|isVisible"
    "|fetch|disposeAPIResponse|body|fulfill|rawRe|saveAs"
)
"""How the names begin of the calls by which PACTS looks at a page or passes a body. They carry all that it saw."""
VALUES = ("__playwright_value_", "value")
ADDRESSES = ("href", "action", "formaction")
FOR_RENDERING = ("src", "srcset", "style", "class", "poster", "xlink:href", "d")


def scrub_events(events: Iterable[Event], masker: TraceMasker, bodies: Bodies) -> Iterator[Event]:
    own: set[str] = set()
    for event in events:
        kind = event["type"]
        if kind == "before" and _is_own_call(event):
            own.add(event["callId"])
        if kind == "frame-snapshot":
            # Even those of a call that is left out stay, since later ones refer to them by distance.
            yield event | {"snapshot": _snapshot(event["snapshot"], masker, bodies)}
        elif event.get("callId") not in own and (scrubbed := _event(event, masker)):
            yield scrubbed


def _is_own_call(event: Event) -> bool:
    asks_the_probe = f"{probe.ENGINE}=" in event.get("params", {}).get("selector", "")
    return asks_the_probe or bool(OWN_CALLS.match(event["method"]))


def _event(event: Event, masker: TraceMasker) -> Event | None:
    """Mask only the parts that hold a page's or a step's words, so that ids go on matching."""

    def with_changed(**changes: Any) -> Event:
        return event | {name: mask_json(event[name], change) for name, change in changes.items() if name in event}

    event.pop("stack", None)
    event.get("error", {}).pop("stack", None)
    match event["type"]:
        case "context-options" | "input":
            return with_changed(title=masker.text, options=masker.address)
        case "before":
            return with_changed(
                title=lambda title: mask_secrets(masker.shown(title), masker.secrets), params=masker.value
            )
        case "after":
            return with_changed(error=masker.message, result=masker.value)
        case "log":
            return with_changed(message=masker.message)
        case "console":
            said = {"args": [], "text": MASK if event["text"] in masker.secrets else masker.message(event["text"])}
            return with_changed(location=masker.address) | said
        case "event":
            ids = {name: value for name, value in event.get("params", {}).items() if name.endswith("Id")}
            return event | {"params": mask_json(event.get("params", {}), masker.message) | ids}
    return None


def _snapshot(snapshot: Event, masker: TraceMasker, bodies: Bodies) -> Event:
    sheets = [
        sheet | {"url": masker.text(sheet["url"])} | bodies.kept(sheet, "file", "text/css")
        for sheet in snapshot.get("resourceOverrides", ())
    ]
    masker.note_pieces(list(_texts(snapshot["html"])))
    html = _node(snapshot["html"], masker, "")
    return snapshot | {"frameUrl": masker.address(snapshot["frameUrl"]), "html": html, "resourceOverrides": sheets}


def _texts(node: Any) -> Iterator[str]:
    if isinstance(node, str):
        yield node
    elif isinstance(node[0], str) and node[0] != "STYLE":
        for child in node[2:]:
            yield from _texts(child)


def _node(node: Any, masker: TraceMasker, parent: str) -> Any:
    """Mask a text, a `[tag, attributes, *children]`, or a reference to a node of an earlier snapshot."""
    if isinstance(node, str):
        return {"STYLE": masker.text, "TEXTAREA": masker.value}.get(parent, masker.shown)(node)
    if not isinstance(node[0], str) or len(node) == 1:
        return node
    tag, attributes, *children = node
    scrubbed = {name: _attribute(tag, name, value, masker) for name, value in attributes.items()}
    if tag in ("INPUT", "TEXTAREA", "META") and _holds_a_secret(attributes):
        scrubbed |= {name: MASK for name in (*VALUES, "content") if attributes.get(name)}
    return [tag, scrubbed, *(_node(child, masker, tag) for child in children)]


def _attribute(tag: str, name: str, value: str, masker: TraceMasker) -> str:
    if name in VALUES:
        return masker.value(value)
    if name in ADDRESSES and tag.upper() not in ("LINK", "USE", "IMAGE"):
        return masker.address(value)
    if name in (*FOR_RENDERING, *ADDRESSES) or name.startswith("__playwright"):
        return masker.text(value)
    return MASK if name.startswith("data-") and len(value) > 8 and PRIVATE_KEY.search(name) else masker.shown(value)


def _holds_a_secret(attributes: dict[str, str]) -> bool:
    kind = attributes.get("type", "").lower()
    if kind in ("submit", "button", "checkbox", "radio"):
        return False
    named = " ".join(attributes.get(name, "") for name in ("name", "id", "autocomplete"))
    return kind in ("password", "hidden") or attributes.get("maxlength") == "1" or bool(PRIVATE_KEY.search(named))
