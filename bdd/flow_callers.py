"""Finds what calls a defined flow, and has the files among them read again when it changes."""

from collections.abc import Collection, Iterable, Sequence

from django.db.models import QuerySet

from agents.models import Task
from agents.queue.limits import current_task
from agents.queue.registry import enqueue
from bdd.models import Flow, Scenario
from projects.encryption import decrypt
from projects.models import Project
from recordings.formats.english.flow_calls import FlowCalls
from recordings.formats.english.flow_titles import Title, title_of
from recordings.models import HOLDER_NAME, Recording

UNDER_WAY = (Recording.Status.UPLOADED, Recording.Status.PROCESSING)
MAY_CALL = r"\.(txt|md|feature|json)$"


def defined(project: Project) -> QuerySet[Flow]:
    return Flow.objects.of(project).filter(is_defined=True)


def flows_called_by(callers: Iterable[Flow], flows: Sequence[Flow]) -> dict[Flow, list[Flow]]:
    """Return those of all the defined `flows` that each caller calls, at any depth."""
    reader, by_title = FlowCalls.of([flow.definition for flow in flows]), {flow.words: flow for flow in flows}
    found = {}
    for caller in callers:
        lines, _ = FlowCalls(reader.flows).check(caller.definition)
        titles = (title for steps in lines.values() for step in steps if step.flow for title, _ in step.flow.lines)
        found[caller] = [by_title[title] for title in dict.fromkeys(titles)]
    return found


def flows_calling(flow: Flow) -> list[Flow]:
    flows = list(defined(flow.project)) if flow.is_defined else []
    likely = {title.text for title in _with_callers([title_of(flow.words)], flows)}
    called = flows_called_by([each for each in flows if each != flow and each.words in likely], flows)
    return [caller for caller, own in called.items() if flow in own]


def scenarios_using(flows: Sequence[Flow]) -> QuerySet[Scenario]:
    return Scenario.objects.of(flows[0].project).filter(steps__flow__in=flows)


def titles_touched_by(project: Project, titles: Collection[Title]) -> set[Title]:
    """Add the flows that may call these, at any depth, and every title that any of them has had."""
    return _with_callers(titles, list(defined(project)))


def queue_callers(project: Project, titles: Collection[Title], *, but: Recording | None = None) -> None:
    """Have each file read again that may call one of these flows, or may be waiting for one.

    One that is being read now notices the change by itself.
    """
    files = Recording.objects.of(project).filter(name__iregex=MAY_CALL)
    files = files.exclude(pk=but.pk if but else 0).exclude(stage=Recording.Stage.INGESTION, status__in=UNDER_WAY)
    blocked = set(files.filter(problems__blocking=True, problems__waived_by="").values_list("pk", flat=True))
    listings = files.values_list("pk", "listing").iterator()
    stale = [pk for pk, text in listings if pk in blocked or any(title.is_mentioned_in(text) for title in titles)]
    stale = with_uploads(Recording.objects.of(project).filter(pk__in=stale))
    Recording.objects.of(project).filter(pk__in=stale).update(
        status=Recording.Status.UPLOADED, stage=Recording.Stage.INGESTION
    )
    task = current_task()
    enqueue(project, Task.Kind.INGESTION, stale, inline=bool(task and task.inline))


def with_uploads(recordings: QuerySet[Recording]) -> list[int]:
    """Return the ids of those that can be read again. A state file brings only a recording's masked listing."""
    files = recordings.exclude(name__regex=HOLDER_NAME)
    return [pk for pk, encrypted in files.values_list("pk", "encrypted").iterator() if decrypt(encrypted)]


def delete_abandoned(project: Project) -> None:
    """Delete the flows whose file has dropped them or is gone, once nothing calls them, unless they hold an edit."""
    abandoned = defined(project).filter(recording=None, named_by_hand=False, replaced_edits=[], steps=None)
    while unused := [flow.pk for flow in abandoned.all() if not flows_calling(flow)]:
        defined(project).filter(pk__in=unused).delete()


def _with_callers(titles: Iterable[Title], flows: Sequence[Flow]) -> set[Title]:
    found, waiting = set[Title](), list(titles)
    while waiting:
        if (title := waiting.pop()) not in found:
            found.add(title)
            touched = (flow for flow in flows if flow.words == title.text or title.is_mentioned_in(flow.text))
            waiting += (title_of(each) for flow in touched for each in (flow.words, *flow.former_titles))
    return found
