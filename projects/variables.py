"""A project's variables and secrets."""

from itertools import count

from projects.audit import audit
from projects.encryption import decrypt, encrypt
from projects.models import Project, Variable

RECORDED = "RECORDED_PASSWORD"


def value_of(variable: Variable) -> str:
    return decrypt(variable.encrypted).decode()


def set_variable(project: Project, name: str, value: str, *, secret: bool, actor: str) -> Variable:
    variable, _ = Variable.objects.of(project).update_or_create(
        project=project, name=name, defaults={"encrypted": encrypt(value.encode()), "is_secret": secret}
    )
    audit(project, actor, "secret.set" if secret else "variable.set", name)
    return variable


def keep_password(project: Project, password: str) -> str:
    """Return the name of the secret that holds `password`, making it if need be. Call it under the project's lock."""
    variables = list(Variable.objects.of(project))
    for variable in variables:
        if variable.is_secret and variable.name.startswith(RECORDED) and value_of(variable) == password:
            return variable.name
    taken = {variable.name for variable in variables}
    name = next(name for n in count(1) if (name := RECORDED if n == 1 else f"{RECORDED}_{n}") not in taken)
    return set_variable(project, name, password, secret=True, actor="PACTS").name
