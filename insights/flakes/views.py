from collections import Counter

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from bdd.models import Scenario
from insights.flakes import quarantine as rules
from insights.flakes.advice import PATTERNS, evidence
from insights.flakes.detector import MIN_RUNS, WINDOW
from insights.flakes.listing import FACETS, VIEWS, facet_choices, list_tests, rows_of
from insights.flakes.standings import latest_facts, outcomes_by_history
from insights.models import History
from projects.errors import Refused
from projects.models import Role
from projects.web.dialogs import dialog_action
from projects.web.pages import ProjectRequest, page_number, project_view

PER_PAGE = 25
LISTED = 20
TILES = ("broken", "flaky", "quarantined", "stable")


@project_view()
def flakes(request: ProjectRequest) -> HttpResponse:
    given = {name: text for name in (*FACETS, "tag") if (text := request.GET.get(name, "").replace("\0", "").strip())}
    facets, problem = {name: given[name] for name in FACETS if name in given}, ""
    try:
        found = list_tests(request.project, facets, given.get("tag", ""))
    except Refused as error:
        found, problem = list_tests(request.project, facets), str(error)
    shown = name if (name := request.GET.get("show", "")) in VIEWS else "attention"
    page = Paginator(found.listed(VIEWS[shown]), PER_PAGE).get_page(page_number(request))
    context = {
        "listing": found,
        "is_early": found.runs < MIN_RUNS,
        "unjudged": sum(each.runs < MIN_RUNS for each in found.entries),
        "min_runs": MIN_RUNS,
        "window": WINDOW,
        "given": given,
        "problem": problem,
        "facets": facet_choices(request.project, facets),
        "tiles": [(name, VIEWS[name].title, sum(map(bool, map(VIEWS[name].has, found.entries)))) for name in TILES],
        "views": [(name, view.title) for name, view in VIEWS.items() if name not in TILES],
        "shown": shown,
        "title": VIEWS[shown].title,
        "page": page,
        "rows": found.rows(list(page), strip=12),
    }
    return render(request, "insights/flakes/list.html", context)


@project_view()
def history(request: ProjectRequest, pk: int) -> HttpResponse:
    test = get_object_or_404(History.objects.of(request.project).select_related("scenario"), pk=pk)
    latest = latest_facts([test])
    (row,) = rows_of(request.project, [test], latest)
    facts = list(latest.select_related("run_fact", "result").defer("result__script").order_by("-run_fact__at", "-id"))
    counted = [fact for fact in facts if not fact.run_fact.outage]
    failed = [fact for fact in counted if fact.rca_class]
    places = Counter((fact.environment, fact.browser) for fact in counted)
    failed_at = Counter((fact.environment, fact.browser) for fact in failed)
    context = {
        "test": test,
        "row": row,
        "evidence": evidence(test),
        "pattern": PATTERNS.get(test.pattern, ""),
        "failures": [fact for fact in facts if fact.rca_class][:LISTED],
        "steps": Counter((fact.step, fact.cause) for fact in failed if fact.step).most_common(5),
        "places": [(" · ".join(filter(None, at)), failed_at[at], count) for at, count in places.most_common(8)],
    }
    if scenario := test.scenario:
        outcomes = outcomes_by_history(request.project, latest.filter(sample=False))[test.pk]
        context["threshold"] = "" if scenario.quarantined else rules.why_quarantine(scenario, outcomes)
        context["streak"] = rules.clean_streak(scenario, outcomes)
    return render(request, "insights/flakes/history.html", context)


@dialog_action(Role.REVIEWER)
def quarantine(request: ProjectRequest, pk: int) -> str:
    scenario, form = get_object_or_404(Scenario.objects.of(request.project), pk=pk), request.POST
    rules.quarantine(scenario, owner=form.get("owner", ""), reason=form.get("reason", ""), actor=request.actor)
    return f"{scenario} is in quarantine. It still runs, and its failures fail no run."


@dialog_action(Role.TESTER)
def release(request: ProjectRequest, pk: int) -> str:
    scenario = get_object_or_404(Scenario.objects.of(request.project), pk=pk)
    if not rules.release(scenario, actor=request.actor):
        raise Refused(f"{scenario} is not in quarantine.")
    return f"{scenario} is out of quarantine, so its failures fail runs again."
