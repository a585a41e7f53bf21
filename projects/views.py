"""A project's settings, and its pictures."""

import json

from django.contrib import messages
from django.db import transaction
from django.db.models import Count
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import cache_control, never_cache

from projects.audit import audit
from projects.config.browser_secrets import BrowserSecretsForm
from projects.config.environments import override_settings, remove_environment
from projects.config.settings_forms import OverridesForm, SettingsForm, described
from projects.config.success_presets import PRESETS
from projects.config.success_tokens import add_presets, delete_success_token, save_success_token
from projects.config.variables import is_set, remove_variable, set_hosts, set_variable, value_of
from projects.errors import Refused
from projects.forms import EnvironmentForm, SuccessTokenForm, TokenForm, VariableForm
from projects.models import Environment, Role, SuccessToken, Token, Variable
from projects.people.tokens import create_token, revoke_token
from projects.storage import artifacts
from projects.web.dialogs import dialog_action
from projects.web.downloads import content_type_of
from projects.web.pages import ProjectRequest, page_number, paged, project_action, project_view
from projects.web.submissions import shown_once

YEAR = 365 * 86_400


@project_view()
@cache_control(private=True, max_age=YEAR, immutable=True)
def picture(request: ProjectRequest, name: str) -> HttpResponse:
    try:
        return HttpResponse(artifacts.read(request.project, name), content_type=content_type_of(name))
    except FileNotFoundError:
        raise Http404 from None


@project_view(Role.ADMIN)
def general(request: ProjectRequest) -> HttpResponse:
    project = request.project
    if request.method != "POST":
        form = SettingsForm(project)
        form.secrets = BrowserSecretsForm(project, None)
        return render(request, "projects/general.html", {"form": form})
    with transaction.atomic():
        project.lock()
        project.refresh_from_db()
        form = SettingsForm(project, request.POST)
        form.secrets = BrowserSecretsForm(project, None, request.POST, request.FILES)
        if not (form.is_valid() and form.secrets.is_valid()):
            return render(request, "projects/general.html", {"form": form})
        form.secrets.save(request.actor)
        if form.overrides != project.overrides:
            audit(project, request.actor, "settings.changed", project, project.overrides, form.overrides)
            project.overrides = form.overrides
            project.save(update_fields=["overrides"])
    messages.success(request, "The settings are saved.")
    return redirect("settings", project.slug)


