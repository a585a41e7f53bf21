"""Remembers where a team's own suite builds each element's locator."""

import json
from collections.abc import Iterable, Sequence

from components.models import Element, LocatorSource
from engine.model.sources import CallSite, LocatorUse
from engine.redact.redaction import mask_secrets
from projects.models import Project
from recordings.passwords import masked_listing


def remember_sources(
    project: Project,
    test: str,
    uses: Iterable[tuple[Element, LocatorUse]],
    *,
    branch: str = "",
    secrets: Sequence[str] = (),
    is_complete: bool = True,
) -> None:
    """Store the uses of a test that has just run, in place of those of its last run. Call it under the project's lock.

    Give every use, healed or not, since a line that several share is patched only if that suits them all. A test that
    was cut short is not `is_complete`, and keeps the uses that it did not reach.
    """
    rows = LocatorSource.objects.of(project)
    stored = {_key(row.element_id, row.data): row.pk for row in rows.filter(test=test, branch=branch)}
    masked = ((element, _masked(use, secrets).dump()) for element, use in uses)
    seen = {_key(element.pk, data): (element, data) for element, data in masked}
    if is_complete and (outdated := [pk for key, pk in stored.items() if key not in seen]):
        rows.filter(pk__in=outdated).delete()
    rows.bulk_create(
        LocatorSource(project=project, element=element, test=test, branch=branch, data=data)
        for key, (element, data) in seen.items()
        if key not in stored
    )


def _key(element_id: int, data: object) -> tuple[int, str]:
    return element_id, json.dumps(data, sort_keys=True)


def _masked(use: LocatorUse, secrets: Sequence[str]) -> LocatorUse:
    def masked(site: CallSite) -> CallSite:
        return site.model_copy(update={"text": masked_listing(mask_secrets(site.text, secrets), ())})

    return LocatorUse(
        locator=use.locator,
        built=tuple(site and masked(site) for site in use.built),
        used=use.used and masked(use.used),
        nested=tuple(map(masked, use.nested)),
    )
