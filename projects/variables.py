"""A project's variables and secrets."""

from itertools import count

from projects.audit import audit
from projects.encryption import decrypt, encrypt
from projects.models import Environment, Project, Variable

RECORDED = "RECORDED_PASSWORD"


def value_of(variable: Variable) -> str:
    return decrypt(variable.encrypted).decode()


def values_in(project: Project, environment: Environment | None) -> tuple[dict[str, str], list[str]]:
    """Return the variables that tests read there, and the secrets to mask. What replaces a secret is secret too."""
    rows = Variable.objects.of(project)
    shared, own = rows.filter(environment=None), rows.filter(environment=environment) if environment else ()
    stored = [(variable, value_of(variable)) for variable in (*shared, *own)]
    secret = {variable.name for variable, _ in stored if variable.is_secret}
    return {each.name: value for each, value in stored}, [value for each, value in stored if each.name in secret]


def set_variable(
    project: Project, name: str, value: str, *, secret: bool, actor: str, environment: Environment | None = None
) -> Variable:
    rows = Variable.objects.of(project)
    if environment:
        secret = secret or rows.filter(name=name, environment=None, is_secret=True).exists()
    variable, _ = rows.update_or_create(
        project=project,
        name=name,
        environment=environment,
        defaults={"encrypted": encrypt(value.encode()), "is_secret": secret},
    )
    audit(project, actor, "secret.set" if secret else "variable.set", _subject(variable))
    return variable


def remove_variable(variable: Variable, actor: str) -> None:
    audit(variable.project, actor, "secret.deleted" if variable.is_secret else "variable.deleted", _subject(variable))
    variable.delete()


def _subject(variable: Variable) -> str:
    return f"{variable} in {variable.environment}" if variable.environment else str(variable)


def keep_password(project: Project, password: str) -> str:
    """Return the name of the secret that holds `password`, making it if need be. Call it under the project's lock."""
    variables = list(Variable.objects.of(project).filter(environment=None))
    for variable in variables:
        if variable.is_secret and variable.name.startswith(RECORDED) and value_of(variable) == password:
            return variable.name
    taken = {variable.name for variable in variables}
    name = next(name for n in count(1) if (name := RECORDED if n == 1 else f"{RECORDED}_{n}") not in taken)
    return set_variable(project, name, password, secret=True, actor="PACTS").name
