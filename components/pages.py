"""Groups addresses into pages."""

import re
from urllib.parse import unquote, urlsplit

from components.models import Element, PageObject
from components.naming import page_name, unused
from engine.addresses import origin
from projects.models import Project

IDENTIFIER = re.compile(r"\d+|[A-Za-z]{1,5}[-_]\d{2,}|(?=.*\d)[0-9a-fA-F-]{8,}|(?=(?:.*\d){3})[\w-]{15,}")


def url_pattern(url: str) -> str:
    """Return the path with `{id}` for each identifier, so that /orders/17 and /orders/18 are one page."""
    parts = urlsplit(url)
    route = "#" + parts.fragment.partition("?")[0] if parts.fragment.startswith(("/", "!/")) else ""
    segments = unquote(re.sub(r";[^/]*", "", parts.path) + route).replace("\0", "").split("/")
    return "/" + "/".join("{id}" if IDENTIFIER.fullmatch(s[:200]) else s for s in segments).strip("/")[:490]


def page_at(project: Project, url: str, default_origin: str = "") -> PageObject:
    pages = PageObject.objects.of(project)
    site, pattern = (origin(url) or default_origin)[:300], url_pattern(url)
    if page := pages.filter(origin=site, pattern=pattern).first():
        return page
    name = page_name(pattern)
    taken = set(pages.filter(name__startswith=name).values_list("name", flat=True))
    return PageObject.objects.create(project=project, name=unused(name, taken), origin=site, pattern=pattern)


def page_after(project: Project, element: Element | None) -> PageObject:
    """Return where using `element` leads: the page that a run has seen follow it, or else a provisional one."""
    if element and element.leads_to:
        return element.leads_to
    page = PageObject.objects.create(project=project, name=f"After {element.name}" if element else "Unknown")
    if element:
        element.leads_to = page
        element.save(update_fields=["leads_to"])
    return page