@project_view(Role.ADMIN)
def environments(request: ProjectRequest) -> HttpResponse:
    project, rows = request.project, Environment.objects.of(request.project)
    form = EnvironmentForm(project, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        listed = paged(rows.annotate(variable_count=Count("variables")).order_by("pk"), page_number(request))
        context = {"form": form, "listed": listed, "rows": [(row, described(row.overrides)) for row in listed]}
        return render(request, "projects/environments.html", context)
    name, base_url = form.cleaned_data["name"], form.cleaned_data["base_url"]
    before = rows.filter(name=name).values_list("base_url", flat=True).first()
    rows.update_or_create(project=project, name=name, defaults={"base_url": base_url})
    audit(project, request.actor, "environment.set", name, before, base_url)
    messages.success(request, f"The environment {name} is saved.")
    return redirect("environments", project.slug)


@project_view(Role.ADMIN)
def environment_settings(request: ProjectRequest, pk: int) -> HttpResponse:
    environment = get_object_or_404(Environment.objects.of(request.project), pk=pk)
    data = request.POST if request.method == "POST" else None
    form = OverridesForm(data, inherited=request.project.settings, overrides=environment.overrides)
    form.secrets = BrowserSecretsForm(request.project, environment, data, request.FILES or None)
    if not (form.is_valid() and form.secrets.is_valid()):
        return render(request, "projects/environment.html", {"form": form, "environment": environment})
    with transaction.atomic():
        override_settings(environment, form.overrides, request.actor)
        form.secrets.save(request.actor)
    messages.success(request, f"The settings of {environment} are saved.")
    return redirect("environments", request.project.slug)


@project_action(Role.ADMIN)
def delete_environment(request: ProjectRequest, pk: int) -> HttpResponse:
    environment = get_object_or_404(Environment.objects.of(request.project), pk=pk)
    remove_environment(environment, request.actor)
    messages.success(request, f"The environment {environment} is deleted.")
    return redirect("environments", request.project.slug)


@project_view(Role.ADMIN)
def variables(request: ProjectRequest) -> HttpResponse:
    form = VariableForm(request.project, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        listed = paged(Variable.objects.of(request.project).select_related("environment"), page_number(request))
        rows = [(variable, _shown_value(variable)) for variable in listed]
        return render(request, "projects/variables.html", {"form": form, "listed": listed, "rows": rows})
    given = form.cleaned_data
    set_variable(
        request.project,
        given["name"],
        given["value"],
        secret=given["is_secret"],
        actor=request.actor,
        environment=given.get("environment"),
        hosts=given["hosts"],
    )
    messages.success(request, f"{given['name']} is saved.")
    return redirect("variables", request.project.slug)


def _shown_value(variable: Variable) -> str:
    try:
        return ("" if is_set(variable) else "Not set yet") if variable.is_secret else value_of(variable)
    except Refused as error:
        return str(error)


@dialog_action(Role.ADMIN)
def replace_variable(request: ProjectRequest, pk: int) -> str:
    old = get_object_or_404(Variable.objects.of(request.project), pk=pk)
    form = VariableForm(request.project, {"name": old.name, "value": request.POST.get("value")})
    if not form.is_valid():
        raise Refused(" ".join(map(str, form["value"].errors)))
    value = form.cleaned_data["value"]
    set_variable(old.project, old.name, value, secret=old.is_secret, actor=request.actor, environment=old.environment)
    return f"{old} has its new value."


@dialog_action(Role.ADMIN)
def change_secret_hosts(request: ProjectRequest, pk: int) -> str:
    secret = get_object_or_404(Variable.objects.of(request.project), pk=pk, is_secret=True)
    set_hosts(secret, request.POST.get("hosts", "").replace(",", " ").split(), request.actor)
    return f"The hosts of {secret} are saved."


@project_action(Role.ADMIN)
def delete_variable(request: ProjectRequest, pk: int) -> HttpResponse:
    variable = get_object_or_404(Variable.objects.of(request.project), pk=pk)
    remove_variable(variable, request.actor)
    messages.success(request, f"{variable} is deleted.")
    return redirect("variables", request.project.slug)


@project_view(Role.ADMIN, even_archived=True)
@never_cache
def tokens(request: ProjectRequest) -> HttpResponse:
    """A new token is in the answer to its POST and nowhere else, not even in the session."""
    token, form = "", TokenForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        token, form = create_token(request.project, actor=request.actor, **form.cleaned_data), TokenForm()
    context = {
        "form": form,
        "token": token,
        "rows": paged(Token.objects.of(request.project), page_number(request)),
        "api": request.build_absolute_uri("/api"),
        "target": _example_target(Environment.objects.of(request.project).first()),
    }
    page = render(request, "projects/tokens.html", context)
    return shown_once(page) if token else page


def _example_target(environment: Environment | None) -> str:
    """Return JSON that is safe between a shell's single quotes, because people paste the example."""
    return f', "environment": {json.dumps(environment.name)}'.replace("'", r"\u0027") if environment else ""


@project_action(Role.ADMIN, even_archived=True)
def revoke(request: ProjectRequest, pk: int) -> HttpResponse:
    token = get_object_or_404(Token.objects.of(request.project), pk=pk)
    revoke_token(token, request.actor)
    messages.success(request, f"The token {token} is revoked.")
    return redirect("tokens", request.project.slug)


@project_view(Role.ADMIN)
def success_tokens(request: ProjectRequest, pk: int | None = None) -> HttpResponse:
    rows = SuccessToken.objects.of(request.project)
    token = SuccessToken(project=request.project) if pk is None else get_object_or_404(rows, pk=pk)
    form = SuccessTokenForm(request.POST if request.method == "POST" else None, instance=token)
    if not form.is_valid():
        context = {"form": form, "rows": paged(rows, page_number(request)), "presets": PRESETS}
        return render(request, "projects/success_tokens.html", context)
    save_success_token(token, request.actor)
    messages.success(request, f"The check {token} is saved.")
    return redirect("success-tokens", request.project.slug)


@project_action(Role.ADMIN)
def remove_success_token(request: ProjectRequest, pk: int) -> HttpResponse:
    token = get_object_or_404(SuccessToken.objects.of(request.project), pk=pk)
    delete_success_token(token, request.actor)
    messages.success(request, f"The check {token} is deleted.")
    return redirect("success-tokens", request.project.slug)


@project_action(Role.ADMIN)
def add_success_presets(request: ProjectRequest) -> HttpResponse:
    app = request.POST.get("app", "")
    added = add_presets(request.project, app, request.actor)
    messages.success(request, f"The presets for {app} are added." if added else f"You have all of {app}’s presets.")
    return redirect("success-tokens", request.project.slug)
