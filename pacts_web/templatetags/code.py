"""Highlights Gherkin, locators and source lines. Every piece of a user's text is escaped on its way through."""

import re

from django import template
from django.urls import reverse
from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import SafeString

from bdd.models import Step
from components.models import Element, Selector
from engine.model.literals import written
from engine.model.plans import in_brief
from healing.patches.cards import diff_for
from pacts_web.search import MAX_QUERY, pattern_for
from projects.models import Project
from recordings.feeds import LINES_PER_PAGE

register = template.Library()
register.filter("source_diff", diff_for)

QUOTED = re.compile(r'(?P<string>"(?:\\.|[^"\\])*")')
DEFINITION = re.compile(rf"{QUOTED.pattern}|(?P<parameter>\{{[^{{}}]*\}})")
SOURCE = re.compile(
    r"""(?P<string>"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|`[^`]*`)"""
    r"|(?P<comment>(?<!\S)(?:\#|//).*)"
    r"|(?P<keyword>(?<![.\w])(?:import|from|def|async|await|const|let|function|with|as|return)\b)"
)


def _highlight(text: str, tokens: re.Pattern[str]) -> SafeString:
    pieces, end = [], 0
    for found in tokens.finditer(text):
        pieces.append((text[end : found.start()], found.lastgroup, found[0]))
        end = found.end()
    return format_html("{}{}", format_html_join("", '{}<span class="{}">{}</span>', pieces), escape(text[end:]))


@register.filter
def quoted(text: object) -> SafeString:
    return _highlight(str(text), QUOTED)


@register.filter
def brief(selector: Selector) -> SafeString:
    return quoted(in_brief(selector.route))


@register.filter
def with_parameters(definition: object) -> SafeString:
    return _highlight(str(definition), DEFINITION)


@register.filter
def marked(text: str, query: str) -> SafeString:
    """Mark the words of a search."""
    words = sorted(query[:MAX_QUERY].split(), key=len, reverse=True)
    return _highlight(text, re.compile(f"(?P<match>{'|'.join(map(pattern_for, words))})", re.IGNORECASE))


@register.filter
def source(line: str) -> SafeString:
    return _highlight(line, SOURCE)


@register.simple_tag
def step_text(project: Project, step: Step) -> SafeString:
    """Write the step with its element's name as a link."""
    return linked(project, str(step), step.element)


def linked(project: Project, text: str, element: Element | None) -> SafeString:
    mention = f"{written(element.name)} {element.noun}" if element else ""
    if not element or mention not in text:
        return quoted(text)
    before, _, after = text.partition(mention)
    url = reverse("element", args=[project.slug, element.pk])
    return format_html('{}<a class="mention" href="{}">{}</a>{}', quoted(before), url, mention, quoted(after))


@register.simple_tag
def line_url(project: Project, recording_id: int, line: int) -> str:
    page = (line - 1) // LINES_PER_PAGE + 1
    return reverse("recording", args=[project.slug, recording_id]) + (f"?page={page}" if page > 1 else "") + f"#L{line}"


@register.filter
def with_code(text: str) -> SafeString:
    """Show as code what stands between backticks."""
    parts = text.split("`")
    return SafeString(
        "".join(format_html("<code>{}</code>" if at % 2 else "{}", part) for at, part in enumerate(parts))
    )
