"""First-time setup, signing in and changing a password."""

from typing import Any

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth import views as auth
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import PasswordChangeForm, UserCreationForm
from django.contrib.auth.models import User
from django.contrib.messages.views import SuccessMessageMixin
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.views.decorators.cache import never_cache

from projects.errors import Refused
from projects.onboarding import create_first_user, is_setup_token, needs_setup

PASSWORD_HELP = "At least 8 characters, and not a common one."


@login_not_required
@never_cache
def setup(request: HttpRequest, token: str) -> HttpResponse:
    if not is_setup_token(token):
        raise Http404
    if not needs_setup():
        return redirect("home")
    form: UserCreationForm[User] = UserCreationForm(request.POST if request.method == "POST" else None)
    form.fields["username"].help_text = form.fields["password2"].help_text = ""
    form.fields["password1"].help_text = PASSWORD_HELP
    if form.is_valid():
        try:
            login(request, create_first_user(form.cleaned_data["username"], form.cleaned_data["password1"]))
        except Refused as error:
            messages.error(request, str(error))
        return redirect("home")
    return render(request, "pacts_web/setup.html", {"form": form})


class Login(auth.LoginView):
    template_name = "pacts_web/login.html"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(needs_setup=needs_setup(), **context)


class ChangePassword(SuccessMessageMixin[PasswordChangeForm], auth.PasswordChangeView):
    template_name = "pacts_web/password.html"
    success_url = reverse_lazy("home")
    success_message = "Your password is changed."

    def get_form(self, form_class: type[PasswordChangeForm] | None = None) -> PasswordChangeForm:
        form: PasswordChangeForm = super().get_form(form_class)
        form.fields["new_password1"].help_text, form.fields["new_password2"].help_text = PASSWORD_HELP, ""
        return form
