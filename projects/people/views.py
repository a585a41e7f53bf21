"""The Members page."""

from typing import Any, cast

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.models import User
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from projects.errors import Refused
from projects.models import Invitation, Membership, Role
from projects.people import members as rules
from projects.people.invitations import DAYS, invite, open_invitations, revoke_invitation
from projects.people.mail import send_invitation
from projects.web.dialogs import dialog_action
from projects.web.pages import ProjectRequest, page_number, paged, project_action, project_view
from projects.web.submissions import shown_once

ABOUT = {
    Role.VIEWER: "Reads all but the settings",
    Role.TESTER: "Also uploads, edits and runs",
    Role.REVIEWER: "Also decides heals",
    Role.ADMIN: "Also changes settings and members",
}


class InvitationForm(forms.Form):
    email = forms.EmailField(label="E-mail address (optional)", required=False, max_length=254)
    role = forms.TypedChoiceField(choices=Role.choices, coerce=lambda value: Role(int(value)), initial=Role.TESTER)


@project_view(Role.ADMIN, even_archived=True)
@never_cache
def members(request: ProjectRequest) -> HttpResponse:
    """A new invitation's link is in the answer to its POST and nowhere else."""
    project, made = request.project, {}
    form = InvitationForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        made, form = _invite(request, **form.cleaned_data), InvitationForm()
    rows = Membership.objects.of(project).select_related("user").order_by("-role", "user__username")
    context = {
        "rows": paged(rows, page_number(request)),
        "invitations": open_invitations().filter(project=project),
        "form": form,
        "roles": ABOUT.items(),
        "days": DAYS,
        "can_mail": bool(settings.EMAIL_HOST),
        **made,
    }
    page = render(request, "projects/people/members.html", context)
    return shown_once(page) if made else page


def _invite(request: ProjectRequest, email: str, role: Role) -> dict[str, Any]:
    made: dict[str, Any] = {}
    try:
        invitation, token = invite(request.project, cast(User, request.user), role, email)
        site = settings.PACTS_PUBLIC_URL or request.build_absolute_uri("/").rstrip("/")
        made["link"] = site + reverse("invitation", args=[token])
        if email and settings.EMAIL_HOST:
            send_invitation(invitation, made["link"])
            made["sent_to"] = email
    except Refused as error:
        messages.error(request, str(error))
    return made


@dialog_action(Role.ADMIN, even_archived=True)
def add(request: ProjectRequest) -> str:
    user = rules.account_named(request.POST.get("username", ""))
    rules.add_member(request.project, user, _chosen_role(request), request.actor)
    _return_to_members(request)
    return f"{user} is now a member."


@dialog_action(Role.ADMIN, even_archived=True)
def change_role(request: ProjectRequest, pk: int) -> str:
    membership, role = get_object_or_404(Membership.objects.of(request.project), pk=pk), _chosen_role(request)
    rules.change_role(membership, role, request.actor)
    _return_to_members(request)
    if membership.user == request.user and role < Role.ADMIN and not request.user.is_superuser:
        request.next_page = request.project.get_absolute_url()
    return f"{membership.user} now has the {role.word} role."


def _return_to_members(request: ProjectRequest) -> None:
    """Reloading the page that showed a new link would make another."""
    request.next_page = reverse("members", args=[request.project.slug])


def _chosen_role(request: ProjectRequest) -> Role:
    if (given := request.POST.get("role", "")) not in map(str, Role.values):
        raise Refused("Choose a role.")
    return Role(int(given))


@project_action(Role.ADMIN, even_archived=True)
def remove(request: ProjectRequest, pk: int) -> HttpResponse:
    membership = get_object_or_404(Membership.objects.of(request.project), pk=pk)
    rules.remove_member(membership, request.actor)
    messages.success(request, f"{membership.user} is no longer a member of {request.project}.")
    return redirect("home") if membership.user == request.user else redirect("members", request.project.slug)


@project_action(Role.ADMIN, even_archived=True)
def revoke(request: ProjectRequest, pk: int) -> HttpResponse:
    revoke_invitation(get_object_or_404(Invitation.objects.of(request.project), pk=pk), request.actor)
    messages.success(request, "The invitation is revoked.")
    return redirect("members", request.project.slug)
