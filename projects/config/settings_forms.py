"""Forms with a field for each of `Settings`, which also does the validating."""

from collections.abc import Collection, Iterable
from typing import Any, Literal, NamedTuple, get_args, get_origin

import pydantic
from django import forms
from pydantic.fields import FieldInfo

from projects.config.browser_secrets import FIELDS as SECRET_FIELDS
from projects.config.browser_secrets import BrowserSecretsForm
from projects.config.merging_forms import MergingForm
from projects.config.settings import LIMITS, PROJECT_ONLY, Settings, problems_in
from projects.models import Project

SECTIONS = {
    "timeout_seconds": ("Running", "Timeout, parallel runs and retries"),
    "browser": ("Browser", "Which one, its window, device, language and permissions"),
    "trusted_certificate": ("Site access", "Certificates and other ways into a protected site"),
    "default_tags": ("Selection", "What a run takes when nothing is chosen"),
    "allowed_hosts": ("Hosts", "Where tests may go"),
    "screenshots": ("Evidence", "Screenshots, video, traces, and what they hide"),
    "use_claude": ("Outside services", "Claude and telemetry"),
    "healing_enabled": ("Healing", "Limits and review"),
    "report_summary": ("Reports", "What they hold, and where they are saved"),
    "ci_enabled": ("CI", "Reports and comments without flags"),
    "reuse_logins": ("Logins", "Reuse and second factors"),
    "priority": ("Work queue", "Its order, and each task's limits"),
    "auto_quarantine": ("Quarantine", "Flaky tests"),
    "artifacts_retention_days": ("Retention", "How long things are kept"),
}
"""The setting with which each begins, its title and what it is about."""
UNITS = {"seconds": "seconds", "ms": "ms", "minutes": "minutes", "mb": "MB"}
OVERRIDABLE = [name for name in Settings.model_fields if name not in PROJECT_ONLY]
FOR_LANES = [name for name in OVERRIDABLE if name not in LIMITS and not name.startswith("default_")]
WORDS = {
    "jpeg": "JPEG",
    "png": "PNG",
    "html": "HTML",
    "json": "JSON",
    "junit": "JUnit",
    "github_actions": "GitHub Actions",
    "gitlab_ci": "GitLab CI",
    "webkit": "WebKit",
    "failure": "On failure",
    "network": "Network faults",
    "any": "Any",
}


def shown(value: object, *, is_choice: bool = False) -> str:
    if isinstance(value, bool):
        return "On" if value else "Off"
    if isinstance(value, tuple | list):
        return ", ".join(value)
    if is_choice:
        return WORDS.get(str(value), str(value).capitalize())
    if count := str(value).count("BEGIN CERTIFICATE"):
        return f"{count} certificate{'s' * (count > 1)}"
    return f"{value:g}" if isinstance(value, float) else str(value)


def described(overrides: dict[str, Any]) -> list[tuple[str, str]]:
    """Return the title and the value of each of these settings, as a page shows them."""
    known = Settings.model_fields.items()
    return [
        (_title(name), shown(overrides[name], is_choice=bool(_choices(each))))
        for name, each in known
        if name in overrides
    ]


def _choices(declared: FieldInfo) -> list[tuple[str, str]]:
    values = get_args(declared.annotation) if get_origin(declared.annotation) is Literal else ()
    return [(value, shown(value, is_choice=True)) for value in values]


class WordsField(forms.CharField):
    """A list that is typed with commas between its words."""

    def prepare_value(self, value: Any) -> Any:
        return shown(value) if isinstance(value, tuple | list) else value

    def clean(self, value: Any) -> tuple[str, ...]:
        return tuple(super().clean(value).replace(",", " ").split())


class LinesField(forms.CharField):
    """A list of names, which may hold commas and spaces."""

    widget = forms.Textarea({"rows": 2})

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, tuple | list) else value

    def clean(self, value: Any) -> tuple[str, ...]:
        return tuple(super().clean(value).splitlines())


class Group(NamedTuple):
    title: str
    about: str
    fields: list[forms.BoundField]
    changed: int
    is_open: bool


