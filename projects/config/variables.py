"""A project's variables and secrets."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count

from django.db import transaction
from django.db.models import Q

from engine.network.hosts import PORTS, Pattern, patterns, place_of
from engine.portable.browser_settings import BROWSER_SECRETS, browser_secret_problem, parts_to_mask
from engine.redact.redaction import AlsoUserName, UrlToken
from projects.audit import audit
from projects.encryption import decrypt, encrypt
from projects.errors import Refused
from projects.models import AuditEvent, Environment, Project, Variable

RECORDED, RECORDED_TOKEN = "RECORDED_PASSWORD", "RECORDED_TOKEN"


def value_of(variable: Variable) -> str:
    value = decrypt(variable.encrypted).decode()
    return AlsoUserName(value) if variable.is_user_name else value


def is_set(variable: Variable) -> bool:
    """Say whether it has a value. A secret that came in a state file has none, and an undecryptable one has."""
    try:
        return not variable.is_secret or bool(value_of(variable))
    except Refused:
        return True


def secrets_of(project: Project) -> list[str]:
    """Return every value to mask, whichever environment it belongs to. What replaces a secret is secret too."""
    rows = Variable.objects.of(project)
    secrets = []
    shared_secrets = rows.filter(is_secret=True, environment=None).values("name")
    for variable in rows.filter(Q(is_secret=True) | Q(name__in=shared_secrets)):
        with suppress(Refused):
            secrets += parts_to_mask(variable.name, value_of(variable))
    return [secret for secret in secrets if secret]


def values_in(project: Project, environment: Environment | None) -> tuple[dict[str, str], list[str]]:
    """Return the variables that tests read there, and the secrets to mask."""
    rows = Variable.objects.of(project)
    shared, own = rows.filter(environment=None), rows.filter(environment=environment) if environment else ()
    stored = [(variable, value_of(variable)) for variable in (*shared, *own)]
    secret = {variable.name for variable, _ in stored if variable.is_secret}
    values = {each.name: value for each, value in stored}
    usable = {name: value for name, value in values.items() if value or name not in secret}
    return usable, secrets_of(project)


def secret_hosts_in(project: Project, environment: Environment | None) -> dict[str, tuple[Pattern, ...]]:
    """Return where a server may send each restricted secret that tests read there."""
    rows, everywhere = Variable.objects.of(project), list(Environment.objects.of(project))
    shared, own = rows.filter(environment=None), rows.filter(environment=environment) if environment else ()
    in_force = {variable.name: variable for variable in (*shared, *own)}
    return {
        name: (*patterns(variable.hosts), *_hosts_of([variable.environment] if variable.environment else everywhere))
        for name, variable in in_force.items()
        if variable.is_restricted
    }


def _hosts_of(environments: Sequence[Environment]) -> Iterator[Pattern]:
    for place in filter(None, (place_of(each.base_url) for each in environments)):
        yield Pattern(place.host, place.port)
        if place.port == PORTS["http"]:  # Such a site often moves on to https.
            yield Pattern(place.host, PORTS["https"])


def checked_hosts(hosts: Sequence[str]) -> list[str]:
    """Return the hosts as they are stored."""
    try:
        return list(dict.fromkeys(map(str, patterns(hosts))))
    except ValueError as error:
        raise Refused(str(error)) from None


def set_hosts(variable: Variable, hosts: Sequence[str], actor: str) -> None:
    before, variable.hosts = variable.hosts, checked_hosts(hosts)
    if variable.hosts != before:
        variable.save(update_fields=["hosts"])
        audit(variable.project, actor, "secret.hosts_changed", _subject(variable), before, variable.hosts)


@transaction.atomic
def set_variable(
    project: Project,
    name: str,
    value: str,
    *,
    secret: bool,
    actor: str,
    environment: Environment | None = None,
    hosts: Sequence[str] = (),
) -> Variable:
    """Store a variable or a secret. With no `hosts`, a secret keeps those that it has."""
    if name in BROWSER_SECRETS and (problem := browser_secret_problem(name, value)):
        raise Refused(problem)
    rows, secret = Variable.objects.of(project), secret or name in BROWSER_SECRETS
    if environment:
        secret = secret or rows.filter(name=name, environment=None, is_secret=True).exists()
    old = rows.filter(name=name, environment=environment).first()
    variable, _ = rows.update_or_create(
        project=project,
        name=name,
        environment=environment,
        defaults={
            "encrypted": encrypt(value.encode()),
            "is_secret": secret,
            "is_recorded": False,
            "is_user_name": False,
        },
    )
    if secret:
        # A password is often saved as a plain variable first, by mistake.
        earlier = AuditEvent.objects.of(project).filter(_about(name), action__startswith="variable.")
        earlier.update(before=None, after=None)
        audit(project, actor, "secret.rotated" if old and old.is_secret else "secret.set", _subject(variable))
        set_hosts(variable, hosts or variable.hosts, actor)
    else:
        audit(project, actor, "variable.set", _subject(variable), old and _for_the_log(old), _for_the_log(variable))
    return variable


def remove_variable(variable: Variable, actor: str) -> None:
    action = "secret.deleted" if variable.is_secret else "variable.deleted"
    audit(variable.project, actor, action, _subject(variable), before=_for_the_log(variable))
    variable.delete()


def _for_the_log(variable: Variable) -> str | None:
    """The value, unless that name is or ever was a secret's."""
    secrets = Variable.objects.of(variable.project).filter(name=variable.name, is_secret=True)
    history = AuditEvent.objects.of(variable.project).filter(_about(variable.name), action__startswith="secret.")
    with suppress(Refused):
        return None if variable.is_secret or secrets.exists() or history.exists() else value_of(variable)
    return None


def _about(name: str) -> Q:
    return Q(subject=name) | Q(subject__startswith=f"{name} in ")


def _subject(variable: Variable) -> str:
    return f"{variable} in {variable.environment}" if variable.environment else str(variable)


def keep_password(project: Project, password: str) -> str:
    """Return the name of the secret that holds `password`, making it if need be. Call it under the project's lock."""
    variables = list(Variable.objects.of(project).filter(environment=None))
    stem = RECORDED_TOKEN if isinstance(password, UrlToken) else RECORDED
    alike = (each for each in variables if each.is_secret and each.name.startswith(stem))
    variable = next((each for each in alike if value_of(each) == password), None)
    if variable is None:
        taken = {each.name for each in variables}
        name = next(name for n in count(1) if (name := stem if n == 1 else f"{stem}_{n}") not in taken)
        variable = set_variable(project, name, password, secret=True, actor="PACTS")
        variable.is_recorded = True
    variable.is_user_name |= variable.is_recorded and isinstance(password, AlsoUserName)
    variable.save(update_fields=["is_recorded", "is_user_name"])
    return variable.name
