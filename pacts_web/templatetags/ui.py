"""Icons, states, numbers and times."""

import re
from datetime import datetime
from functools import lru_cache
from itertools import pairwise
from urllib.parse import urlencode

from django import template
from django.http import QueryDict
from django.templatetags.static import static
from django.utils import timezone
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString

from agents.models import Task
from projects.web.feeds import Feed
from projects.web.wording import duration
from recordings.models import Recording

register = template.Library()
register.filter(duration)

GATE = {"unique": "unique", "visible": "visible", "enabled": "enabled", "stable": "stable", "in_scope": "in scope"}
LOOKS_LIKE = {
    "passed": ("approved", "converted", "completed", "added", "updated", "stable", "fixed"),
    "failed": ("rejected", "refused", "broken"),
    "queued": ("pending", "uploaded", "early"),
    "warning": ("failing", "changed"),
    "running": ("processing",),
    "cancelled": ("partial",),
    "skipped": ("unchanged", "reused", "replaced", "withdrawn"),
}
LOOKS = {state: look for look, states in LOOKS_LIKE.items() for state in states}
TASK_NAMES = {
    "ingestion": "Read the file",
    "deduplication": "Match elements",
    "bdd": "Write the steps",
    "naming": "Suggest names",
    "planning": "Choose tests",
    "execution": "Run a test",
    "digest": "Update trends",
    "publishing": "Publish to git",
    "alert": "Send an alert",
    "chore": "Upkeep",
}
FACET_NAMES = {
    "lane": "test plan",
    "verdict": "result",
    "scenarios": "tests",
    "selectors": "locators",
    "recordings": "files",
}
LONG_WORD = re.compile(r"\S{21,}")
BREAK = re.compile(r"(?<=[/(?&_])(?=[\w\"'])|(?<=[\w)])(?=[.@][^\W\d])")
UNITS = ((86_400, "d"), (3600, "h"), (60, "min"))


@register.simple_tag
@lru_cache(200)
def icon(name: str) -> SafeString:
    return format_html('<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', static("icons.svg"), name)


@register.simple_tag
def state(name: str, word: str = "", quiet: bool = False) -> SafeString:
    """Show a state by icon, word and colour. A quiet one keeps its word for screen readers and the pointer."""
    look, word = LOOKS.get(name, name), word or name.replace("_", " ").capitalize()
    shown = format_html('<span class="sr-only">{}</span>', word) if quiet else word
    return format_html('<span class="state {}" title="{}">{}{}</span>', look, word, icon(look), shown)


@register.simple_tag
def show(feed: Feed) -> SafeString:
    """Render a feed of the frame, whose context must not mix with the page's."""
    return SafeString(feed.render(None, None))


@register.simple_tag
def feeds_query(*feeds: Feed | None) -> str:
    """Return the query by which a socket asks for those of the feeds that the page has."""
    return "&".join(f"feed={feed.address}" for feed in feeds if feed)


@register.simple_tag(takes_context=True)
def current(context: template.RequestContext, url_names: str) -> SafeString:
    """Mark a link as leading to this page, or to the section that it is in."""
    match = context.request.resolver_match
    return SafeString('aria-current="page"' if match and match.url_name in url_names.split() else "")


@register.simple_tag(takes_context=True)
def page_link(context: template.Context, number: int) -> str:
    """Keep the filters of the page. A feed has no request, so it gives any that it has as `query`."""
    query = (
        context["request"].GET.copy()
        if "request" in context
        else QueryDict(urlencode(context.get("query") or {}), mutable=True)
    )
    query["page"] = str(number)
    return f"?{query.urlencode()}"


@register.simple_tag(takes_context=True)
def toggle_link(context: template.RequestContext, name: str, value: str) -> str:
    """Choose this value of a filter or, if it is chosen, none. The other filters stay."""
    given = context.request.GET
    kept = {key: given[key] for key in given if key not in (name, "page")}
    return "?" + urlencode(kept if given.get(name) == value else kept | {name: value})


@register.filter
def look(state: str) -> str:
    return LOOKS.get(state, state)


@register.filter
def spaced(name: str) -> str:
    return name.replace("_", " ")


@register.filter
def breakable(text: object) -> SafeString:
    """Let a long address, file name or locator wrap at its punctuation, and not in the middle of a word."""
    text = str(text)
    breaks = [at.start() for word in LONG_WORD.finditer(text) for at in BREAK.finditer(text, *word.span())]
    return SafeString("<wbr>".join(escape(text[start:end]) for start, end in pairwise([0, *breaks, len(text)])))


@register.filter
def task_name(kind: str) -> str:
    """Say what a kind of task, or a stage of reading a file, does."""
    return TASK_NAMES.get(kind) or spaced(kind).capitalize()


@register.filter
def facet_name(name: str) -> str:
    """Return a page's word for a filter, whose name in the address is the API's."""
    return FACET_NAMES.get(name, name)


@register.filter
def stages(recording: Recording) -> list[tuple[str, str]]:
    """Pair each stage of a conversion with its state."""
    reached = Recording.Stage.values.index(recording.stage)
    states = ["passed"] * reached + [recording.status] + ["pending"] * len(Task.CONVERSION)
    return [(task_name(kind), name) for kind, name in zip(Task.CONVERSION, states, strict=False)]


@register.filter
def gate_points(gate: dict[str, bool]) -> list[tuple[str, bool | None]]:
    return [(word, gate.get(key)) for key, word in GATE.items()]


@register.filter
def found_by(strategy: str) -> str:
    usual = f"By {strategy.replace('role_', 'role and ').replace('_', ' ')}"
    return {"memory": "From memory", "mcp": "By MCP"}.get(strategy, usual)


@register.filter
def took(task: Task) -> str:
    if not task.started_at or not task.finished_at:
        return ""
    return duration((task.finished_at - task.started_at).total_seconds() * 1000)


@register.filter
def percent(share: float) -> str:
    return f"{share:.0%}"


@register.filter
def ago(moment: datetime | None) -> str:
    if moment is None:
        return ""
    seconds, local = (timezone.now() - moment).total_seconds(), timezone.localtime(moment)
    text = next((f"{seconds // size:.0f} {unit} ago" for size, unit in UNITS if seconds >= size), "just now")
    if seconds > 30 * 86_400:
        text = f"{local:%Y-%m-%d}"
    return format_html('<time datetime="{}" title="{}">{}</time>', moment.isoformat(), f"{local:%Y-%m-%d %X %Z}", text)
