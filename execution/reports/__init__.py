"""A run's report: one document, written as HTML, JSON, Markdown or JUnit."""

from collections.abc import Callable
from dataclasses import dataclass

from execution.models import Run
from execution.reports.document import RunReport
from execution.reports.gathering import report_run
from execution.reports.html import as_html
from execution.reports.junit import as_junit
from execution.reports.markdown import as_markdown
from execution.reports.naming import filled_in
from projects.models import Project

__all__ = ["FORMATS", "Format", "RunReport", "file_name", "report_run"]


@dataclass(frozen=True)
class Format:
    title: str
    purpose: str
    extension: str
    """Without the dot."""
    content_type: str
    write: Callable[[RunReport, Project], str]
    """The project holds the pictures."""


FORMATS = {
    "html": Format("HTML report", "to share or print", "html", "text/html; charset=utf-8", as_html),
    "json": Format("JSON", "for a script", "json", "application/json", lambda report, _: report.as_json()),
    "markdown": Format(
        "Markdown", "for a comment", "md", "text/markdown; charset=utf-8", lambda report, _: as_markdown(report)
    ),
    "junit": Format(
        "JUnit XML", "for a CI server", "xml", "application/xml; charset=utf-8", lambda report, _: as_junit(report)
    ),
}


def file_name(run: Run, extension: str) -> str:
    return f"{filled_in(run.settings.report_name, run.req_id, run.started_at)}.{extension}"