class BaseSettingsForm(MergingForm, forms.Form):
    FIELDS: dict[object, type[forms.Field]] = {
        bool: forms.BooleanField,
        int: forms.IntegerField,
        float: forms.FloatField,
        str: forms.CharField,
        tuple[str, ...]: WordsField,
        list[str]: LinesField,
    }
    overrides: dict[str, Any]
    changed: Collection[str] = ()
    secrets: BrowserSecretsForm | None = None
    """Shown among the settings, where a page offers them."""

    @property
    def groups(self) -> list[Group]:
        groups: dict[tuple[str, str], list[forms.BoundField]] = {}
        section = ("", "")
        for name in Settings.model_fields:
            section = SECTIONS.get(name, section)
            if name in self.fields:
                groups.setdefault(section, []).append(self[name])
        changed, errors = set(self.changed), bool(self.errors)
        if self.secrets:
            groups[SECTIONS["trusted_certificate"]] += self.secrets
            changed |= {SECRET_FIELDS[name] for name in self.secrets.stored}
            errors |= bool(self.secrets.errors)
        return [
            Group(
                *section,
                fields,
                changed=sum(field.name in changed for field in fields),
                is_open=any(field.errors for field in fields) if errors else not place,
            )
            for place, (section, fields) in enumerate(groups.items())
        ]

    def _field(self, name: str, declared: FieldInfo, choices: list[tuple[str, str]]) -> forms.Field:
        common: dict[str, Any] = {"label": _title(name), "help_text": declared.description or "", "required": False}
        if declared is Settings.model_fields["trusted_certificate"]:
            common["widget"] = forms.Textarea({"rows": 3, "spellcheck": "false"})
        return forms.ChoiceField(choices=choices, **common) if choices else self.FIELDS[declared.annotation](**common)

    def _kept(self, settings: Settings, given: set[str]) -> dict[str, Any]:
        raise NotImplementedError

    def clean(self) -> None:
        given = {name: value for name, value in self.cleaned_data.items() if value not in (None, "", ())}
        try:
            self.overrides = self._kept(Settings(**given), set(given))
        except pydantic.ValidationError as invalid:
            for name, message in problems_in(invalid):
                self.add_error(name, message)


class SettingsForm(BaseSettingsForm):
    """A project's own. A field that is left empty goes back to its default."""

    def __init__(self, project: Project, data: Any = None) -> None:
        super().__init__(data, initial=dict(project.settings))
        self.changed = project.overrides
        self.fields = {name: self._field(name, each, _choices(each)) for name, each in Settings.model_fields.items()}

    def _kept(self, settings: Settings, given: set[str]) -> dict[str, Any]:
        if settings.browser not in settings.browsers_enabled:
            self.add_error("browser", "It is not among the browsers that runs may use.")
        return settings.model_dump(mode="json", exclude_defaults=True)


class OverridesForm(BaseSettingsForm):
    """Those of an environment, a lane or a run. A field that is left empty keeps what it inherits."""

    def __init__(
        self,
        data: Any = None,
        *,
        inherited: Settings | None = None,
        overrides: dict[str, Any] | None = None,
        names: Iterable[str] = OVERRIDABLE,
    ) -> None:
        initial = {name: str(to).lower() if isinstance(to, bool) else to for name, to in (overrides or {}).items()}
        super().__init__(data, initial=initial, auto_id="override-%s")
        self.changed = initial
        for name in names:
            declared = Settings.model_fields[name]
            choices = [("true", "On"), ("false", "Off")] if declared.annotation is bool else _choices(declared)
            now = described({name: getattr(inherited, name)})[0][1] if inherited else ""
            keep = f"Inherit ({now})" if now else "As set"
            self.fields[name] = self._field(name, declared, choices and [("", keep), *choices])
            if not choices:
                self.fields[name].widget.attrs["placeholder"] = now or keep

    def _kept(self, settings: Settings, given: set[str]) -> dict[str, Any]:
        return settings.model_dump(mode="json", include=given)


def _title(name: str) -> str:
    """Return a setting's title, with the unit that its name ends in."""
    title, unit = Settings.model_fields[name].title or name, UNITS.get(name.rpartition("_")[2])
    return f"{title} ({unit})" if unit else title
