"""Figures, their changes, their charts and the links to their runs."""

from collections.abc import Sequence

from django import template
from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import SafeString

from insights.trends import measures
from insights.trends.charts import Chart
from insights.trends.lanes import LaneFigures
from insights.trends.measures import Change, Measure
from insights.trends.scope import Scope
from insights.trends.totals import Totals, Trend

register = template.Library()

WAITS = ((86_400, "d"), (3600, "h"), (60, "min"))


@register.simple_tag
def runs_link(scope: Scope, **more: object) -> str:
    return scope.link(**{name: value for name, value in more.items() if value})


@register.simple_tag
def lane_link(scope: Scope, row: LaneFigures, **more: object) -> str:
    which = {"lane": row.lane, "suite": row.suite} if row.lane or row.suite else {"without": "lane"}
    return runs_link(scope, **which, **more)


@register.filter
def share(value: float | None) -> str:
    return "–" if value is None else measures.share(value)


@register.filter
def wait(seconds: int | None) -> str:
    if seconds is None:
        return "–"
    return next((f"{round(seconds / size, 1):g} {unit}" for size, unit in WAITS if seconds >= size), f"{seconds} s")


@register.filter
def shown(measure: Measure, totals: Totals) -> str:
    return measure.shown(totals)


@register.filter
def change(measure: Measure, trend: Trend) -> Change | None:
    return measure.change(trend)


@register.simple_tag
def marks(chart: Chart) -> SafeString:
    """A link for each day, as tall as the chart. A template's loop would take several times as long."""
    parts, width = [], chart.width
    for point in chart.points:
        if chart.measure.is_count:
            box = f'x="{point.x - 0.3 * width:.2f}%" width="{0.6 * width:.2f}%" y="{point.y}%"'
            mark = f'<rect class="bar" {box} height="{100 - point.y:.2f}%" rx="2"/>'
        else:
            mark = f'<circle cx="{point.x}%" cy="{point.y}%" r="{2.5 if width > 3 else 1.5}"/>'
        reach = f'<rect class="day" x="{point.x - width / 2:.2f}%" width="{width:.2f}%" height="100%"/>'
        label, order = escape(point.label), 0 if point is chart.points[-1] else -1
        parts.append(f'<a href="{escape(point.url)}" aria-label="{label}" tabindex="{order}">{reach}{mark}</a>')
    return SafeString("".join(parts))


@register.simple_tag
def day_rows(scope: Scope, days: Sequence[Totals], columns: Sequence[Measure]) -> SafeString:
    def row(day: Totals) -> tuple[object, ...]:
        cells = (day.runs, day.failed, *(each.shown(day) for each in columns))
        numbers = format_html_join("", '<td class="number">{}</td>', ((cell,) for cell in cells))
        return format_html('<a href="{}">{}</a>', scope.on(day.last_day).link(), day.last_day.isoformat()), numbers

    ran = (day for day in reversed(days) if day.runs)
    return format_html_join("", '<tr><td class="name unbroken">{}</td>{}</tr>', map(row, ran))
