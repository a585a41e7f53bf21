"""Django's admin, without its own login and other pages that would bypass our access rules."""

from typing import Any

from django.contrib import admin
from django.contrib.admin.apps import SimpleAdminConfig
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, URLResolver, reverse
from django.utils.decorators import method_decorator
from django.utils.http import urlencode


class Site(admin.AdminSite):
    site_header = site_title = "PACTS admin"

    def has_permission(self, request: HttpRequest) -> bool:
        """Let reviewers in too, for the queue of heals. What each page shows is decided by a role in its project."""
        from projects.models import Role  # The site is made before the models are loaded.
        from projects.people.access import projects_of

        user = request.user
        return super().has_permission(request) or (user.is_active and projects_of(user, Role.REVIEWER).exists())

    def get_urls(self) -> list[URLResolver | URLPattern]:
        # `view_on_site` redirects to any row's page, which would name a project to someone who is no member.
        dropped = ("view_on_site", "password_change_done")
        return [each for each in super().get_urls() if getattr(each, "name", None) not in dropped]

    @method_decorator(login_not_required)
    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """Redirect to PACTS's own login form, which has the throttle and single sign-on."""
        if not request.user.is_authenticated:
            return redirect(f"{reverse('login')}?{urlencode({'next': request.GET.get('next', '/admin/')})}")
        if not self.has_permission(request):
            raise PermissionDenied("The Django admin needs staff status or the reviewer role.")
        return redirect("admin:index")

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:  # type: ignore[override]
        return redirect("password")


class Config(SimpleAdminConfig):
    """The URLconf imports the apps' `admin` modules, so that commands need not."""

    default_site = "pacts_web.admin_site.Site"
