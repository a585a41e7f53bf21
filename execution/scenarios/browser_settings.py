"""Gives a scenario's plan the settings of its browser contexts."""

import os
from contextlib import suppress
from dataclasses import replace

from engine.model.errors import StepFailed
from engine.model.plans import Plan
from engine.model.values import resolve
from engine.network.addresses import origin
from engine.network.hosts import place_of
from engine.network.secret_hosts import is_listed
from engine.portable.browser_settings import BASIC_AUTH, BROWSER_SECRETS, EXTRA_HEADERS, parts_to_mask
from projects.config.settings import Settings


def with_browser_settings(plan: Plan, settings: Settings, *, inline: bool) -> Plan:
    """Move the browser's secrets out of the variables, so that no step can read them.

    Whoever starts a run chooses its base URL, so a server withholds a secret from a host that it is not for.
    """
    own = {name: os.environ[name] for name in BROWSER_SECRETS if os.environ.get(name)} if inline else {}
    site, hosts = _application_origin(plan), plan.secret_hosts
    place = place_of(site)
    restricted = [name for name in (BASIC_AUTH, EXTRA_HEADERS) if name in plan.variables and name in hosts]
    withheld = tuple(name for name in restricted if not (place and is_listed(place, hosts[name])))
    usable = {name: value for name, value in (plan.variables | own).items() if name not in withheld}
    return replace(
        plan,
        browser_settings=replace(settings.for_browser.with_secrets(usable, site), withheld=withheld),
        variables={name: value for name, value in plan.variables.items() if name not in BROWSER_SECRETS},
        secret_hosts={name: each for name, each in hosts.items() if name not in BROWSER_SECRETS},
        secrets=(*plan.secrets, *(part for name, value in own.items() for part in parts_to_mask(name, value))),
    )


def _application_origin(plan: Plan) -> str:
    if stated := plan.base_url or plan.recorded_origin or plan.default_base_url:
        return origin(stated)
    first = next((planned.step for planned in plan.steps if planned.step.action == "goto"), None)
    with suppress(StepFailed):  # The step that lacks a variable will say so.
        return origin(str(resolve(first.values[0], plan.variables))) if first else ""
    return ""
