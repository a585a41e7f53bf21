"""The variables that were given for one run alone, and the values that its steps generated."""

import json
import re
from collections import defaultdict
from collections.abc import Mapping

from engine.actions import ACTIONS
from engine.portable.browser_settings import BROWSER_SECRETS, browser_secret_problem, parts_to_mask
from engine.redact.redaction import MASK, SECRET_NAME, mask_secrets
from engine.redact.shapes import private_spans
from execution.models import Run, ScenarioResult, StepResult
from projects.config.variables import secrets_of, values_in
from projects.encryption import decrypt, encrypt
from projects.errors import Refused
from projects.models import Variable

MOST_VARIABLES, LONGEST_VALUE = 200, 20_000
URL_WITH_PASSWORD = re.compile(r"://[^/\s:@]*:[^/\s@]+@")


def check_variables(given: Mapping[str, str]) -> None:
    """No message quotes a name or a value, since a slip may have put a secret in either."""
    if len(given) > MOST_VARIABLES:
        raise Refused(f"A run takes at most {MOST_VARIABLES} variables.")
    if not all(re.fullmatch(r"[A-Za-z_]\w{0,99}", name) for name in given):
        raise Refused("A variable's name has up to 100 letters, digits and underscores, and starts with no digit.")
    if any(len(value) > LONGEST_VALUE or re.search("[\0\ud800-\udfff]", value) for value in given.values()):
        raise Refused(f"A variable's value is text of at most {LONGEST_VALUE:,} characters, with no NUL in it.")
    for name in given.keys() & BROWSER_SECRETS:
        if problem := browser_secret_problem(name, given[name]):
            raise Refused(f"{name} cannot be used. {problem}")


def give_variables(run: Run, given: Mapping[str, str]) -> None:
    """Set the fields of a run that is yet to be saved. What looks secret is encrypted, and listed as a mask."""
    check_variables(given)
    if not given:
        return
    names = set(Variable.objects.of(run.project).filter(is_secret=True).values_list("name", flat=True))
    names.update(BROWSER_SECRETS)
    known = secrets_of(run.project)
    secret = {name: value for name, value in given.items() if name in names or _looks_secret(name, value, known)}
    run.variables = {name: MASK if name in secret else value for name, value in given.items()}
    run.encrypted_variables = encrypt(json.dumps(secret).encode()) if secret else ""


def given_variables(run: Run) -> dict[str, str]:
    """A run that came in a state file has lost its secrets, which are left out."""
    return {name: value for name, value in run.variables.items() if value != MASK} | _given_secrets(run)


def values_for(run: Run) -> tuple[dict[str, str], list[str]]:
    """Return the variables that the run's tests read, and the secrets to mask."""
    variables, secrets = values_in(run.project, run.environment)
    given = (part for name, value in _given_secrets(run).items() for part in parts_to_mask(name, value))
    return variables | given_variables(run), [*secrets, *filter(None, given)]


def generated_in(result: ScenarioResult) -> dict[str, list[str]]:
    """Return what the attempt's steps generated for each variable, in order. A secret is only a mask."""
    generated = defaultdict(list)
    for step in result.steps.all():
        if step.status == StepResult.Status.SUCCESS and step.action in ACTIONS and ACTIONS[step.action].generates:
            for each in (each for each in step.variables if each.get("is_set")):
                generated[each["name"]].append(each["value"])
    return generated


def values_to_repeat(run: Run, scenario_id: int) -> dict[str, list[str]]:
    """Return what a repeat's first attempt reuses. A retry makes new values, as it did in the run that is repeated."""
    if not run.repeats or run.results.filter(scenario=scenario_id, superseded=True).exists():
        return {}
    earlier = run.repeats.outcomes.filter(scenario=scenario_id).first()
    generated = generated_in(earlier) if earlier else {}
    return {name: values for name, values in generated.items() if not any(MASK in value for value in values)}


def _given_secrets(run: Run) -> dict[str, str]:
    return json.loads(decrypt(run.encrypted_variables)) if run.encrypted_variables else {}


def _looks_secret(name: str, value: str, known: list[str]) -> bool:
    has_secret_shape = URL_WITH_PASSWORD.search(value) or any(private_spans(value, emails=False))
    return bool(SECRET_NAME.search(name) or has_secret_shape or mask_secrets(value, known, weak="ignore") != value)
