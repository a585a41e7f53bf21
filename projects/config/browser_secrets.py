"""The settings that are secrets: basic auth, extra headers and a storage state. Each is stored as a secret variable."""

from typing import Any

from django import forms

from engine.portable.browser_settings import (
    BASIC_AUTH,
    BROWSER_SECRETS,
    EXTRA_HEADERS,
    STORAGE_STATE,
    browser_secret_problem,
)
from projects.config.variables import is_set, remove_variable, set_variable
from projects.models import Environment, Project, Variable

MAX_STATE_BYTES = 1_000_000
FIELDS = {BASIC_AUTH: "basic_auth_password", EXTRA_HEADERS: "extra_headers", STORAGE_STATE: "storage_state"}
TITLES = {BASIC_AUTH: "basic auth", EXTRA_HEADERS: "extra headers", STORAGE_STATE: "storage state"}


class SecretTextarea(forms.Textarea):
    """Like a password input, it is never filled in again."""

    def format_value(self, value: Any) -> None:
        return None


class BrowserSecretsForm(forms.Form):
    """Those of a project or of one environment. A field that is left empty keeps what is stored."""

    basic_auth_user = forms.CharField(
        label="Basic auth: user name", required=False, max_length=500, widget=forms.TextInput({"autocomplete": "off"})
    )
    basic_auth_password = forms.CharField(
        label="Basic auth: password",
        help_text="For the browser's own login prompt. It goes only to the application's origin.",
        required=False,
        strip=False,
        max_length=2000,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )
    extra_headers = forms.CharField(
        label="Extra headers",
        help_text="One on each line, as in X-Staging-Key: abc. They go only to the application's origin.",
        required=False,
        max_length=10_000,
        widget=SecretTextarea({"rows": 2, "autocomplete": "off", "spellcheck": "false"}),
    )
    storage_state = forms.FileField(
        label="Storage state",
        help_text="Playwright's file of cookies and local storage. A test starts with it; other users do not.",
        required=False,
        widget=forms.FileInput({"accept": ".json,application/json"}),
    )

    def __init__(self, project: Project, environment: Environment | None, data: Any = None, files: Any = None) -> None:
        super().__init__(data, files)
        self.project, self.environment = project, environment
        rows = [each for each in Variable.objects.of(project).filter(name__in=BROWSER_SECRETS) if is_set(each)]
        self.stored = {each.name: each for each in rows if each.environment_id == (environment and environment.pk)}
        inherited = {each.name for each in rows if each.environment_id is None}
        order = ["basic_auth_user"]
        for name, field in FIELDS.items():
            order += [field, f"remove_{field}"]
            if name in self.stored:
                self.fields[field].help_text += " It is set, and is never shown. Leave this empty to keep it."
                self.fields[f"remove_{field}"] = forms.BooleanField(label=f"Remove the {TITLES[name]}", required=False)
            elif name in inherited:
                self.fields[field].help_text += " Left empty, the project's is used."
        self.order_fields(order)
        self._values: dict[str, str] = {}

    def clean_storage_state(self) -> str:
        file = self.cleaned_data["storage_state"]
        data: bytes = file.read(MAX_STATE_BYTES + 1) if file else b""
        if len(data) > MAX_STATE_BYTES:
            raise forms.ValidationError(f"The file is too large: the limit is {MAX_STATE_BYTES:,} bytes.")
        return data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig", errors="replace")

    def clean(self) -> None:
        given = {name: self.cleaned_data.get(field, "") for name, field in FIELDS.items()}
        user, password = self.cleaned_data.get("basic_auth_user", ""), given.pop(BASIC_AUTH)
        if ":" in user:
            self.add_error("basic_auth_user", "A user name cannot hold a colon.")
        elif user and password:
            given[BASIC_AUTH] = f"{user}:{password}"
        elif user or password:
            self.add_error("basic_auth_password", "Give both the user name and the password.")
        self._values = {name: value for name, value in given.items() if value}
        for name, value in self._values.items():
            if problem := browser_secret_problem(name, value):
                self.add_error(FIELDS[name], problem)

    def save(self, actor: str) -> None:
        for name, field in FIELDS.items():
            if value := self._values.get(name):
                set_variable(self.project, name, value, secret=True, actor=actor, environment=self.environment)
            elif self.cleaned_data.get(f"remove_{field}"):
                remove_variable(self.stored[name], actor)
